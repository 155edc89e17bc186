"""The word-level changes between two texts, gathered into the sentences that they fall in."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

from ..text.diff import Difference, differences
from ..text.document import BesideKind, Document, Span
from .alarms import Alarm, alarms_between


@dataclass(frozen=True)
class Region:
    old: Span
    new: Span
    differences: list[Difference]


def regions(old: Document, new: Document) -> list[Region]:
    """Each begins and ends where both texts have a sentence's edge, so a split sentence stays beside its halves."""
    if not (changed := differences(old.text, new.text)):
        return []
    was = _Edges(old)
    now = _Edges(new)
    bounds = [Difference(0, 0, 0, 0), *changed, Difference(len(old.text), 0, len(new.text), 0)]
    found: list[Region] = []
    own: list[Difference] = []
    start = (0, 0)
    for before, after in pairwise(bounds):
        # The words between two differences are the same in both texts.
        here = (before.end, after.start)
        there = (before.new_end, after.new_start)
        closing = _first_shared(was.ends_within(*here), now.ends_within(*there))
        opening = _first_shared(was.starts_within(*here), now.starts_within(*there))
        if own and closing and (after is bounds[-1] or (opening and closing <= opening)):
            found.append(Region(old.span(start[0], closing[0]), new.span(start[1], closing[1]), own))
            own = []
        if opening and not own:
            start = opening
        own.append(after)
    return found


class _Edges:
    """Where sentences and blocks begin and end, each with the number of printed characters on the way to it."""

    def __init__(self, document: Document) -> None:
        spans = (*document.sentences, *document.blocks)
        self._text = document.text
        self._starts = sorted({0, *(span.start for span in spans)})
        self._ends = sorted({len(document.text), *(span.end for span in spans)})

    def ends_within(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        return self._walk(start, _between(self._ends, start, end))

    def starts_within(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The last first."""
        return self._walk(end, _between(self._starts, start, end)[::-1])

    def _walk(self, at: int, edges: list[int]) -> Iterator[tuple[int, int]]:
        printed = 0
        for a, b in pairwise([at, *edges]):
            printed += sum(map(len, self._text[min(a, b) : max(a, b)].split()))
            yield printed, b


def _between(edges: list[int], start: int, end: int) -> list[int]:
    return edges[bisect_left(edges, start) : bisect_right(edges, end)]


def _first_shared(was: Iterator[tuple[int, int]], now: Iterator[tuple[int, int]]) -> tuple[int, int] | None:
    a = next(was, None)
    b = next(now, None)
    while a and b and a[0] != b[0]:
        a, b = (next(was, None), b) if a[0] < b[0] else (a, next(now, None))
    return (a[1], b[1]) if a and b else None


def alarms_in(found: list[Region], old: Document, new: Document) -> list[Alarm]:
    """A sentence that has only moved raises none."""
    was, now = (Counter(unit.text for unit in document.units(document.whole)) for document in (old, new))
    moved = {text for text in was if was[text] == now[text]}
    alarms = []
    for region in found:
        before, after = (
            " ".join(u.text for u in d.units(s) if u.text not in moved)
            for d, s in ((old, region.old), (new, region.new))
        )
        for alarm in alarms_between(before, after, old.language):
            alarm.location = location(old, region.old.start)
            alarm.at = region.new.start
            alarms.append(alarm)
    return alarms


def alarms_beside(old: Document, new: Document) -> list[Alarm]:
    """What carries meaning outside the running words, which the judges do not see."""

    def carried(document: Document) -> dict[str, Counter[str]]:
        beside = {
            kind: Counter(one.text for one in document.beside if one.kind == kind) for kind in get_args(BesideKind)
        }
        return beside | {
            "title": Counter(_title_apart(document)),
            "footnote": Counter(note.text for note in document.footnotes),
            "reference": Counter(document.references),
            "link": Counter(mark.target for mark in document.marks if mark.kind == "link"),
            "struck out": Counter(document.text[m.start : m.end] for m in document.marks if m.kind == "strike"),
        }

    was = carried(old)
    now = carried(new)
    return [
        Alarm(kind=kind, before=", ".join(was[kind] - now[kind]), after=", ".join(now[kind] - was[kind]))
        for kind in was
        if was[kind] != now[kind]
    ]


def _title_apart(document: Document) -> list[str]:
    """A title that opens the text is among its words already."""
    opening = document.blocks[0].text.split() if document.blocks else []
    return [document.title] if document.title and document.title.split() != opening else []


def location(document: Document, offset: int) -> str:
    if not document.blocks:
        return ""
    at = bisect_right(document.blocks, offset, key=lambda block: block.start)
    return str(document.origin_at(min(offset, document.blocks[max(0, at - 1)].end - 1)))
