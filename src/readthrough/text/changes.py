"""A change to a document's text, and the smallest edits that make it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .diff import differences
from .document import Block, Document, Span

HEADING = re.compile(r"^(#{1,6}) +(?=\S)", re.MULTILINE)
BULLET = re.compile(r"(?<=\n\n)- (?=\S)")
BETWEEN_BLOCKS = "\n\n"


@dataclass(frozen=True)
class Change:
    """`replacement` is plain text. A blank line in it starts a paragraph, `## ` a heading, a later `- ` a bullet."""

    span: Span
    replacement: str
    to: int | None = None
    """If `span` is a paragraph that moves: the start of the block that it goes before, or the text's end."""

    @property
    def joins(self) -> bool:
        return self.span.text == BETWEEN_BLOCKS

    @property
    def stays_in_its_block(self) -> bool:
        return self.to is None and not self.joins


def without_signs(replacement: str) -> str:
    return BULLET.sub("", HEADING.sub("", replacement))


class Unwritable(Exception):
    """A change that the file's format or encoding cannot take."""


def by_block(document: Document, changes: Iterable[Change]) -> dict[Block, list[Change]]:
    """Those that stay in one, in the document's order."""
    found: dict[Block, list[Change]] = {}
    for change in sorted(changes, key=lambda change: (change.span.start, change.span.end)):
        if not change.stays_in_its_block:
            continue
        block = document.blocks[bisect_right(document.blocks, change.span.start, key=lambda block: block.start) - 1]
        if change.span.end > block.end:
            raise Unwritable("it joins paragraphs")
        found.setdefault(block, []).append(change)
    return found


def applied(text: str, changes: Iterable[Change], offset: int = 0) -> str:
    """`offset` is where `text` starts in its document."""
    parts = []
    at = 0
    for change in sorted(changes, key=lambda change: (change.span.start, change.span.end)):
        parts += [text[at : change.span.start - offset], change.replacement]
        at = change.span.end - offset
    return "".join([*parts, text[at:]])


def smallest(change: Change) -> Iterator[Change]:
    """`change` as edits to only the words and spaces that differ, so that the rest keeps its formatting."""
    old = change.span.text
    new = change.replacement
    edits: list[tuple[int, int, int, int]] = []
    i = j = 0
    for found in [*differences(old, new), None]:
        i_end, j_end = (found.start, found.new_start) if found else (len(old), len(new))
        edits += _respacings(old, new, i, i_end, j, j_end)
        if found:
            edits.append((found.start, found.end, found.new_start, found.new_end))
            i = found.end
            j = found.new_end
    merged: list[tuple[int, int, int, int]] = []
    for start, end, new_start, new_end in edits:
        if merged and not old[merged[-1][1] : start].strip(" "):
            start, _, new_start, _ = merged.pop()
        merged.append((start, end, new_start, new_end))
    for start, end, new_start, new_end in merged:
        yield Change(change.span.cut(change.span.start + start, change.span.start + end), new[new_start:new_end])


def _respacings(old: str, new: str, i: int, i_end: int, j: int, j_end: int) -> Iterator[tuple[int, int, int, int]]:
    """Where two stretches with the same words differ in the spaces between them."""
    while i < i_end or j < j_end:
        p = i
        q = j
        while p < i_end and old[p].isspace():
            p += 1
        while q < j_end and new[q].isspace():
            q += 1
        # A model sees a line break within a paragraph as a space, and gives it back as one.
        if old[i:p] != new[j:q] and (old[i:p], new[j:q]) != ("\n", " "):
            yield i, p, j, q
        i = min(p + 1, i_end)
        j = min(q + 1, j_end)


def added_after(document: Document, span: Span, text: str) -> Change:
    """A new paragraph, after the one that holds `span`."""
    end = document.block_at(span.start).end
    return Change(document.span(end, end), f"\n\n{text}")
