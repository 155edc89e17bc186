"""Which of a folder's files are its chapters, in the order that a person would put them."""

import mimetypes
import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from .chapter_names import CHAPTER, ChapterName, extension_of, read_name, reading_order
from .files import READABLE, WAY_OUT, refuse_unreadable
from .own_files import has_our_comments, is_our_output

INDEX = "_Index.md"
_NEVER_PROSE = {"claude.md", "claude.local.md", "agents.md", "quicknotes.md", "timeline.md"}
_PART = re.compile(r"(?:part|book|act|volume|chapter|parte|livro)(?![a-z])", re.IGNORECASE)
_IN_ICLOUD = re.compile(r"\.(.+)\.icloud")


class Standing(Enum):
    CHAPTER = auto()
    LIKELY = auto()
    """Only the author can say. It is read where a mistake does no lasting harm."""
    UNLIKELY = auto()
    """Only the author can say. It is not read unless they do."""
    STRAY = auto()
    OURS = auto()


@dataclass(frozen=True)
class Contents:
    folder: Path
    standings: dict[Path, Standing]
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
    return Contents(folder, _standings(folder, declared=folder.name.lower() == "chapters"))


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
    for entry in folder.iterdir():
        stub = _IN_ICLOUD.fullmatch(entry.name)
        name = stub[1] if stub else entry.name
        # `~$` starts the lock file of a document that is open in Word.
        if not name.startswith(("_", ".", "~$")) and name.lower() not in _NEVER_PROSE:
            entries.add(folder / name)
    return sorted(entries, key=lambda entry: (reading_order(entry), entry.name))


def _standings(folder: Path, *, declared: bool) -> dict[Path, Standing]:
    """A `declared` folder is one whose name says that it holds the book."""
    refuse_unreadable(folder.name)
    entries = _entries(folder)
    inner = [entry for entry in entries if entry.is_dir() and not entry.is_symlink() and not _is_a_document(entry)]
    if chapters := [entry for entry in inner if entry.name.lower() == "chapters"]:
        return _standings(chapters[0], declared=True)
    files = [entry for entry in entries if _is_a_document(entry) or not entry.is_dir()]
    of_files = _among_files(files, declared=declared)
    has_loose = any(standing in (Standing.CHAPTER, Standing.LIKELY) for standing in of_files.values())
    parts_only = not declared and (has_loose or (folder / INDEX).exists())
    of_folders = _among_folders(inner, declared=declared, parts_only=parts_only)
    standings: dict[Path, Standing] = {}
    for entry in entries:
        if entry in of_files:
            standings[entry] = of_files[entry]
        standings |= of_folders.get(entry, {})
    if all(standing in (Standing.STRAY, Standing.OURS) for standing in standings.values()):
        # With no book beside them, notes are what there is to read.
        standings |= {path: Standing.LIKELY for path, standing in of_files.items() if standing is Standing.STRAY}
    return standings


def _is_a_document(path: Path) -> bool:
    return path.suffix.lower() in WAY_OUT


def _among_folders(folders: list[Path], *, declared: bool, parts_only: bool) -> dict[Path, dict[Path, Standing]]:
    """Beside an index or loose chapters, a folder may as well hold notes, so it must be named as a part of the book."""
    found: dict[Path, dict[Path, Standing]] = {}
    unnamed: list[Path] = []
    for folder in folders:
        name, is_part = read_name(folder.name), bool(_PART.match(folder.name))
        if name.is_notes or (parts_only and not is_part):
            if any(extension_of(entry.name) in READABLE for entry in _entries(folder)):
                found[folder] = {folder: Standing.STRAY}
        elif inside := _standings(folder, declared=declared or is_part):
            found[folder] = inside
            if not (declared or is_part or name.number):
                unnamed.append(folder)
    if sum(folder not in inside for folder, inside in found.items()) > 1:
        for folder in unnamed:
            found[folder] |= {path: Standing.LIKELY for path, one in found[folder].items() if one is Standing.CHAPTER}
    return found


def _among_files(files: list[Path], *, declared: bool) -> dict[Path, Standing]:
    known = [file for file in files if extension_of(file.name) in ("", *READABLE, *WAY_OUT)]
    standings = {file: Standing.OURS for file in known if is_our_output(file)}
    names = {file: read_name(file.name) for file in known if file not in standings}
    exports = {file: names.pop(file) for file in list(names) if has_our_comments(file)}
    series = _series_of([*names.values(), *(name for name in exports.values() if name.series == CHAPTER)])
    taken = {name.number for name in names.values() if name.series == series and not name.is_notes}
    for file, name in exports.items():
        if series is not None and name.series == series and name.number not in taken and not name.is_notes:
            names[file] = name
        else:
            standings[file] = Standing.OURS
    if series is None:
        return standings | _without_a_run(names, declared=declared)
    standings |= _beside_a_run(names, series, declared=declared)
    for file in set(files) - set(known):
        name, kind = read_name(file.name), mimetypes.guess_type(file.name)[0] or ""
        if name.series == series and name.number not in taken and not kind.startswith(("image", "audio", "video")):
            standings[file] = Standing.UNLIKELY
    return standings


def _series_of(names: list[ChapterName]) -> str | None:
    """What the run of chapters is called before each number. None if there is no clear run."""
    prose = [name for name in names if not (name.is_notes or name.frames)]
    counts = Counter(name.series for name in prose if name.series is not None)
    if counts[CHAPTER]:
        return CHAPTER
    for series, count in counts.most_common(1):
        if count * 2 > len(prose) and count > 1:
            return series
    return None


def _without_a_run(names: dict[Path, ChapterName], *, declared: bool) -> dict[Path, Standing]:
    untold = [name for name in names.values() if not (name.is_notes or name.frames)]
    standings = {}
    for file, name in names.items():
        if name.is_notes:
            standings[file] = Standing.STRAY
        elif name.may_be_notes and len(names) > 1:
            standings[file] = Standing.LIKELY
        elif declared or name.frames or len(untold) == 1:
            standings[file] = Standing.CHAPTER
        else:
            standings[file] = Standing.LIKELY
    return standings


def _beside_a_run(names: dict[Path, ChapterName], series: str, *, declared: bool) -> dict[Path, Standing]:
    holders: dict[tuple[str, ...], list[Path]] = {}
    for file in sorted(names, key=lambda file: len(file.name)):
        if names[file].series == series and not names[file].is_notes:
            holders.setdefault(names[file].number, []).append(file)
    standings = {}
    for file, name in names.items():
        rivals = holders.get(name.number, [])
        if file in rivals:
            # Two files with one number may be two scenes, or two drafts of one.
            standings[file] = Standing.CHAPTER if file == rivals[0] else Standing.LIKELY
        elif name.is_notes:
            standings[file] = _of_notes(name, series, has_rivals=bool(rivals), declared=declared)
        elif name.frames and not name.may_be_notes:
            standings[file] = Standing.CHAPTER
        elif declared:
            standings[file] = Standing.LIKELY
        elif name.unplaced or name.series == "":
            standings[file] = Standing.UNLIKELY
        else:
            standings[file] = Standing.STRAY
    return standings


def _of_notes(name: ChapterName, series: str, *, has_rivals: bool, declared: bool) -> Standing:
    """`07 Research` may be the title of chapter 7, if no other file is that."""
    if name.series != series or has_rivals or name.number == ("0",):
        return Standing.STRAY
    return Standing.CHAPTER if declared and not name.may_be_notes else Standing.UNLIKELY
