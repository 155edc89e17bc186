"""Numbers and units in words. A unit or an amount is known in every language, since drafts borrow them."""

from functools import cache

from ..languages import LANGUAGES

UNITS = {
    word: unit
    for language in LANGUAGES.values()
    for unit, words in language.words["units"].items()
    for word in (unit, *words)
}


@cache
def number_words(language: str) -> dict[str, str]:
    spelt = dict(LANGUAGES[language].numbers) if language in LANGUAGES else {}
    for known in LANGUAGES.values():
        spelt |= {word: word for word in known.words["amounts"]}
        spelt[known.words["two"]] = "2"
    return spelt
