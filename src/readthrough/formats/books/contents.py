"""Which of a folder's files are its chapters, in the order that a person would put them."""

import re
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path

from ...project import project_of
from ..files import LATEX, READABLE, WAY_OUT, refuse_unreadable
from ..parts.limits import read_file
from .longform import longform_in
from .names import CHAPTER, extension_of, read_name, reading_order
from .standings import Standing, among_files

Standings = dict[Path, Standing]

INDEX = "_Index.md"
_NEVER_PROSE = {"claude.md", "claude.local.md", "agents.md", "quicknotes.md", "timeline.md"}
_MAIN_FILE = re.compile(rb"^[^%\n]{0,9}\\documentclass(?![^\n]*\{(?:subfiles|standalone)\})", re.MULTILINE)
_IN_ICLOUD = re.compile(r"\.(.+)\.icloud")


@dataclass(frozen=True)
class Contents:
    folder: Path
    standings: Standings
    """In reading order. A stray may be a whole folder."""

    def _that_are(self, *wanted: Standing) -> list[Path]:
        return [path for path, standing in self.standings.items() if standing in wanted]

    @property
    def chapters(self) -> list[Path]:
        return self._that_are(Standing.CHAPTER, Standing.LIKELY)

    @property
    def unsure(self) -> list[Path]:
        return self._that_are(Standing.LIKELY, Standing.UNLIKELY)

    def settled(self, *, unsure_are_chapters: bool) -> "Contents":
        verdict = Standing.CHAPTER if unsure_are_chapters else Standing.STRAY
        return Contents(self.folder, self.standings | dict.fromkeys(self.unsure, verdict))

    def names(self, paths: list[Path]) -> str:
        return ", ".join(path.relative_to(self.folder).as_posix() for path in paths)

    @property
    def notices(self) -> list[str]:
        notices = []
        if strays := self._that_are(Standing.STRAY, Standing.UNLIKELY):
            notices.append(
                f"Left out, as not in the run of chapters: {self.names(strays)}. "
                "To have one read, number it like the chapters and put it with them."
            )
        if ours := self._that_are(Standing.OURS):
            notices.append(f"Left out, as Readthrough's own output: {self.names(ours)}.")
        return notices


def contents_of(folder: Path) -> Contents:
    """The files in `Chapters/` if there is one; else those at the top, and in each part's folder."""
    if listed := _listed(folder):
        return Contents(folder, listed)
    standings = _standings(folder, declared=folder.name.lower() == "chapters")
    candidates = [path for path, standing in standings.items() if standing not in (Standing.STRAY, Standing.OURS)]
    if not candidates:
        # With no book beside them, notes are what there is to read.
        candidates = [path for path, standing in standings.items() if standing is Standing.STRAY and path.is_file()]
        return Contents(folder, standings | dict.fromkeys(candidates, Standing.LIKELY))
    untold = [path for path in candidates if not read_name(path.name).frames]
    if len(untold) == 1 and standings[untold[0]] is Standing.LIKELY:
        standings[untold[0]] = Standing.CHAPTER
    return Contents(folder, standings)


def chapter_files(folder: Path) -> list[Path]:
    return contents_of(folder).chapters


def every_file(folder: Path) -> list[Path]:
    """In reading order, of a folder that holds only chapters."""
    files = []
    for entry in _entries(folder):
        files += every_file(entry) if entry.is_dir() else [entry]
    return files


def _entries(folder: Path) -> list[Path]:
    """A file that iCloud has taken off the disk is listed under its own name."""
    entries = set()
    project = project_of(folder)
    for entry in folder.iterdir():
        stub = _IN_ICLOUD.fullmatch(entry.name)
        name = stub[1] if stub else entry.name
        # `~$` starts the lock file of a document that is open in Word.
        if not name.startswith(("_", ".", "~$")) and name.lower() not in _NEVER_PROSE:
            entries.add(folder / name)
    return sorted(filterfalse(project.leaves_out, entries), key=lambda entry: (reading_order(entry), entry.name))


def _listed(folder: Path) -> Standings | None:
    """What a Longform index says, or the main file of a LaTeX project, which inputs the rest."""
    if project := longform_in(folder):
        homes = {scene.parent for scene in project.scenes if scene.parent.is_dir()}
        others = [note for home in homes for note in _entries(home) if note.suffix == ".md" and note != project.index]
        unlisted = [note for note in others if note not in project.scenes]
        return dict.fromkeys(project.scenes, Standing.CHAPTER) | dict.fromkeys(unlisted, Standing.STRAY)
    sources = [entry for entry in _entries(folder) if entry.suffix in LATEX and entry.is_file()]
    mains = [source for source in sources if _MAIN_FILE.search(read_file(source))]
    is_chapters = any(
        read_name(entry.name).series == CHAPTER and entry not in sources
        for entry in _entries(folder)
        if entry.suffix in READABLE
    )
    return {mains[0]: Standing.CHAPTER} if len(mains) == 1 and not is_chapters else None


def _standings(folder: Path, *, declared: bool) -> Standings:
    """A `declared` folder is one whose name says that it holds the book."""
    refuse_unreadable(folder.name)
    entries = _entries(folder)
    inner = [entry for entry in entries if entry.is_dir() and not entry.is_symlink() and not _is_a_document(entry)]
    files = [entry for entry in entries if _is_a_document(entry) or not entry.is_dir()]
    loose = among_files(files, declared=declared)
    if chapters := [entry for entry in inner if entry.name.lower() == "chapters"]:
        return _standings(chapters[0], declared=True) | dict.fromkeys(_sure(loose), Standing.STRAY)
    has_a_run = any(not read_name(file.name).frames for file in _sure(loose))
    parts_only = not declared and (has_a_run or (folder / INDEX).exists())
    folders = _among_folders(inner, declared=declared, parts_only=parts_only)
    if not (declared or has_a_run):
        loose, folders = _files_against_folders(loose, folders)
    standings: Standings = {}
    for entry in entries:
        if entry in loose:
            standings[entry] = loose[entry]
        standings |= folders.get(entry, {})
    return standings


def _is_a_document(path: Path) -> bool:
    return path.suffix.lower() in WAY_OUT


def _sure(standings: Standings) -> list[Path]:
    return [path for path, standing in standings.items() if standing is Standing.CHAPTER]


def _turned(standings: Standings, old: Standing, new: Standing) -> Standings:
    return {path: new if standing is old else standing for path, standing in standings.items()}


def _among_folders(folders: list[Path], *, declared: bool, parts_only: bool) -> dict[Path, Standings]:
    """Beside an index, loose chapters or a manuscript, a folder may as well hold notes unless it is named as a part."""
    names = {folder: read_name(folder.name) for folder in folders}
    has_manuscript = any(name.is_manuscript for name in names.values())
    found: dict[Path, Standings] = {}
    for folder, name in names.items():
        is_aside = not name.is_part and (parts_only or (has_manuscript and not name.is_manuscript))
        if name.is_notes or name.may_be_notes or is_aside:
            if any(extension_of(entry.name) in READABLE for entry in _entries(folder)):
                found[folder] = {folder: Standing.STRAY}
        elif inside := _standings(folder, declared=declared or name.is_part):
            found[folder] = inside
    opened = [folder for folder, inside in found.items() if folder not in inside]
    for folder in opened:
        is_placed = declared or names[folder].is_part or names[folder].series == ""
        if len(opened) > 1 and not is_placed:
            found[folder] = _turned(found[folder], Standing.CHAPTER, Standing.LIKELY)
    return found


def _files_against_folders(loose: Standings, folders: dict[Path, Standings]) -> tuple[Standings, dict[Path, Standings]]:
    """Where files that have only titles lie beside folders, the book is the one or the other."""
    if Standing.LIKELY not in loose.values():
        return loose, folders
    if any(_holds_the_book(folder, inside) for folder, inside in folders.items()):
        return _turned(loose, Standing.LIKELY, Standing.STRAY), folders
    if any(_sure(inside) for inside in folders.values()):
        return _turned(loose, Standing.LIKELY, Standing.UNLIKELY), folders
    return loose, {folder: {folder: Standing.STRAY} for folder in folders}


def _holds_the_book(folder: Path, inside: Standings) -> bool:
    name = read_name(folder.name)
    if folder in inside or name.hints_at_notes:
        return False
    return name.is_part or name.is_manuscript or any(read_name(path.name).series == CHAPTER for path in inside)
