"""A story's chapters as one Document, in which findings have their places."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from ..findings.finding import Place
from ..text.document import Block, Document, Mark, Origin, Passage, Span
from .manuscript import Chapter

_BREAK = "* * *"
S = TypeVar("S", bound=Span | Mark)


@dataclass(frozen=True)
class Book:
    document: Document
    """Each of its passages is a whole chapter, so a place's `passage` is its chapter's number."""
    in_passages: Document
    """The same text in passages of the usual size."""

    @staticmethod
    def of(chapters: Sequence[Chapter], title: str) -> "Book":
        blocks: list[Block] = []
        sentences: list[Span] = []
        marks: list[Mark] = []
        passages: list[Passage] = []
        wholes: list[Passage] = []
        for chapter in chapters:
            own = chapter.document
            if blocks and own.blocks[0].kind not in ("heading", "scene_break"):
                end = blocks[-1].end + 2
                blocks.append(Block(end, end + len(_BREAK), _BREAK, "scene_break", Origin(file=chapter.file)))
            at = blocks[-1].end + 2 if blocks else 0
            for block in own.blocks:
                blocks.append(
                    replace(_moved(block, at), origin=replace(block.origin, file=block.origin.file or chapter.file))
                )
            sentences += [_moved(sentence, at) for sentence in own.sentences]
            marks += [_moved(mark, at) for mark in own.marks]
            passages += [replace(_moved(one, at), number=len(passages) + one.number) for one in own.passages]
            wholes.append(Passage(at, at + len(own.text), own.text, chapter.number, own.words))
        document = Document(
            text="\n\n".join(block.text for block in blocks),
            title=title,
            language=chapters[0].document.language,
            words=sum(whole.words for whole in wholes),
            blocks=tuple(blocks),
            sentences=tuple(sentences),
            passages=tuple(wholes),
            marks=tuple(marks),
        )
        return Book(document, replace(document, passages=tuple(passages)))

    def span(self, chapter: int, own: Span) -> Span:
        """From a span of that chapter's own Document."""
        at = self.document.passages[chapter - 1].start
        return Span(at + own.start, at + own.end, own.text)

    def place(self, chapter: int, own: Span | None) -> Place | None:
        return Place.of(self.span(chapter, own), self.document) if own else None

    def quoted(self, chapter: int, quote: str | None, start: int | None = None) -> Span | None:
        """A reader's mark. One that was stored without its `start` is taken to be the first such words."""
        text = self.document.passages[chapter - 1].text
        start = text.find(quote or "") if start is None else start
        return self.span(chapter, Span(start, start + len(quote), quote)) if quote and start >= 0 else None

    def opening(self, chapter: int) -> Span:
        whole = self.document.passages[chapter - 1]
        first = self.document.units(whole)[0]
        return Span(first.start, first.end, first.text)


def _moved(span: S, by: int) -> S:
    return replace(span, start=span.start + by, end=span.end + by)
