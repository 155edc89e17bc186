"""Assemble a Document from the blocks that a format finds."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..errors import InputError
from .changes import HEADING, Change, applied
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
    MarkKind,
    Origin,
    Span,
)
from .language import detect_language, language_code
from .passages import cut_passages
from .printable import one_line, printable
from .sentences import sentence_spans
from .words import count_words

MOST_WORDS = 2_000_000

Style = tuple[MarkKind, str]
"""A kind of mark and its target."""

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_CLEAN = _LIGATURES | dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"), "")
_SPACES = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_AROUND_BREAK = re.compile(r" ?\n\s*")
_ORNAMENT = re.compile(r"[*#~•·⁂◆◇❦§_=—–\s-]+")


@dataclass(frozen=True, slots=True)
class Run:
    """Text in one style. A line break in it is one the author meant."""

    text: str
    styles: tuple[Style, ...] = ()


@dataclass(frozen=True, slots=True)
class Piece:
    """A block that has no place in a document yet. Its marks count from its own start."""

    kind: BlockKind
    text: str
    origin: Origin
    level: int
    marker: str
    marks: list[Mark]
    words: int


class Builder:
    def __init__(self) -> None:
        self.title: str | None = None
        self.warnings: list[str] = []
        self.losses: list[str] = []
        """The warnings which mean that some of the running text is missing."""
        self.beside: list[Beside] = []
        self.pieces: list[Piece] = []
        self.footnotes: list[Footnote] = []
        self._words = 0

    def add(self, kind: BlockKind, runs: Iterable[Run], origin: Origin, *, level: int = 0, marker: str = "") -> None:
        """Add a block, unless it is empty. A paragraph of ornaments is a scene break."""
        marks: list[Mark] = []
        if kind in VERBATIM:
            lines = _clean("".join(run.text for run in runs)).split("\n")
            text = printable("\n".join(line.rstrip(" ") for line in lines).strip("\n"))
        else:
            text, marks = _flow(runs)
        if kind == "scene_break" or (kind in ("paragraph", "heading") and _ORNAMENT.fullmatch(text)):
            kind, text, marks, level = "scene_break", "* * *", [], 0
        if text.strip():
            self.place(Piece(kind, text, origin, level, marker, marks, 0 if kind in VERBATIM else count_words(text)))

    def place(self, piece: Piece) -> None:
        self._words += piece.words
        refuse_over_limit(self._words)
        self.pieces.append(piece)

    def append(self, part: "Builder", file: str) -> None:
        """Add one file of a longer work. Without a heading to part them, a scene break does."""
        if self.pieces and part.pieces and part.pieces[0].kind not in ("heading", "scene_break"):
            self.place(Piece("scene_break", "* * *", Origin(file=file), 0, "", [], 0))
        for piece in part.pieces:
            self.place(replace(piece, origin=replace(piece.origin, file=file)))
        self.footnotes += part.footnotes
        self.beside += part.beside
        self.losses += [f"{file}: {loss}" for loss in part.losses]
        self.warnings += [f"{file}: {warning}" for warning in part.warnings]

    def lose(self, warning: str) -> None:
        self.warnings.append(warning)
        self.losses.append(warning)

    @property
    def has_prose(self) -> bool:
        return any(piece.words and piece.kind != "heading" for piece in self.pieces)

    def set_beside(self, kind: BesideKind, text: str | None) -> None:
        if words := one_line(_clean(text or "")):
            self.beside.append(Beside(kind, words))

    def add_footnote(self, label: str, text: str) -> None:
        self.footnotes.append(Footnote(label, one_line(_clean(text))))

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
            warnings=tuple(self.warnings),
            beside=tuple(self.beside),
        )

    def opening_heading(self) -> str:
        """Readers see the title first, so only a heading that opens the text and outranks the rest is one."""
        levels = [piece.level for piece in self.pieces if piece.kind == "heading"]
        if levels and self.pieces[0].kind == "heading":
            outranks = levels[0] == 1 or all(level > levels[0] for level in levels[1:])
            return self.pieces[0].text if outranks else ""
        return ""


def plain_document(text: str, language: str) -> Document:
    """Someone's words as a Document, with no markup read into them."""
    builder = Builder()
    for paragraph in text.split("\n\n"):
        builder.add("paragraph", [Run(paragraph)], Origin())
    return builder.build(language)


def revised_document(document: Document, changes: Iterable[Change]) -> Document:
    """`document`'s blocks with `changes` made in them, without their marks."""
    builder, changes = Builder(), list(changes)
    for block in document.blocks:
        own = [change for change in changes if block.start <= change.span.start <= block.end]
        text = applied(block.text, own, block.start)
        for part in text.split("\n\n") if own else [text]:
            kind = "heading" if own and HEADING.match(part) else block.kind
            builder.add(kind, [Run(HEADING.sub("", part) if own else part)], block.origin, level=block.level)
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


def refuse_over_limit(words: int) -> None:
    if words > MOST_WORDS:
        raise InputError(f"This text is over the limit of {MOST_WORDS:,} words. Split it, and give one part.")


def _clean(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_CLEAN))


def _flow(runs: Iterable[Run]) -> tuple[str, list[Mark]]:
    """Join runs with single spacing, and find the stretch that each style covers."""
    parts: list[str] = []
    length = 0
    gap = ""
    stretches: dict[Style, list[list[int]]] = {}
    previous: tuple[Style, ...] = ()
    for run in runs:
        text = _SPACES.sub(" ", _clean(run.text))
        if "\n" in text:
            text = _AROUND_BREAK.sub("\n", text)
        core = text.strip()
        gap += text[: len(text) - len(text.lstrip())]
        start = length
        if core:
            space = "" if not (gap and parts) else "\n" if "\n" in gap else " "
            parts.append(space + printable(core))
            start, length = length + len(space), length + len(parts[-1])
            gap = text[len(text.rstrip()) :]
        for style in run.styles:
            if style in previous and style in stretches and style[0] != "footnote":
                stretches[style][-1][1] = length
            elif core or style[0] == "footnote":
                stretches.setdefault(style, []).append([start, length])
        previous = run.styles if core else tuple(style for style in previous if style in run.styles)
    marks = [Mark(kind, start, end, target) for (kind, target), found in stretches.items() for start, end in found]
    return "".join(parts), sorted(marks, key=lambda mark: mark.start)
