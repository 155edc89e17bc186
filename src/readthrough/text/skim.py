"""What an eye catches when it runs down a page without reading it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .document import PROSE, Block, Document, Span, within
from .words import UNSPACED, opening

GlimpseKind = Literal["heading", "opening", "bold", "link", "number"]

_OPENING_WORDS = 9
_WORDS_BEFORE = 2
_WORDS_AFTER = 3
_UNSEEN = re.compile(
    r"\$[^\s$\d][^$]{0,200}\$|\[[^\[\]]{1,80}\]|\([^()]{0,80}\b(?:1[5-9]|20)\d\d[a-z]?\b[^()]{0,80}\)|\(\d{1,3}[a-z]?\)"
    r"|\b(?:pp?|pages?|[Ee]qs?|[Ff]igs?|Figures?|Tables?|Sections?|Equations?|[Vv]ol|[Nn]o)\.? ?\d[\d.–-]*"
)
_CLAUSE = re.compile(r"(?:[^,;:.!?()\n。，]|(?<=\d)[,:.](?=\d))+")
_TOKEN = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+")
_A_WORD = re.compile(rf"[^\W\d_]{{3}}|[{UNSPACED}]")
_ARITHMETIC = re.compile(r"[=≤≥≠∈∑∏∫^_\\{}|]| [+×] ")
NUMBER = re.compile(r"(?<![\w.,/#-])(?:R?\$|[£€¥])?\d+(?:[.,:]\d+)*%?(?![A-Za-z]*\d)")


@dataclass(frozen=True, slots=True)
class Glimpse(Span):
    kind: GlimpseKind


def skimmers_view(document: Document) -> list[Glimpse]:
    """Headings, the first sentence of two paragraphs, nine words of the rest, bold, links, numbers in phrases."""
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
    for kind, span in sorted(marked, key=lambda found: (found[1].start, -found[1].end)):
        if span.end > caught[-1].end:
            caught.append(Glimpse(span.start, span.end, span.text, kind))
    phrases: list[Glimpse] = []
    for number, phrase in _numbers(block):
        if any(glimpse.start <= number < glimpse.end for glimpse in caught):
            continue
        if phrases and phrase.start <= phrases[-1].end:
            phrase = block.cut(phrases.pop().start, phrase.end)
        phrases.append(Glimpse(phrase.start, phrase.end, phrase.text, "number"))
    return sorted(caught + phrases, key=lambda glimpse: (glimpse.start, glimpse.end))


def _numbers(block: Block) -> Iterator[tuple[int, Span]]:
    """Each one's offset and phrase. One with no words near, or in a formula or a citation, catches no eye."""
    if not NUMBER.search(block.text):
        return
    text = _UNSEEN.sub(lambda found: ";" * len(found[0]), block.text)
    for clause in _CLAUSE.finditer(text):
        words = [found.span() for found in _TOKEN.finditer(text, *clause.span())]
        for at, (start, end) in enumerate(words):
            if not NUMBER.search(text[start:end]):
                continue
            first = words[max(0, at - _WORDS_BEFORE)][0]
            last = words[min(len(words) - 1, at + _WORDS_AFTER)][1]
            phrase = text[first:last]
            if _A_WORD.search(phrase) and not _ARITHMETIC.search(phrase):
                yield block.start + start, block.cut(block.start + first, block.start + last)


def under(document: Document, place: Span) -> Span:
    """What a reader takes in on stopping at `place`: its passage, and the next one in the same section."""
    passage = document.passage_at(place.start)
    following = document.passages[passage.number : passage.number + 1]
    goes_on = following and document.block_at(following[0].start).kind != "heading"
    return document.span(passage.start, following[0].end if goes_on else passage.end)
