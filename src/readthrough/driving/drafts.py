"""Open whatever a job is given as its text."""

import os
import re
import shlex
import subprocess
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..errors import InputError
from ..formats.books.contents import Contents, chapter_files, contents_of
from ..formats.books.scrivener import scrivener_project
from ..formats.files import READABLE, WAY_OUT
from ..formats.sources import STDIN, is_url, load_illustrated, load_whole
from ..runs.folders import Run, store_for
from ..storage import PRIVATE, mode_of
from ..text.builder import in_language
from ..text.document import Document
from ..text.limit import ANY_TEXT, Limit
from ..text.picture import Drawing
from .front import Front

Draft = str | os.PathLike[str] | Document


@dataclass(frozen=True)
class Place:
    """Where a draft can be found again. Typed or piped text is nowhere."""

    path: Path | None = None
    address: str | None = None
    called: str = "the text"

    @property
    def name(self) -> str:
        """What to call it without quoting it: a relay's organiser must not see even the title."""
        return self.path.name if self.path else self.address or self.called

    @property
    def mode(self) -> int:
        """That of a file which holds its words. What came from no file stays private."""
        if self.path is None:
            return PRIVATE
        has_chapters = self.path.is_dir() and not scrivener_project(self.path)
        return mode_of(self.path, *(chapter_files(self.path) if has_chapters else ()))

    def beside(self, ending: str) -> Path:
        """A name for a file made from this draft, next to it if that folder can be written to."""
        folder = store_for(self.path).parent
        return folder / f"{self.path.stem if self.path else 'draft'}.{ending}"


@dataclass(frozen=True)
class Opened:
    document: Document
    place: Place
    drawings: dict[int, Drawing] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.document.title or (self.place.path.name if self.place.path else "the draft")

    def in_language(self, language: str | None) -> "Opened":
        wrong = language and language != self.document.language
        return replace(self, document=in_language(self.document, language)) if language and wrong else self


def typed(path: Path) -> str:
    """As it would be typed in a command, from the working folder."""
    shortest = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return subprocess.list2cmdline([str(shortest)]) if os.name == "nt" else shlex.quote(str(shortest))


def is_typed(source: object) -> bool:
    """Whether an argument that may be either is the words themselves, and not the name of a file or a page."""
    if not isinstance(source, str) or source == STDIN or is_url(source) or os.path.exists(source):  # noqa: PTH110
        return False
    return not source.lower().endswith((*READABLE, *WAY_OUT)) and bool(re.search(r"\s", source) or os.sep not in source)


def source_of(run: Run) -> Path | str:
    if source := run.source or run.record.address:
        return source
    raise InputError(f"Run {run.id} was not of a file or an address. Name the draft.")


def place_of(draft: Draft) -> Place:
    if isinstance(draft, Document) or draft == STDIN or is_url(draft):
        return Place(address=str(draft) if is_url(draft) else None)
    path = scrivener_project(Path(draft).absolute()) or Path(draft).absolute()
    return Place(path.resolve() if path.is_dir() else path.parent.resolve() / path.name)


def with_prose(document: Document, name: str) -> Document:
    if not document.sentences:
        raise InputError(" ".join([f"There is no prose to read in {name}.", *document.warnings]))
    return document


def settled_contents(folder: Path, front: Front) -> Contents:
    """Its chapters, with no doubt left. No flag answers for the author, since a wrong guess gives away their notes."""
    contents = contents_of(folder)
    if not contents.unsure:
        return contents
    doubt = f"Their names do not show whether these are chapters: {contents.names(contents.unsure)}."
    if not front.present:
        raise InputError(
            f"{doubt}\nPut _ before the name of each that is not. Give each of the others a number of its own, "
            "or put chapters that have only titles in a folder named Chapters."
        )
    return contents.settled(unsure_are_chapters=front.confirm(f"{doubt}\nAre they all chapters?", default=False))


def open_draft(
    draft: Draft,
    language: str | None = None,
    front: Front | None = None,
    *,
    empty: bool = False,
    whole: bool = False,
    limit: Limit = ANY_TEXT,
) -> Opened:
    """`front` is told what could not be read. `empty` allows a draft with no prose; `whole` allows no part missing."""
    front = front or Front()
    drawings: dict[int, Drawing] = {}
    if isinstance(draft, Document):
        document = draft
        limit.check(document.words)
    elif not whole:
        document, drawings = load_illustrated(draft, language, limit=limit)
    elif os.path.isdir(draft) and not scrivener_project(Path(draft)):  # noqa: PTH112 - Path.is_dir raises on pasted text
        document = load_whole(settled_contents(Path(draft), front), language)
    else:
        document = load_whole(draft, language)
    opened = Opened(document, place_of(draft), drawings).in_language(language)
    if not empty:
        with_prose(document, opened.place.name)
    for warning in document.warnings:
        front.say(warning)
    return opened
