"""Set a stretch of a document as HTML, with highlights over its words and notes between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from markupsafe import Markup, escape

from ..text.document import VERBATIM, Block, Document, Span, within

_TAGS = {"emphasis": "em", "strong": "strong", "code": "code", "strike": "s"}


@dataclass(frozen=True)
class Highlight:
    span: Span
    style: str
    """CSS classes."""


@dataclass(frozen=True)
class Aside:
    """Markup to place straight after the text that ends at `offset`."""

    offset: int
    html: Markup


def typeset_passages(document: Document, highlights: Sequence[Highlight], asides: Sequence[Aside]) -> list[Markup]:
    set_out = []
    start = document.whole.start
    for passage in document.passages:
        # From the last passage's end, to take in any scene break between them.
        gap = document.text[start : passage.start]
        span = document.span(start + len(gap) - len(gap.lstrip()), passage.end)
        set_out.append(typeset(document, span, [h for h in highlights if h.span.overlaps(span)], asides))
        start = passage.end
    return set_out


def typeset(document: Document, span: Span, highlights: Sequence[Highlight], asides: Sequence[Aside]) -> Markup:
    parts = []
    for block in within(document.blocks, span.start, span.end):
        part = block.cut(span.start, span.end)
        here = [highlight for highlight in highlights if highlight.span.overlaps(part)]
        notes = [aside for aside in asides if part.start < aside.offset <= part.end]
        if block.kind == "scene_break":
            parts.append(Markup("<hr>"))
        elif block.kind in VERBATIM and block.kind != "placeholder":
            styles = " ".join(["verbatim t", *(highlight.style for highlight in here)])
            body = _table(block) if block.kind == "table" else Markup("<pre>{}</pre>").format(block.text)
            parts.append(Markup('<div class="{}" tabindex="0">{}</div>').format(styles, body))
            parts += [note.html for note in notes]
        else:
            parts.append(_wrap(block, part, _inline(document, part, here, notes)))
    return Markup("\n").join(parts)


def _wrap(block: Block, part: Span, inner: Markup) -> Markup:
    if block.kind == "heading":
        # The page's own headings take the first two levels.
        return Markup('<h{0} class="level-{1}">{2}</h{0}>').format(min(block.level + 2, 6), block.level, inner)
    classes = []
    if part.end < block.end:
        classes.append("runs-on")
    if part.start > block.start:
        classes.append("resumes")
    if block.kind == "list_item":
        marker = block.marker if part.start == block.start else ""
        item = Markup('<p class="{}" data-marker="{}">{}</p>')
        return item.format(" ".join(["item", *classes, f"depth{min(block.level, 4)}"]), marker, inner)
    if "\n" in block.text:
        classes.insert(0, "verse")
    return Markup('<p class="{}">{}</p>').format(" ".join([block.kind, *classes]), inner)


def _inline(document: Document, part: Span, highlights: list[Highlight], asides: list[Aside]) -> Markup:
    marks = [mark for mark in document.marks if mark.start <= part.end and mark.end >= part.start]
    edges = {part.start, part.end, *(aside.offset for aside in asides)}
    edges |= {edge for mark in marks for edge in (mark.start, mark.end)}
    edges |= {edge for highlight in highlights for edge in (highlight.span.start, highlight.span.end)}
    pieces = []
    for start, end in pairwise(sorted(edge for edge in edges if part.start <= edge <= part.end)):
        html = escape(document.text[start:end])
        for mark in marks:
            if mark.start <= start and end <= mark.end:
                if mark.kind in _TAGS:
                    html = Markup("<{0}>{1}</{0}>").format(_TAGS[mark.kind], html)
                elif mark.is_safe_link:
                    html = Markup('<a href="{}" rel="noreferrer">{}</a>').format(mark.target, html)
        styles = (h.style for h in highlights if h.span.start <= start and end <= h.span.end)
        pieces.append(Markup('<span class="{}">{}</span>').format(" ".join(["t", *styles]), html))
        pieces += [
            Markup('<sup class="t">{}</sup>').format(m.target) for m in marks if m.kind == "footnote" and m.end == end
        ]
        pieces += [aside.html for aside in asides if aside.offset == end]
    return Markup().join(pieces)


def _table(block: Block) -> Markup:
    rows = (
        Markup("<tr>{}</tr>").format(
            Markup().join(Markup("<{0}>{1}</{0}>").format("td" if at else "th", cell) for cell in row.split("\t"))
        )
        for at, row in enumerate(block.text.split("\n"))
    )
    return Markup("<table>{}</table>").format(Markup().join(rows))
