"""The small words that alarms look for. A unit or an amount is known in every language, since drafts borrow them."""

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
AMOUNTS = {word: word for language in LANGUAGES.values() for word in language.words["amounts"]}
AMOUNTS |= {word: "2" for language in LANGUAGES.values() for word in language.words["twice"]}
