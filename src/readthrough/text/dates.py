"""Dates and times of day, as values: "15/06/2024" is "15 June 2024", and "5.30pm" is "17:30"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ..languages import ENGLISH, LANGUAGES
from ..languages.language import Language
from .numbers import Number, numbers_in

_ISO = re.compile(r"(?<![\w-])([0-9]{4})-(0[1-9]|1[0-2])-([0-3][0-9])(?![\w-])")
_SLASHED = re.compile(r"(?<![\w/])([0-3]?[0-9])/([0-3]?[0-9])/([0-9]{4})(?![\w/])")
_ROUND_THE_CLOCK = re.compile(r"(?<![\w:.])(0[0-9]|1[3-9]|2[0-3]|[0-9]{1,2}(?=h))[:h]([0-5][0-9])(?![\w:])")
_HALF_OF_THE_DAY = re.compile(r" ?([ap])\.?m\b", re.IGNORECASE)
_HOUR = re.compile(r"(0?[1-9]|1[0-2])(?:[:.]([0-5][0-9]))?")
_BETWEEN_DAY_AND_MONTH = re.compile(r"\.? (?:of |de |the )?")


def numbers_and_dates(text: str, language: str) -> list[Number]:
    """In the order of the text. The parts of a date in figures share its span."""
    known = LANGUAGES.get(language, ENGLISH)
    moments = [*_in_figures(text, known), *_named(text, known)]
    taken = {at for moment in moments for at in range(moment.start, moment.end)}
    numbers = [_timed(number, text) for number in numbers_in(text, language) if number.start not in taken]
    found = sorted(moments + numbers, key=lambda number: number.start)
    for at, number in enumerate(found):
        if number.is_ordinal and any(_is_day_of(one, number, text) for one in found[max(0, at - 1) : at + 2]):
            found[at] = replace(number, is_ordinal=False)
    return found


def _is_day_of(month: Number, day: Number, text: str) -> bool:
    between = text[min(month.end, day.end) : max(month.start, day.start)]
    return month.figures.startswith("month") and bool(_BETWEEN_DAY_AND_MONTH.fullmatch(between))


def _in_figures(text: str, language: Language) -> Iterator[Number]:
    for found in _ISO.finditer(text):
        year, month, day = map(int, found.groups())
        yield from _date(found, day, month, year)
    for found in _SLASHED.finditer(text):
        first, second, year = map(int, found.groups())
        is_plain = first > 12 or first == second or language.words["calendar"]["day_is_first"]
        if second <= 12 and is_plain:
            yield from _date(found, first, second, year)
        elif first <= 12 < second:
            yield from _date(found, second, first, year)
    for found in _ROUND_THE_CLOCK.finditer(text):
        if not _HALF_OF_THE_DAY.match(text, found.end()):
            yield Number(*found.span(), f"{int(found[1]):02}:{found[2]}", kind="time")


def _date(found: re.Match[str], day: int, month: int, year: int) -> Iterator[Number]:
    yield Number(*found.span(), str(day))
    yield Number(*found.span(), f"month {month}", kind="date")
    yield Number(*found.span(), str(year))


def _timed(number: Number, text: str) -> Number:
    half = _HALF_OF_THE_DAY.match(text, number.end)
    hour = _HOUR.fullmatch(number.figures)
    if not (half and hour):
        return number
    hours = int(hour[1]) % 12
    if half[1].lower() == "p":
        hours += 12
    return Number(number.start, half.end(), f"{hours:02}:{hour[2] or '00'}", kind="time")


@cache
def _names(language: Language) -> tuple[re.Pattern[str], list[str]]:
    """A pattern with a group for each month, weekday and named hour, and the value of each group."""
    calendar = language.words["calendar"]
    values = {f"month {number}": ways for number, ways in enumerate(calendar["months"], 1)}
    values |= {f"weekday {number}": ways for number, ways in enumerate(calendar["weekdays"], 1)}
    values |= {"12:00": calendar["noon"], "00:00": calendar["midnight"]}
    groups = "|".join(f"({ways})" for ways in values.values())
    return re.compile(rf"\b(?:{groups})\b"), list(values)


def _named(text: str, language: Language) -> Iterator[Number]:
    pattern, values = _names(language)
    doubtful = re.compile(language.source_of("doubtful_month"))
    for found in pattern.finditer(text):
        value = values[(found.lastindex or 1) - 1]
        is_doubtful = bool(doubtful.match(text, found.start()))
        yield Number(*found.span(), value, is_doubtful=is_doubtful, kind="time" if ":" in value else "date")
