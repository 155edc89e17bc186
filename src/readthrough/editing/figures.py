"""The numbers and units in a wording, by what they come to."""

import re
from collections import Counter
from collections.abc import Iterator

from ..languages import ENGLISH, LANGUAGES
from ..text.numbers import Number, numbers_in
from .small_words import AMOUNTS, SHORT_WORDS, UNITS, Mention

_WORD = re.compile(r"[^\W\d_]+")
_BEFORE = re.compile(r"(?P<sign>(?<![\w.%])[-−])?(?:(?P<currency>R?\$|[£€¥]) ?)?$")
_AFTER = re.compile(r"[ -]?(?:per ?(?=cent)|por (?=cento))?(?P<unit>%|°\w?|[ap]\.m|[^\W\d_]+(?:/\w+)?)")
_NEAR = 16


def figures_in(text: str, other: str, language: str) -> Iterator[Mention]:
    """`other` is the wording beside it, which can show that a doubtful word, such as "one", is a number."""
    ours = list(numbers_in(text, language))
    theirs = list(numbers_in(other, language))
    sure = [Counter(number.value for number in side if not number.is_doubtful) for side in (ours, theirs)]
    owed = sure[1] - sure[0]
    new_ranks = {number.value for number in theirs if number.is_ordinal} - {number.value for number in ours}
    kept = {number.value for number in theirs}
    for number in ours:
        is_reranked = number.is_ordinal and new_ranks and number.value not in kept
        if number.is_doubtful and not (is_reranked or _is_measure(text, number)):
            if not owed[number.value]:
                continue
            owed[number.value] -= 1
        yield from _with_units(number, text, language)
    for found in _WORD.finditer(text):
        if amount := AMOUNTS.get(found[0].lower()):
            yield from _with_units(Number(*found.span(), amount), text, language)


def _with_units(number: Number, text: str, language: str) -> Iterator[Mention]:
    before = _BEFORE.search(text, max(0, number.start - 4), number.start)
    assert before is not None
    words = text[before.start() : number.end]
    meant = number.figures
    if before["sign"] and text[number.start] in ".0123456789":
        meant = f"-{meant}"
    if number.is_ordinal and not _is_date(text, number, language):
        meant = f"#{meant}"
    yield "number", meant, words
    if before["currency"]:
        yield "unit", f"{number.figures} {before['currency']}", words
    after = _AFTER.match(text, number.end)
    if after and not number.is_ordinal and (unit := _unit(after["unit"])):
        yield "unit", f"{number.figures} {unit}", words + after[0]


def _is_date(text: str, number: Number, language: str) -> bool:
    """The 5th of May is 5 May."""
    month = f"(?:{LANGUAGES.get(language, ENGLISH).source_of('month')})"
    before = text[max(0, number.start - _NEAR) : number.start]
    after = text[number.end : number.end + _NEAR]
    return bool(re.search(rf"\b{month} (?:the )?$", before) or re.match(rf" (?:of |de )?{month}\b", after))


def _is_measure(text: str, number: Number) -> bool:
    after = _AFTER.match(text, number.end)
    return bool(not number.is_ordinal and after and after["unit"] in (*UNITS, "mg", "ml"))


def _unit(word: str) -> str | None:
    return UNITS.get(word.lower() if len(word) > 3 else word) or _symbol(word)


def _symbol(word: str) -> str | None:
    """MW, mg, km/h and the like, in which case matters."""
    if word == "cent":
        return "%"
    plain = word.lower() in SHORT_WORDS or (
        len(word) > 2 and word.islower() and re.search("[aeiou]", word) and "/" not in word
    )
    return None if plain or (len(word) > 2 and word.istitle()) or (len(word) > 4 and "/" not in word) else word


def figures_swapped(old: str, new: str) -> bool:
    """Whether figures changed places, as against moving along with the words beside them."""

    def company(text: str) -> Counter[str]:
        return Counter(re.findall(r"\d[\d.,]*\W*(?:[^\W\d]+)?", text.lower()))

    return company(old) != company(new) or re.sub(r"\d", "", old) == re.sub(r"\d", "", new)
