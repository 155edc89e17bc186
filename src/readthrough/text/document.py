"""The one form that every draft takes, whatever file it came from."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

BlockKind = Literal[
    "heading", "paragraph", "list_item", "quote", "caption", "code", "table", "formula", "placeholder", "scene_break"
]
MarkKind = Literal["emphasis", "strong", "code", "link", "strike", "footnote", "page"]
BesideKind = Literal["subtitle", "author", "picture", "tick", "linked note", "header or footer"]

PROSE: frozenset[BlockKind] = frozenset({"paragraph", "list_item", "quote", "caption"})
VERBATIM: frozenset[BlockKind] = frozenset({"code", "table", "formula", "placeholder"})


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a document: `text` is always `document.text[start:end]`."""

    start: int
    end: int
    text: str

    @staticmethod
    def of(text: str) -> "Span":
        """All of a text that is in no document."""
        return Span(0, len(text), text)

    def cut(self, start: int, end: int) -> "Span":
        """The part of this span that lies between two document offsets."""
        start = max(start, self.start)
        end = min(end, self.end)
        return Span(start, end, self.text[start - self.start : end - self.start])

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a block stands in its source. Each format fills in what it knows, counting from 1."""

    line: int | None = None
    page: int | None = None
    paragraph: int | None = None
    file: str | None = None

    def __str__(self) -> str:
        places = {"page": self.page, "line": self.line, "paragraph": self.paragraph}
        parts = [self.file, *(f"{name} {number}" for name, number in places.items() if number)]
        return ", ".join(filter(None, parts))


@dataclass(frozen=True, slots=True)
class Block(Span):
    """A table's text has a line a row and a tab between cells. A placeholder stands for a picture or the like."""

    kind: BlockKind
    origin: Origin
    level: int = 0
    """A heading's level, or a list item's depth."""
    marker: str = ""
    """A list item's bullet or number; empty for an item's later paragraphs."""


@dataclass(frozen=True, slots=True)
class Mark:
    """Inline styling. A footnote's mark is empty, and its `target` is the footnote's label.

    So is the mark where a block runs on to another page, whose `target` is that page's number.
    """

    kind: MarkKind
    start: int
    end: int
    target: str = ""

    @property
    def is_safe_link(self) -> bool:
        return self.kind == "link" and self.target.lower().startswith(("http://", "https://", "mailto:"))


@dataclass(frozen=True, slots=True)
class Footnote:
    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Beside:
    """What a reader of the original sees outside its running text. No model is shown it."""

    kind: BesideKind
    text: str


@dataclass(frozen=True, slots=True)
class Passage(Span):
    """What a reader meets at one time."""

    number: int
    words: int


@dataclass(frozen=True, slots=True)
class Document:
    """A draft's text, without its front matter, comments and private notes.

    `words` counts headings and prose, not code or tables; `sentences` are those of the prose.
    `warnings` names any part of the source that was left out or could not be read.
    """

    text: str
    title: str | None
    language: str
    words: int
    blocks: tuple[Block, ...]
    sentences: tuple[Span, ...]
    passages: tuple[Passage, ...]
    marks: tuple[Mark, ...] = ()
    footnotes: tuple[Footnote, ...] = ()
    warnings: tuple[str, ...] = ()
    beside: tuple[Beside, ...] = ()
    references: tuple[str, ...] = ()
    """Its bibliography, with the heading. Like footnotes, readers are not shown it."""

    def span(self, start: int, end: int) -> Span:
        return Span(start, end, self.text[start:end])

    @property
    def whole(self) -> Span:
        """From its first block, which is not at the text's start if this is one section of a draft."""
        return self.span(self.blocks[0].start if self.blocks else 0, len(self.text))

    def block_at(self, offset: int) -> Block:
        return within(self.blocks, offset, offset + 1)[0]

    def origin_at(self, offset: int) -> Origin:
        block = self.block_at(offset)
        if block.origin.page is None:
            return block.origin
        first = bisect_left(self.marks, block.start, key=lambda mark: mark.start)
        last = bisect_right(self.marks, offset, key=lambda mark: mark.start)
        turns = [int(mark.target) for mark in self.marks[first:last] if mark.kind == "page"]
        return replace(block.origin, page=turns[-1]) if turns else block.origin

    def passage_at(self, offset: int) -> Passage:
        return self.passages[max(0, bisect_right(self.passages, offset, key=lambda p: p.start) - 1)]

    def marked_blocks(self) -> list[tuple[Block, list[Mark]]]:
        marks: list[list[Mark]] = [[] for _ in self.blocks]
        for mark in self.marks:
            marks[bisect_right(self.blocks, mark.start, key=lambda block: block.start) - 1].append(mark)
        return list(zip(self.blocks, marks, strict=True))

    def units(self, span: Span) -> list[Span]:
        """What a reader can point at in `span`: sentences, headings, and whole code blocks and tables."""
        units: list[Span] = []
        for block in within(self.blocks, span.start, span.end):
            if block.kind in PROSE:
                part = block.cut(span.start, span.end)
                units += [s.cut(part.start, part.end) for s in within(self.sentences, part.start, part.end)]
            elif block.kind != "scene_break":
                units.append(block.cut(span.start, span.end))
        return units


S = TypeVar("S", bound=Span)


def within(spans: Sequence[S], start: int, end: int) -> Sequence[S]:
    """Those of the ordered, disjoint `spans` that reach into start..end."""
    first = bisect_right(spans, start, key=lambda span: span.end)
    return spans[first : bisect_right(spans, end - 1, lo=first, key=lambda span: span.start)]
