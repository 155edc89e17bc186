"""The desk's runs, gathered by the piece that they are of."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ..rounds.story import Story
from ..runs.folders import Run
from ..storage import Stored, as_json, home, read_record, write_atomically
from .folder import Folder, NotFound

_UNLISTED = ("ask", "ask_panel", "review", "converge", "calibrate")
_OF_A_NOVEL = ("beta", "continuity", "personas")
_CHANGING = threading.Lock()


class Shelf(Stored):
    """What the user has said of a folder's pieces. Each is known by the path of its first version."""

    names: dict[str, str] = {}
    versions: dict[str, str] = {}
    """The piece that each later version belongs to, oldest first."""
    manuscripts: dict[str, str] = {}
    """By the folder of each novel that was opened here: the name of its one file, or nothing if it has no such file."""
    removed: list[str] = []
    """Novels, whose rounds are the author's own files and so stay."""


@dataclass
class Piece:
    key: str
    name: str
    file: Path | None
    """Its latest version, if that is in the desk's folder."""
    is_novel: bool = False
    runs: list[Run] = field(default_factory=list)
    """Newest first."""

    @property
    def id(self) -> str:
        return hashlib.sha256(self.key.encode(errors="replace")).hexdigest()[:12]

    def latest(self, job: str) -> Run | None:
        return next((run for run in self.runs if run.record.job == job and run.has_result), None)


def _shelf_path(folder: Folder) -> Path:
    """In the user's own data, since a folder may come from anyone."""
    return home("data") / "pieces" / f"{hashlib.sha256(bytes(folder.path)).hexdigest()[:16]}.json"


def _shelf(folder: Folder) -> Shelf:
    return read_record(_shelf_path(folder), Shelf) if _shelf_path(folder).exists() else Shelf()


def change_shelf(folder: Folder, change: Callable[[Shelf], object]) -> None:
    with _CHANGING:
        shelf = _shelf(folder)
        change(shelf)
        write_atomically(_shelf_path(folder), as_json(shelf))


def pieces_in(folder: Folder) -> list[Piece]:
    """The most recently worked on first."""
    shelf = _shelf(folder)
    latest = {key: Path(version) for version, key in shelf.versions.items()}
    pieces: dict[str, Piece] = {}

    def piece_at(own: str, name: str, path: Path | None) -> Piece:
        key = shelf.versions.get(own, own)
        file = latest.get(key, path)
        is_here = file is not None and folder.holds(file) and file.exists()
        return pieces.setdefault(
            key, Piece(key, shelf.names.get(key, Path(key).name if path else name), file if is_here else None)
        )

    for run in (run for run in folder.runs() if run.record.job not in _UNLISTED):
        source = run.store.parent if run.record.job in _OF_A_NOVEL else run.source
        piece = piece_at(str(source or run.record.address or run.id), run.record.title, source)
        piece.runs.append(run)
        piece.is_novel |= run.record.job in _OF_A_NOVEL
    opened = [Story(path) for path in map(Path, shelf.manuscripts) if path.is_dir() and folder.holds(path)]
    for story in (*folder.stories(), *filter(folder.holds_rounds, opened)):
        if str(story.folder) not in shelf.removed:
            piece_at(str(story.folder), story.title, story.folder).is_novel = True
    return list(pieces.values())


def piece_named(folder: Folder, name: str) -> Piece:
    if found := next((piece for piece in pieces_in(folder) if piece.id == name), None):
        return found
    raise NotFound("There is no such piece on this desk.")


def piece_of(folder: Folder, run: Run) -> Piece | None:
    return next((piece for piece in pieces_in(folder) if any(one.id == run.id for one in piece.runs)), None)


def add_version(folder: Folder, piece: Piece, file: Path) -> None:
    def add(shelf: Shelf) -> None:
        shelf.versions.pop(str(file), None)
        shelf.versions[str(file)] = piece.key

    change_shelf(folder, add)


def add_novel(folder: Folder, story: Story) -> None:
    def add(shelf: Shelf) -> None:
        shelf.manuscripts[str(story.folder)] = story.file.name if story.file else ""
        shelf.removed = [key for key in shelf.removed if key != str(story.folder)]

    change_shelf(folder, add)


def manuscript_in(folder: Folder, novel: Path) -> str | None:
    return _shelf(folder).manuscripts.get(str(novel))


def remove_piece(folder: Folder, piece: Piece) -> None:
    """Its history, with the questions that were put to its readers. No file of the user's is touched."""

    def forget(shelf: Shelf) -> None:
        shelf.names.pop(piece.key, None)
        shelf.versions = {version: key for version, key in shelf.versions.items() if key != piece.key}
        if piece.is_novel:
            shelf.removed.append(piece.key)

    places = {(run.store, run.source) for run in piece.runs if run.source}
    asides = [run for run in folder.runs() if run.record.job in _UNLISTED and (run.store, run.source) in places]
    for run in (*asides, *piece.runs):
        run.delete()
    change_shelf(folder, forget)
