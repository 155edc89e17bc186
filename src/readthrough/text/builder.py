"""Assemble a Document from the blocks that a format finds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import dropwhile

from ..languages.detection import detect_language, language_code
from .bibliography import bibliography_in
from .changes import HEADING, Change, applied, by_block
from .document import (
    PROSE,
    VERBATIM,
    Beside,
    BesideKind,
    Block,
    BlockKind,
    Document,
    Footnote,
    Mark,
    Origin,
    Span,
)
from .limit import ANY_TEXT, Limit
from .passages import cut_passages
from .picture import Drawing
from .pieces import Piece, Run, cleaned, flowed
from .printable import one_line, printable
from .sentences import sentence_spans
from .words import count_words

PICTURE = "Picture"
UNSEEN = "Pictures and other embedded things are not part of the text. The place of each is marked in it."
_ORNAMENT = re.compile(r"[*#~•·⁂◆◇❦§_=—–\s-]+")


class Builder:
    def __init__(self, limit: Limit = ANY_TEXT) -> None:
        self.limit = limit
        self.title: str | None = None
        self.warnings: list[str] = []
        self.losses: list[str] = []
        """The warnings which mean that some of the running text is missing."""
        self.beside: list[Beside] = []
        self.pieces: list[Piece] = []
        self.footnotes: list[Footnote] = []
        self.references: list[str] = []
        self._words = 0

    def add(self, kind: BlockKind, runs: Iterable[Run], origin: Origin, *, level: int = 0, marker: str = "") -> None:
        """Add a block, unless it is empty. A paragraph of ornaments is a scene break."""
        marks: list[Mark] = []
        drawing = None
        if kind in VERBATIM:
            runs = list(runs)
            drawing = runs[0].drawing if kind == "placeholder" else None
            lines = cleaned("".join(run.text for run in runs)).split("\n")
            text = printable("\n".join(line.rstrip(" ") for line in lines).strip("\n"))
        else:
            text, marks = flowed(runs)
        if kind == "scene_break" or (kind in ("paragraph", "heading") and _ORNAMENT.fullmatch(text)):
            kind = "scene_break"
            text = "* * *"
            marks = []
            level = 0
        if text.strip():
            words = 0 if kind in VERBATIM else count_words(text)
            self.place(Piece(kind, text, origin, level, marker, marks, words, drawing))

    def add_placeholder(self, description: str | None, origin: Origin, what: str, drawing: Drawing | None) -> None:
        self.add("placeholder", [placeholder(description, what, drawing)], origin)

    def drawings_in(self, document: Document) -> dict[int, Drawing]:
        """By where each one's placeholder starts in the document that was built."""
        pairs = zip(document.blocks, self.pieces, strict=True)
        return {block.start: piece.drawing for block, piece in pairs if piece.drawing}

    def set_references_apart(self) -> None:
        if found := bibliography_in(self.pieces):
            self.references += [one_line(self.pieces[at].text) for at in sorted(found)]
            self.pieces = [piece for at, piece in enumerate(self.pieces) if at not in found]

    @property
    def worded(self) -> list[Piece]:
        """Its pieces, without any picture above the first."""
        return list(dropwhile(lambda piece: piece.kind == "placeholder", self.pieces))

    def place(self, piece: Piece) -> None:
        self._words += piece.words
        self.limit.check(self._words)
        self.pieces.append(piece)

    def append(self, part: "Builder", file: str) -> None:
        """Add one file of a longer work. Without a heading to part them, a scene break does."""
        if self.pieces and part.pieces and part.pieces[0].kind not in ("heading", "scene_break"):
            self.place(Piece("scene_break", "* * *", Origin(file=file), 0, "", [], 0))
        for piece in part.pieces:
            self.place(replace(piece, origin=replace(piece.origin, file=piece.origin.file or file)))
        self.footnotes += part.footnotes
        self.beside += part.beside
        self.references += part.references
        self.losses += [f"{file}: {loss}" for loss in part.losses]
        self.warnings += [f"{file}: {warning}" for warning in part.warnings]

    def lose(self, warning: str) -> None:
        self.warnings.append(warning)
        self.losses.append(warning)

    @property
    def has_prose(self) -> bool:
        return any(piece.words and piece.kind != "heading" for piece in self.pieces)

    def set_beside(self, kind: BesideKind, text: str | None) -> None:
        if words := one_line(cleaned(text or "")):
            self.beside.append(Beside(kind, words))

    def add_footnote(self, label: str, text: str) -> None:
        self.footnotes.append(Footnote(label, one_line(cleaned(text))))

    def build(self, language: str | None = None) -> Document:
        blocks: list[Block] = []
        marks: list[Mark] = []
        for piece in self.pieces:
            at = blocks[-1].end + 2 if blocks else 0
            end = at + len(piece.text)
            blocks.append(Block(at, end, piece.text, piece.kind, piece.origin, piece.level, piece.marker))
            marks += [Mark(mark.kind, at + mark.start, at + mark.end, mark.target) for mark in piece.marks]
        text = "\n\n".join(block.text for block in blocks)
        worded = "\n".join(block.text for block in blocks if block.kind not in VERBATIM)
        language = language_code(language) if language else detect_language(worded)
        sentences = _sentences(blocks, language)
        has_unseen = any(block.kind == "placeholder" for block in blocks)
        return Document(
            text=text,
            title=one_line(self.title or self.opening_heading()) or None,
            language=language,
            words=sum(piece.words for piece in self.pieces),
            blocks=tuple(blocks),
            sentences=sentences,
            passages=cut_passages(text, blocks, sentences),
            marks=tuple(marks),
            footnotes=tuple(self.footnotes),
            warnings=(*self.warnings, UNSEEN) if has_unseen else tuple(self.warnings),
            beside=tuple(self.beside),
            references=tuple(self.references),
        )

    def opening_heading(self) -> str:
        """Readers see the title first, so only a heading that opens the text and outranks the rest is one."""
        levels = [piece.level for piece in self.pieces if piece.kind == "heading"]
        if levels and (first := self.worded[0]).kind == "heading":
            outranks = levels[0] == 1 or all(level > levels[0] for level in levels[1:])
            return first.text if outranks else ""
        return ""


def placeholder(description: str | None, what: str = PICTURE, drawing: Drawing | None = None) -> Run:
    """What stands in the text for something that cannot be read."""
    words = " ".join((description or "").split())
    return Run(f"[{what}: {words}]" if words else f"[{what}]", drawing=drawing)


def plain_document(text: str, language: str) -> Document:
    """Someone's words as a Document, with no markup read into them."""
    builder = Builder()
    for paragraph in text.split("\n\n"):
        builder.add("paragraph", [Run(paragraph)], Origin())
    return builder.build(language)


def revised_document(document: Document, changes: Sequence[Change]) -> Document:
    """`document`'s blocks with `changes` made in them, without their marks."""
    builder = Builder()
    inside = by_block(document, changes)
    joined = {change.span.end for change in changes if change.joins}
    moved = {change.span.start: change.to for change in changes if change.to is not None}
    texts: list[tuple[Block, str]] = []
    for block in sorted(
        document.blocks, key=lambda block: (moved.get(block.start, block.start), block.start not in moved)
    ):
        text = applied(block.text, inside.get(block, []), block.start)
        if block.start in joined:
            texts[-1] = (texts[-1][0], f"{texts[-1][1]} {text}")
        else:
            texts.append((block, text))
    for block, text in texts:
        if text == block.text:
            builder.add(block.kind, [Run(text)], block.origin, level=block.level, marker=block.marker)
            continue
        for at, part in enumerate(text.split("\n\n")):
            if heading := HEADING.match(part):
                builder.add("heading", [Run(part[heading.end() :])], block.origin, level=len(heading[1]))
            elif at and part.startswith("- "):
                builder.add("list_item", [Run(part[2:])], block.origin, level=1, marker="•")
            else:
                builder.add(block.kind, [Run(part)], block.origin, level=block.level, marker=block.marker)
    return builder.build(document.language)


def in_language(document: Document, language: str) -> Document:
    """The same text, with its sentences and passages found by another language's rules."""
    language = language_code(language)
    sentences = _sentences(document.blocks, language)
    passages = cut_passages(document.text, document.blocks, sentences)
    return replace(document, language=language, sentences=sentences, passages=passages)


def _sentences(blocks: Iterable[Block], language: str) -> tuple[Span, ...]:
    return tuple(
        Span(block.start + start, block.start + end, block.text[start:end])
        for block in blocks
        if block.kind in PROSE
        for start, end in sentence_spans(block.text, language)
    )
