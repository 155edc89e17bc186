"""A story as chapters, each a Document of its own."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..formats.books.folder import read_chapter
from ..formats.books.scrivener import scrivener_chapters, scrivener_project
from ..formats.files import READABLE
from ..formats.parts.limits import check_size
from ..formats.sources import refuse_losses
from ..languages.commonness import commonness
from ..languages.detection import detect_language
from ..text.builder import Builder
from ..text.document import Document, Span
from ..text.limit import ANY_TEXT
from ..text.passages import parts_of
from ..text.pieces import Piece
from ..text.trust import names_in

SITTING_WORDS = 4000
"""The most that a reader takes in at one time."""
_CHAPTER_LINE = re.compile(
    r"(?i)(?:chapter|cap[íi]tulo|prologue|epilogue|prólogo|epílogo)\b(?: \w+\.(?= |$))?[^.!?]{0,60}|\d{1,3}\.?"
    r"|[IVXL]{1,7}\.?"
)
_TITLE_PAGE_WORDS = 30
_NAME_USES = 3
_COMMON_NAME = 4.9


@dataclass(frozen=True)
class Chapter:
    number: int
    name: str
    document: Document
    file: str | None = None
    """Of a story in several."""

    def sittings(self) -> list[Span]:
        """The whole chapter, or for a long one its scenes, gathered or cut to fit a sitting."""
        document = self.document
        if document.words <= SITTING_WORDS:
            return [document.whole]
        breaks = {block.end + 2 for block in document.blocks if block.kind == "scene_break"}
        parts: list[Span] = []
        start = words = 0
        for passage in document.passages:
            if words >= SITTING_WORDS / 2 and passage.start in breaks:
                parts = [*parts, document.span(start, passage.start)]
                start = passage.start
                words = 0
            words += passage.words
            if words > SITTING_WORDS * 1.25:
                return parts_of(document, SITTING_WORDS)
        return [*parts, document.span(start, len(document.text))]


def check_whole(files: Sequence[Path]) -> list[str]:
    """Refuse files of which a part would be missing. Gives whatever else there is to say of them."""
    read = _read(files)
    refuse_losses([f"{name}: {loss}" for name, chapter in read for loss in chapter.losses])
    return [f"{name}: {warning}" for name, chapter in read for warning in chapter.warnings]


def _read(files: Sequence[Path]) -> list[tuple[str, Builder]]:
    if files and (project := scrivener_project(files[0])):
        return scrivener_chapters(project)
    return [(file.name, read_chapter(file, file.name)) for file in files]


def read_chapters(files: Sequence[Path], language: str | None = None) -> list[Chapter]:
    """A file a chapter; or one file, split where its chapters start."""
    check_size(sum(file.stat().st_size for file in files if file.exists()), "The story")
    read = _read(files)
    is_one_file = len(read) == 1
    ANY_TEXT.check(sum(piece.words for _, builder in read for piece in builder.pieces))
    if is_one_file:
        read = [
            (f"Part {number}", _gathered(pieces, read[0][1]))
            for number, pieces in enumerate(_split(read[0][1].pieces), 1)
        ]
    read = [(name, builder) for name, builder in read if builder.has_prose]
    language = language or detect_language(" ".join(piece.text for _, builder in read for piece in builder.pieces[:40]))
    return [
        Chapter(number, _name(builder) or _stem(name), builder.build(language), None if is_one_file else name)
        for number, (name, builder) in enumerate(read, 1)
    ]


def _stem(name: str) -> str:
    return Path(name).stem if name.lower().endswith(READABLE) else name


def _gathered(pieces: list[Piece], whole: Builder) -> Builder:
    builder = Builder()
    builder.pieces = pieces
    builder.warnings = whole.warnings
    return builder


def _name(chapter: Builder) -> str | None:
    first = chapter.worded[:2]
    opening = [piece.text for piece in first if piece.kind == "heading" or _CHAPTER_LINE.fullmatch(piece.text)]
    return " ".join(opening[-1].split()) if opening and first[0].text == opening[0] else None


def _split(pieces: list[Piece]) -> list[list[Piece]]:
    """At lines such as "Chapter 3"; else at the highest rank of heading that repeats; else at each file of a book."""
    lines = [
        at
        for at, piece in enumerate(pieces)
        if piece.kind in ("heading", "paragraph") and _CHAPTER_LINE.fullmatch(piece.text)
    ]
    levels = Counter(piece.level for piece in pieces if piece.kind == "heading")
    level = min((level for level, count in levels.items() if count > 1), default=None)
    # Parts outrank chapters, but there are fewer of them, and they are not what is meant.
    if (
        level
        and levels[level + 1] >= 2 * levels[level]
        and re.match(r"(?i)part|book", next(p.text for p in pieces if (p.kind, p.level) == ("heading", level)))
    ):
        level += 1
    headings = [at for at, piece in enumerate(pieces) if piece.kind == "heading" and level and piece.level <= level]
    files = [at for at in range(1, len(pieces)) if pieces[at].origin.file != pieces[at - 1].origin.file]
    worded = [
        at
        for at in lines
        if (pieces[at].text[:3].isalpha() and not pieces[at].text.isupper()) or len(pieces[at].text) > 7
    ]
    starts = sorted(
        {0, *(worded if len(worded) > max(1, len(headings)) else headings or (lines if len(lines) > 1 else files))}
    )
    # A chapter's title may stand under its number, as a heading of its own.
    starts = [at for at in starts if not (at - 1 in starts and at - 1 in lines and pieces[at].kind == "heading")]
    parts = [pieces[start:end] for start, end in zip(starts, [*starts[1:], len(pieces)], strict=True)]
    # A title page is not the first chapter.
    if (
        len(parts) > 2
        and 0 not in lines
        and starts[1] in lines
        and sum(piece.words for piece in parts[0]) < _TITLE_PAGE_WORDS
    ):
        return parts[1:]
    return parts


def story_names(chapters: Sequence[Chapter]) -> list[str]:
    """The names that belong to this story, which no persona may be given."""
    sentences = (sentence for chapter in chapters for sentence in chapter.document.sentences)
    uses = Counter(word for sentence in sentences for name in names_in(sentence, set()) for word in name.text.split())
    language = chapters[0].document.language if chapters else "en"
    return sorted(
        name
        for name, count in uses.items()
        if count >= _NAME_USES and name.isalpha() and (commonness(name, language) or 0) < _COMMON_NAME
    )


def names_used(text: str, names: Sequence[str]) -> list[str]:
    return sorted(set(re.findall(r"\w+", text)) & set(names))
