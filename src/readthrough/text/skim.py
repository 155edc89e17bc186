"""What an eye catches when it runs down a page without reading it."""

import re
from dataclasses import dataclass
from typing import Literal

from .document import PROSE, Block, Document, Span, within
from .words import opening

GlimpseKind = Literal["heading", "opening", "bold", "link", "number"]

_OPENING_WORDS = 9
NUMBER = re.compile(r"(?<![\w.,/#-])(?:R?\$|[£€¥])?\d+(?:[.,:]\d+)*%?(?![A-Za-z]*\d)")


@dataclass(frozen=True, slots=True)
class Glimpse(Span):
    kind: GlimpseKind


def skimmers_view(document: Document) -> list[Glimpse]:
    """Headings, the first sentence of two paragraphs, nine words of the rest, bold, links and numbers."""
    marked: dict[int, list[tuple[GlimpseKind, Span]]] = {}
    for mark in document.marks:
        if mark.kind in ("strong", "link"):
            kind: GlimpseKind = "bold" if mark.kind == "strong" else "link"
            block = document.block_at(mark.start)
            marked.setdefault(block.start, []).append((kind, document.span(mark.start, mark.end)))
    view: list[Glimpse] = []
    paragraphs = 0
    for block in document.blocks:
        if block.kind == "heading":
            view.append(Glimpse(block.start, block.end, block.text, "heading"))
        elif block.kind in PROSE:
            if block.kind == "paragraph":
                paragraphs += 1
            first = within(document.sentences, block.start, block.end)[0].text
            whole = block.kind == "paragraph" and paragraphs <= 2
            start = first if whole else opening(block.text, _OPENING_WORDS)
            view += _caught(block, start, marked.get(block.start, []))
    return view


def _caught(block: Block, start: str, marked: list[tuple[GlimpseKind, Span]]) -> list[Glimpse]:
    caught = [Glimpse(block.start, block.start + len(start), start, "opening")]
    numbers = [block.cut(block.start + n.start(), block.start + n.end()) for n in NUMBER.finditer(block.text)]
    candidates: list[tuple[GlimpseKind, Span]] = [*marked, *(("number", span) for span in numbers)]
    for kind, span in sorted(candidates, key=lambda found: (found[1].start, -found[1].end)):
        if span.end > caught[-1].end:
            caught.append(Glimpse(span.start, span.end, span.text, kind))
    return caught


def under(document: Document, place: Span) -> Span:
    """What a reader takes in on stopping at `place`: its passage, and the next one in the same section."""
    passage = document.passage_at(place.start)
    following = document.passages[passage.number : passage.number + 1]
    goes_on = following and document.block_at(following[0].start).kind != "heading"
    return document.span(passage.start, following[0].end if goes_on else passage.end)
