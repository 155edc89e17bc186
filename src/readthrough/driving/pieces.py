"""Which drafts a command on many is about: those named, those in a folder, or those that have changed."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..formats.books.own_files import has_our_comments, is_our_output
from ..formats.files import READABLE, WAY_OUT
from ..formats.history import History
from ..formats.sources import STDIN, is_url
from ..project import project_of
from ..text.document import Document
from ..text.words import shortened
from .drafts import Draft, place_of
from .front import Front

_NOT_A_PIECE = re.compile(
    r"[._~].*|node_modules|(?:claude|agents)(?:\.local)?\.md|licen[cs]e(?:\.\w+)?"
    r"|(?:requirements.*|constraints|cmakelists|robots)\.txt",
    re.IGNORECASE,
)
_KEPT_BY_SITES = ("_posts", "_pages")


@dataclass(frozen=True)
class Piece:
    draft: Draft
    name: str
    """As the user would type it."""
    is_named: bool
    """Whether they named it, and it was not only found."""
    history: History | None = None

    @property
    def path(self) -> Path | None:
        return place_of(self.draft).path

    def earlier(self, now: Document) -> Document | None:
        return self.history.earlier(self.path, now) if self.history and self.path else None


def pieces_of(drafts: Sequence[Draft], front: Front, *, each: bool = False, since: str | None = None) -> list[Piece]:
    """With `each` or `since`, a folder stands for the files in it, and the working folder is meant if none is named."""
    opens_folders = each or since is not None
    found: dict[object, Piece] = {}
    for draft in drafts or ([Path()] if opens_folders else []):
        if isinstance(draft, Document) or draft == STDIN or is_url(draft):
            if since is not None:
                raise InputError("is for files in a git repository.", about="since")
            name = "the text" if isinstance(draft, Document) else str(draft)
            found[id(draft) if isinstance(draft, Document) else draft] = Piece(draft, name, is_named=True)
        elif opens_folders and os.path.isdir(draft):  # noqa: PTH112
            for file in _files_in(Path(draft)):
                found.setdefault(place_of(file).path, Piece(file, file.as_posix(), is_named=False))
        else:
            found[place_of(draft).path] = Piece(draft, os.fspath(draft), is_named=True)
    pieces = _wanted(list(found.values()), front)
    if since is not None:
        return _changed(pieces, since, [place_of(draft).path for draft in drafts], front)
    if not pieces:
        raise InputError("There is no piece to read there.")
    return pieces


def _files_in(folder: Path) -> Iterator[Path]:
    """A link may have been made by someone else, and lead anywhere."""
    for entry in sorted(folder.iterdir()):
        if _NOT_A_PIECE.fullmatch(entry.name) and entry.name not in _KEPT_BY_SITES:
            continue
        if entry.is_symlink():
            continue
        if entry.suffix.lower() in (*READABLE, *WAY_OUT):
            if not (is_our_output(entry) or has_our_comments(entry)):
                yield entry
        elif entry.is_dir() and not (entry / "pyvenv.cfg").exists():
            yield from _files_in(entry)


def _wanted(pieces: list[Piece], front: Front) -> list[Piece]:
    """A shell or a hook may have named a file for the user, so the project's list holds for those too."""
    wanted = []
    for piece in pieces:
        path = piece.path
        project = project_of(path)
        guides = [
            project.path.parent / name
            for name in (project.shared.criteria, project.shared.style)
            if name and project.path
        ]
        if not (path and (project.leaves_out(path) or path in guides)):
            wanted.append(piece)
        elif piece.is_named:
            front.say(f"{piece.name} is left out, by {project.path}.")
    return wanted


def _changed(pieces: list[Piece], since: str, named: Sequence[Path | None], front: Front) -> list[Piece]:
    """A file that was never added may be private, so it is read only if it is named."""
    first = next(filter(None, named), Path.cwd())
    history = History(first if first.is_dir() else next(folder for folder in first.parents if folder.is_dir()), since)
    known = history.tracked()
    untracked = history.untracked()
    if passed := [piece.name for piece in pieces if piece.path in untracked and not piece.is_named]:
        front.say(f"Passed over, since git does not track them: {shortened(', '.join(passed), 30)}")
    changed = []
    for piece in pieces:
        path = piece.path
        assert path
        if not path.is_relative_to(history.root):
            raise InputError(f"is for one repository, and {piece.name} is not in {history.root}.", about="since")
        is_untouched = False
        with suppress(InputError):
            is_untouched = history.is_untouched(path)
        if (piece.is_named or path in known) and not (is_untouched or path.is_symlink()):
            changed.append(Piece(piece.draft, piece.name, piece.is_named, history))
    return changed
