"""The numbers, dates and units in a wording, by what they come to."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from ..languages import ENGLISH, LANGUAGES
from ..text.dates import numbers_and_dates
from ..text.numbers import Number
from .small_words import AMOUNTS, SHORT_WORDS, UNITS, Mention

_WORD = re.compile(r"[^\W\d_]+")
_FOLLOWING = re.compile(r"\W*[^\W\d]*")
_BEFORE = re.compile(r"(?P<sign>(?<![\w.%])[-−])?(?:(?P<currency>R?\$|[£€¥]) ?)?$")


def figures_in(text: str, other: str, language: str) -> Iterator[Mention]:
    """`other` is the wording beside it, which can show that a doubtful word, such as "one", is a number."""
    ours = _with_amounts(text, language)
    theirs = _with_amounts(other, language)
    sure = [Counter(number.value for number in side if not number.is_doubtful) for side in (ours, theirs)]
    owed = sure[1] - sure[0]
    new_ranks = {number.value for number in theirs if number.is_ordinal} - {number.value for number in ours}
    kept = {number.value for number in theirs}
    for number in ours:
        is_reranked = number.is_ordinal and new_ranks and number.value not in kept
        if not number.is_doubtful or is_reranked or _is_measure(text, number, language):
            yield from _with_units(number, text, language)
        elif owed[number.value]:
            owed[number.value] -= 1
            yield from _with_units(number, text, language)
        elif number.kind == "date":
            # A "May" that is no month is the verb, which the modals know only in lower case.
            verb = text[number.start : number.end]
            yield "modal", verb.lower(), verb
    yield from _other_rates(text, other, ours, language)


def _with_amounts(text: str, language: str) -> list[Number]:
    """Its numbers and dates, and words such as "half" and "twice", in the order of the text."""
    numbers = numbers_and_dates(text, language)
    for found in _WORD.finditer(text):
        if amount := AMOUNTS.get(found[0].lower()):
            numbers.append(Number(*found.span(), amount))
    return sorted(numbers, key=lambda number: number.start)


def _with_units(number: Number, text: str, language: str) -> Iterator[Mention]:
    before = _BEFORE.search(text, max(0, number.start - 4), number.start)
    assert before is not None
    words = text[before.start() : number.end]
    meant = number.figures
    if before["sign"] and text[number.start] in ".0123456789":
        meant = f"-{meant}"
    if number.is_ordinal:
        meant = f"#{meant}"
    yield number.kind, meant, words
    if before["currency"]:
        yield "unit", f"{number.figures} {before['currency']}", words
    after = _measured_in(number, text, language)
    if after and (unit := _unit(after["unit"])):
        narrowed = " ".join(filter(None, (unit, after["before"], after["after"])))
        yield "unit", f"{number.figures} {narrowed}", words + after[0]


@cache
def _unit_pattern(language: str) -> re.Pattern[str]:
    known = LANGUAGES.get(language, ENGLISH)
    return re.compile(
        rf"[ -]?(?:per ?(?=cent\b)|por (?=cento))?(?:(?P<before>{known.source_of('before_unit')}) )?"
        rf"(?P<unit>%|°\w?|[^\W\d_]+(?:/\w+)?)(?: (?P<after>{known.source_of('after_unit')})\b)?"
    )


def _measured_in(number: Number, text: str, language: str) -> re.Match[str] | None:
    """What follows it, if it is the kind of number that can have a unit."""
    if number.is_ordinal or number.kind != "number":
        return None
    return _unit_pattern(language).match(text, number.end)


def _is_measure(text: str, number: Number, language: str) -> bool:
    after = _measured_in(number, text, language)
    return bool(after and after["unit"] in UNITS)


def _other_rates(text: str, other: str, numbers: list[Number], language: str) -> Iterator[Mention]:
    """Those that another replaces, and a number's if its word is gone: "per night" can be "a night" or "nightly"."""
    pattern = LANGUAGES.get(language, ENGLISH).source_of("rate")
    ours, theirs = (
        {UNITS.get(found[1], found[1]): found for found in re.finditer(pattern, one)} for one in (text, other)
    )
    is_replaced = bool(theirs.keys() - ours.keys())
    for unit, found in ours.items():
        is_dropped = found[1].lower() not in other.lower() and _follows_a_number(found, numbers, language)
        if unit not in theirs and (is_replaced or is_dropped):
            yield "unit", f"per {unit}", found[0].strip()


def _follows_a_number(rate: re.Match[str], numbers: list[Number], language: str) -> bool:
    """With at most a word between them, as in "45 pence per mile"."""
    ends = [number.end for number in numbers if number.end <= rate.start()]
    if not ends:
        return False
    between = rate.string[ends[-1] : rate.start()]
    is_idiom = re.search(LANGUAGES.get(language, ENGLISH).source_of("rate_idiom"), between + rate[0])
    return len(between.split()) <= 1 and not is_idiom


def taken_by_figures(text: str, language: str) -> set[int]:
    """The offset of each character that is compared as part of a number, date or unit, and so is no name."""
    taken: set[int] = set()
    for number in numbers_and_dates(text, language):
        if number.is_doubtful:
            continue
        after = _measured_in(number, text, language)
        taken.update(range(number.start, after.end() if after and _unit(after["unit"]) else number.end))
    return taken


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


def figures_swapped(old: str, new: str, kind: str, language: str) -> bool:
    """Whether those of one kind changed places, as against moving along with the words beside them."""
    return _company(old, kind, language) != _company(new, kind, language)


def _company(text: str, kind: str, language: str) -> Counter[str]:
    """Each as it is written, with the word after it."""
    company: Counter[str] = Counter()
    for number in _with_amounts(text, language):
        if number.kind == kind and not number.is_doubtful:
            following = _FOLLOWING.match(text, number.end)
            assert following is not None
            company[text[number.start : following.end()].lower()] += 1
    return company


def is_alike_but_for_figures(old: str, new: str, language: str) -> bool:
    def around(text: str) -> list[str]:
        numbers = numbers_and_dates(text, language)
        starts = [0, *(number.end for number in numbers)]
        ends = [*(number.start for number in numbers), len(text)]
        return [text[start:end] for start, end in zip(starts, ends, strict=True)]

    return around(old) == around(new)
