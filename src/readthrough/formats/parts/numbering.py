"""The numbers that a word processor writes by itself before clauses, items and headings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

_ROMAN = tuple(
    zip((1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1), "m cm d cd c xc l xl x ix v iv i".split(), strict=True)
)
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_MOST_SPELT = 3999
BULLET = "•"


@dataclass(frozen=True)
class Level:
    figures: str
    """How its number is written: `1`, `01`, `a`, `A`, `i`, `I` or `One`."""
    pattern: str
    """Its marker, with `%2` where the number of the second level goes."""
    start: int = 1
    restarts: bool = True
    all_arabic: bool = False


@dataclass
class Numbering:
    """The counters of one list. Levels count from 1."""

    counts: dict[int, int] = field(default_factory=dict)

    def restart(self, depth: int, start: int) -> None:
        self.counts[depth] = start - 1

    def next_marker(self, depth: int, levels: Mapping[int, Level]) -> str:
        for deeper in [at for at in self.counts if at > depth]:
            if deeper not in levels or levels[deeper].restarts:
                del self.counts[deeper]
        if depth not in levels:
            return BULLET
        own = levels[depth]
        self.counts[depth] = self.counts.get(depth, own.start - 1) + 1

        def number(place: re.Match[str]) -> str:
            at = int(place[1])
            if at not in levels:
                return ""
            count = self.counts.setdefault(at, levels[at].start) if at <= depth else levels[at].start
            return _written(count, "1" if own.all_arabic else levels[at].figures)

        return " ".join(re.sub(r"%([1-9])", number, own.pattern).split())


def _written(number: int, figures: str) -> str:
    if not 0 < number <= _MOST_SPELT:
        return str(number)
    if figures in ("a", "A"):
        turns, letter = divmod(number - 1, 26)
        return chr(ord(figures) + letter) * (turns + 1)
    if figures in ("i", "I"):
        return _roman(number).upper() if figures == "I" else _roman(number)
    if figures == "One" and number < 100:
        return _spelt(number).capitalize()
    return f"{number:02}" if figures == "01" else str(number)


def _roman(number: int) -> str:
    letters = ""
    for worth, sign in _ROMAN:
        times, number = divmod(number, worth)
        letters += sign * times
    return letters


def _spelt(number: int) -> str:
    if number < len(_UNITS):
        return _UNITS[number]
    tens, units = divmod(number, 10)
    return f"{_TENS[tens - 2]}-{_UNITS[units]}" if units else _TENS[tens - 2]


def whole_number(given: str | None, otherwise: int) -> int:
    return int(given) if given and given.isdecimal() and len(given) < 10 else otherwise
