"""The small words that alarms look for. A unit or an amount is known in every language, since drafts borrow them."""

from functools import cache

from ..languages import LANGUAGES

Mention = tuple[str, str, str]
"""A kind, what is meant, and the words that say it."""

SHORT_WORDS = frozenset(
    "a an of to in on at by or and the is are was for as it if we he she you i de do da e em no na a o os as ou "
    "que".split()
)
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
