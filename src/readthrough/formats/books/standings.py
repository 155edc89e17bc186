"""Tell by their names which of the files in one folder are chapters."""

import mimetypes
from collections import Counter
from collections.abc import Collection
from enum import Enum, auto
from pathlib import Path

from rapidfuzz import fuzz

from ..files import READABLE, WAY_OUT
from .names import CHAPTER, ChapterName, extension_of, read_name
from .own_files import has_our_comments, is_our_output

_MISSPELT = 75


class Standing(Enum):
    CHAPTER = auto()
    LIKELY = auto()
    """Only the author can say. It is read where a mistake does no lasting harm."""
    UNLIKELY = auto()
    """Only the author can say. It is not read unless they do."""
    STRAY = auto()
    OURS = auto()


def among_files(files: list[Path], *, declared: bool) -> dict[Path, Standing]:
    """A `declared` folder is one whose name says that it holds the book."""
    known = [file for file in files if extension_of(file.name) in ("", *READABLE, *WAY_OUT)]
    standings = {file: Standing.OURS for file in known if is_our_output(file)}
    names = {file: read_name(file.name) for file in known if file not in standings}
    exports = {file: names.pop(file) for file in list(names) if has_our_comments(file)}
    standings |= dict.fromkeys(exports, Standing.OURS)
    series = _series_of(names.values() or [name for name in exports.values() if name.series == CHAPTER])
    if series is None:
        return standings | _without_a_run(names, declared=declared)
    run = _Run(series, names)
    names |= {file: name for file, name in exports.items() if run.lacks(name) and not name.hints_at_notes}
    run = _Run(series, names)
    standings |= {file: run.standing_of(file, declared=declared) for file in names}
    for file in set(files) - set(known):
        kind = mimetypes.guess_type(file.name)[0] or ""
        if run.lacks(read_name(file.name)) and not kind.startswith(("image", "audio", "video")):
            standings[file] = Standing.UNLIKELY
    return standings


def _series_of(names: Collection[ChapterName]) -> str | None:
    """What the run of chapters is called before each number. None if there is no clear run."""
    prose = [name for name in names if not (name.is_notes or name.may_be_notes or name.frames or name.is_dated)]
    counts = Counter(name.series for name in prose if name.series is not None and not name.is_version)
    if counts[CHAPTER]:
        return CHAPTER
    for series, count in counts.most_common(1):
        if count > 1 and (count * 2 > len(prose) or series.endswith(CHAPTER)):
            return series
    return None


def _without_a_run(names: dict[Path, ChapterName], *, declared: bool) -> dict[Path, Standing]:
    has_undated = any(not (name.is_dated or name.is_notes or name.frames) for name in names.values())
    standings = {}
    for file, name in names.items():
        if name.is_notes and (name.may_be_notes or not declared):
            standings[file] = Standing.STRAY
        elif name.is_dated and has_undated:
            standings[file] = Standing.UNLIKELY
        elif name.is_notes or name.may_be_notes:
            standings[file] = Standing.LIKELY
        elif declared or (name.frames and not name.hints_at_notes):
            standings[file] = Standing.CHAPTER
        else:
            standings[file] = Standing.LIKELY
    return standings


class _Run:
    """The numbered chapters of a folder, against which each of its files is judged."""

    def __init__(self, series: str, names: dict[Path, ChapterName]) -> None:
        self._series = series
        self._names = names
        self._sizes = Counter(name.series for name in names.values())
        self._holders: dict[tuple[str, ...], Path] = {}
        for file in sorted(names, key=lambda file: len(file.name)):
            name = names[file]
            if name.series == series and not (name.is_notes or name.may_be_notes):
                self._holders.setdefault(name.number, file)
        self._places = [int(number[0]) for number in self._holders]
        self._titled = sum(names[file].has_title for file in self._holders.values()) > 1

    def lacks(self, name: ChapterName) -> bool:
        """Whether it is numbered like the chapters, with a number that none of them has."""
        is_alike = not self._holders or any(len(number) == len(name.number) for number in self._holders)
        return name.series == self._series and name.number not in self._holders and is_alike

    def standing_of(self, file: Path, *, declared: bool) -> Standing:
        name = self._names[file]
        if name.series == self._series:
            return self._of_a_member(file, name)
        if name.frames and not name.hints_at_notes:
            return Standing.CHAPTER
        if name.is_notes and (name.may_be_notes or not declared):
            return Standing.STRAY
        if declared:
            return Standing.LIKELY
        if name.may_be_notes:
            return Standing.STRAY
        if name.frames or name.unplaced or self._could_belong(name):
            return Standing.UNLIKELY
        return Standing.STRAY

    def _of_a_member(self, file: Path, name: ChapterName) -> Standing:
        holder = self._holders.get(name.number)
        if holder == file:
            return Standing.LIKELY if name.hints_at_notes and not self._titled else Standing.CHAPTER
        if holder:
            # Two files with one number may be two scenes, or two drafts of one.
            return Standing.STRAY if name.is_notes or name.may_be_notes else Standing.LIKELY
        if name.number == ("0",):
            return Standing.STRAY
        if not self._fills_a_gap(name):
            return Standing.UNLIKELY
        # `07 Old Places` is the title of chapter 7, if no other file is that.
        return Standing.CHAPTER if self._titled and not name.may_be_notes else Standing.LIKELY

    def _fills_a_gap(self, name: ChapterName) -> bool:
        place = int(name.number[0])
        return place not in self._places and min(self._places) < place < max(self._places)

    def _could_belong(self, name: ChapterName) -> bool:
        """As a second strand of the book does, or a chapter whose name is misspelt."""
        if name.series is None:
            return False
        if name.series == "" or self._sizes[name.series] > 1 or self._fills_a_gap(name):
            return True
        return fuzz.ratio(name.series, self._series) >= _MISSPELT
