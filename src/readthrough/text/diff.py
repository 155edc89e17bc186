"""Which words differ between two texts, in time that grows with their length and no faster."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from .words import UNSPACED

_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+(?:(?:['’]|(?<=\d)[.,:](?=\d))[^\W{UNSPACED}]+)*|\S")
MARKS = {"same": "{}", "cut": "[-{}-]", "added": "{{+{}+}}"}
_FIRST_WINDOW = 48
_EXACT_UP_TO = 25_000_000
"""The product of two lengths beyond which a stretch with nothing in common is one change."""


@dataclass(frozen=True, slots=True)
class Difference:
    """Offsets of what stands in the first text, and of what takes its place in the second."""

    start: int
    end: int
    new_start: int
    new_end: int


def differences(old: str, new: str) -> list[Difference]:
    """Spacing alone is no difference. Where one side is empty, it stands at the end of the token before."""
    was = _TOKEN.findall(old)
    now = _TOKEN.findall(new)
    changed = list(_changed(was, now))
    old_places = _offsets(old, was, [(i, i_end) for i, i_end, _, _ in changed])
    new_places = _offsets(new, now, [(j, j_end) for _, _, j, j_end in changed])
    return [Difference(*a, *b) for a, b in zip(old_places, new_places, strict=True)]


def _offsets(text: str, tokens: list[str], ranges: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    at = passed = 0
    for first, last in ranges:
        for token in tokens[passed:first]:
            at = text.index(token, at) + len(token)
        start = text.index(tokens[first], at) if last > first else at
        for token in tokens[first:last]:
            at = text.index(token, at) + len(token)
        passed = last
        yield start, at


def _changed(a: list[str], b: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Walk the two in step; where they part, find the nearest place where they meet, and compare exactly up to it."""
    i = j = 0
    while True:
        while i < len(a) and j < len(b) and a[i] == b[j]:
            i = i + 1
            j = j + 1
        if i == len(a) and j == len(b):
            return
        i_end, j_end = _meeting(a, b, i, j)
        for p, p_end, q, q_end in _exactly(a[i:i_end], b[j:j_end]):
            yield i + p, i + p_end, j + q, j + q_end
        i = i_end
        j = j_end


def _meeting(a: list[str], b: list[str], i: int, j: int) -> tuple[int, int]:
    window = _FIRST_WINDOW
    while True:
        # The farther apart, the longer a shared run must be to be more than a stock phrase.
        run = 6 if window < 500 else 12
        seen = {tuple(a[p : p + run]): p for p in reversed(range(i, min(i + window, len(a) - run + 1)))}
        shared = ((seen.get(tuple(b[q : q + run])), q) for q in range(j, min(j + window, len(b) - run + 1)))
        if nearest := min(((p, q) for p, q in shared if p is not None), key=sum, default=None):
            return nearest
        if i + window >= len(a) and j + window >= len(b):
            return len(a), len(b)
        window *= 4


def _exactly(a: Sequence[str], b: Sequence[str]) -> list[tuple[int, int, int, int]]:
    from rapidfuzz.distance import Indel

    if not a or not b or len(a) * len(b) > _EXACT_UP_TO:
        return [(0, len(a), 0, len(b))]
    # As numbers, since rapidfuzz would take a one-letter word for its code and hash the others.
    numbers: dict[str, int] = {}
    first, second = ([numbers.setdefault(token, len(numbers)) for token in side] for side in (a, b))
    changed: list[tuple[int, int, int, int]] = []
    for step in Indel.opcodes(first, second):
        if step.tag == "equal":
            continue
        if changed and (changed[-1][1], changed[-1][3]) == (step.src_start, step.dest_start):
            changed[-1] = (changed[-1][0], step.src_end, changed[-1][2], step.dest_end)
        else:
            changed.append((step.src_start, step.src_end, step.dest_start, step.dest_end))
    return changed


def pieces(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Both texts as one, in stretches that are "same", "cut" or "added". A lone shared word joins its neighbours."""
    joined: list[Difference] = []
    for found in differences(old, new):
        if joined and len(old[joined[-1].end : found.start].strip()) < 4:
            found = replace(found, start=joined[-1].start, new_start=joined.pop().new_start)
        joined.append(found)
    at = 0
    for found in joined:
        cut = old[found.start : found.end]
        added = new[found.new_start : found.new_end].lstrip()
        lead = new[: found.new_end - len(added)]
        space = lead[len(lead.rstrip()) :] if added and not old[: found.start][-1:].isspace() else ""
        if added and new[found.new_end :][:1] == " " and old[found.end :][:1].strip():
            added += " "
        stretches = (("same", old[at : found.start]), ("cut", cut), ("added", space + added))
        yield from ((kind, text) for kind, text in stretches if text)
        at = found.end
    yield "same", old[at:]


def marked_up(old: str, new: str) -> str:
    return "".join(MARKS[kind].format(text) for kind, text in pieces(old, new))
