"""The desk's folder: all that it may show, and where it keeps what it is given."""

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path, PureWindowsPath

from ..driving.drafts import with_prose
from ..errors import InputError
from ..formats.books.contents import INDEX
from ..formats.files import READABLE, document_in
from ..formats.parts.limits import check_size, read_file
from ..rounds.personas import FOLDER as PERSONAS
from ..rounds.story import DECISIONS, ROUNDS, Story
from ..runs.folders import STORE, Run, known_runs
from ..storage import PRIVATE, make_folder, write_among_users_files
from ..studying.commands.studying import sessions_of
from ..text.words import count_words

_DEPTH = 3
_MOST_FOLDERS = 2000
_MOST_DRAFTS = 300
_TITLE = re.compile(r"(?![-*+] |\d+[.)] )\w.*(?<![.,;:!”\"])")
_TITLE_WORDS = 14
_LONG_LINE = 100
_NAME_BYTES = 200
"""Of the 255 that a file system allows; the rest is for the endings of files made from it."""


class NotFound(InputError):
    """It is not there, or not the desk's to show. The two are told alike."""


@dataclass(frozen=True)
class Folder:
    path: Path

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.path)

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.path).as_posix()

    def _walk(self) -> Iterator[tuple[Path, list[str]]]:
        for place, inner, files in islice(os.walk(self.path), _MOST_FOLDERS):
            deeper = len(Path(place).relative_to(self.path).parts) < _DEPTH
            inner[:] = sorted(name for name in inner if deeper and name[0] not in "._" and name != "node_modules")
            yield Path(place), files

    def _is_draft(self, path: Path) -> bool:
        return path.suffix.lower() in READABLE and os.path.isfile(path) and self.holds(path)  # noqa: PTH113

    def drafts(self) -> list[str]:
        """The most recently changed first."""
        found = (place / name for place, names in self._walk() for name in names if name[0] not in "._~")
        newest = sorted(filter(self._is_draft, found), key=lambda path: -path.stat().st_mtime)
        return [self.name_of(path) for path in newest[:_MOST_DRAFTS]]

    def draft(self, name: str) -> Path:
        if "\0" in name or not self._is_draft(self.path / name):
            raise NotFound(f"There is no draft {name[:100]} in {self.path}.")
        return self.path / name

    def stories(self) -> list[Story]:
        """Those that have a panel, or beta rounds."""
        places = (place for place, _ in self._walk() if any(os.path.isdir(place / one) for one in (ROUNDS, PERSONAS)))  # noqa: PTH112
        return [story for story in map(Story, places) if self.holds_rounds(story)]

    def folders(self) -> list[str]:
        """Those that could be a novel."""
        found = []
        for place, names in self._walk():
            is_inner = place.name == "Chapters" or any(one.suffix == ".scriv" for one in place.parents)
            has_prose = any(name.lower().endswith((*READABLE, ".scrivx")) for name in names)
            if not is_inner and (has_prose or (place / "Chapters").is_dir() or any(place.glob("*.scriv"))):
                found.append(self.name_of(place))
        return found

    def story(self, name: str) -> Path:
        if name not in (*self.folders(), *(self.name_of(story.folder) for story in self.stories())):
            raise NotFound(f"There is no novel {name[:100]} in {self.path}.")
        return self.path / name

    def take_manuscript(self, name: str, data: bytes) -> Story:
        """In a new folder, since a novel's panel and rounds are kept beside it."""
        stem, suffix = _kept_as(name, data)
        called = "Novel" if stem.lower() == "chapters" or stem.endswith(".scriv") else stem
        folder = next(one for one in _names(self.path, called, "") if not os.path.lexists(one))
        make_folder(folder)
        write_among_users_files(folder / f"{stem}{suffix}", data, PRIVATE)
        return Story(folder, folder / f"{stem}{suffix}")

    def holds_rounds(self, story: Story) -> bool:
        """With the index and the decisions, which a round shows and sends."""
        own = [story.folder / INDEX, story.folder / ROUNDS / DECISIONS]
        for one in story.rounds():
            own += [*one.reactions().values(), *one.folder.glob("_*"), *one.snapshot()]
        return all(map(self.holds, own))

    def runs(self) -> list[Run]:
        """Those of this folder, and the user's own study sessions, newest first."""
        stores = (place / STORE for place, _ in self._walk())
        ours = {run.id: run for run in known_runs(*stores) if self._owns(run)}
        # Only the user's own data folder has bookmarks, so a session with one is theirs.
        ours |= {run.id: run for run in sessions_of("study", "review", "deck") if run.bookmark}
        return sorted(ours.values(), key=lambda run: run.record.started, reverse=True)

    def _owns(self, run: Run) -> bool:
        """A folder from someone else may have runs that name, or link to, any file on this machine."""
        if run.source and not self.holds(run.source):
            return False
        if run.held:
            return self.holds(run.store)
        return all(map(self.holds, run.folder.glob("*"))) or bool(run.bookmark and run.source)

    def run(self, name: str) -> Run:
        if found := next((run for run in self.runs() if run.id == name), None):
            return found
        raise NotFound("There is no such run in this folder.")

    def take_text(self, text: str) -> Path:
        """Pasted text becomes a file named for its first words, so that it can be edited and read again."""
        data = _with_its_title(text.replace("\r\n", "\n")).encode()
        opening = _opening(data, "Pasted text.md")
        words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in opening).split()[:5]
        return self._keep(data, "-".join(["pasted", *words]).lower()[:50], ".md")

    def take_file(self, name: str, data: bytes) -> Path:
        return self._keep(data, *_kept_as(name, data))

    def _keep(self, data: bytes, stem: str, suffix: str) -> Path:
        """Never over another file."""
        names = _names(self.path, stem, suffix)
        path = next(p for p in names if not os.path.lexists(p) or (self._is_draft(p) and _same(p, data)))
        if not path.exists():
            write_among_users_files(path, data, PRIVATE)
        return path


def _names(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    endings = chain([""], (f"-{number}" for number in count(2)))
    return (folder / f"{stem}{ending}{suffix}" for ending in endings)


def _kept_as(name: str, data: bytes) -> tuple[str, str]:
    """The stem and suffix for a dropped file, provided that it can be read."""
    given = PureWindowsPath(name)
    _opening(data, given.name)
    allowed = "".join(c if c.isprintable() and c not in '<>:"|?*' else "-" for c in given.stem)
    stem = allowed.encode()[:_NAME_BYTES].decode(errors="ignore").strip(" ._~") or "draft"
    return stem, given.suffix if given.suffix.lower() in READABLE else ".txt"


def _with_its_title(text: str) -> str:
    """A short first line with no stop, set apart from the rest. A poem's first line runs on to another like it."""
    first, _, rest = text.strip().partition("\n")
    following = rest.partition("\n")[0]
    is_apart = not following.strip() or len(following) > _LONG_LINE
    is_title = rest and is_apart and _TITLE.fullmatch(first.strip()) and count_words(first) <= _TITLE_WORDS
    return f"# {first.strip()}\n\n{rest.lstrip()}\n" if is_title else text


def _same(path: Path, data: bytes) -> bool:
    return path.stat().st_size == len(data) and read_file(path) == data


def _opening(data: bytes, name: str) -> str:
    """Reading it first keeps what cannot be read out of the folder."""
    check_size(len(data), name)
    return with_prose(document_in(data, name, "en"), name).text[:200]
