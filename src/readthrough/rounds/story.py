"""A story's folder: its prose, its bible, and its rounds."""

import functools
import re
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from ..errors import InputError
from ..formats.books.contents import INDEX, chapter_files, every_file
from ..formats.books.folder import story_title
from ..formats.books.frozen import frozen_files
from ..formats.books.own_files import has_our_comments, is_our_output
from ..formats.books.scrivener import scrivener_project
from ..formats.files import READABLE
from ..formats.parts.encoding import decode
from ..formats.parts.limits import read_file
from ..storage import make_folder, mode_of, patiently, write_atomically
from .personas import sheets_in
from .sheets import as_sheet, read_sheet

ROUNDS = Path("_reviews", "_full", "beta")
SNAPSHOT = "_manuscript"
LETTER = "_letter.md"
DECISIONS = "_decisions.md"
_AGENT_FILES = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/CLAUDE.md")
_SPOILERS = r"(?:world rules|character voices?|developmental focus|locked decisions|premise|themes?|final beats|blurb)"
_LABELLED = re.compile(
    rf"^[ \t>]*(?:#+[^\n]{{0,30}}?\b({_SPOILERS})\b(?! (?:switch|toggl|pick|colou?r|file))|(?:[-*+]"
    rf"|\d+\.)?[ \t]*[*_]*(?:[\w'’-]+ )?({_SPOILERS})(?: \([^)]*\))?(?:[*_]*[ \t]*:|[*_]{{2}}|[ \t]*\r?\n[=-]{{3}}))"
    r"|(?<!\S)@\S*(_Index\.md)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Round:
    number: int
    folder: Path

    @property
    def name(self) -> str:
        return f"round-{self.number:02}"

    @property
    def _places(self) -> list[Path]:
        """Loose reactions, from before there were rounds, belong to the first."""
        return [self.folder.parent, self.folder] if self.number == 1 else [self.folder]

    def reactions(self) -> dict[str, Path]:
        return {path.stem: path for place in self._places for path in sheets_in(place)}

    def snapshot(self) -> list[Path]:
        return every_file(self.folder / SNAPSHOT) if (self.folder / SNAPSHOT).is_dir() else []

    def facts(self) -> dict[str, str]:
        return read_sheet(self.folder / "_round.md").fields if (self.folder / "_round.md").exists() else {}

    def is_of(self, file: Path) -> bool:
        return any(file.name in one.relative_to(self.folder / SNAPSHOT).parts for one in self.snapshot())


@dataclass(frozen=True)
class Story:
    folder: Path
    file: Path | None = None
    """Set when the story was named by its one file."""
    settled: tuple[Path, ...] = ()
    """Its chapters, once the author has had their say on which files those are."""

    @property
    def title(self) -> str:
        return self.file.stem if self.file and not (self.folder / INDEX).exists() else story_title(self.folder)

    @property
    def path(self) -> Path:
        """What it is named by."""
        return self.file or self.folder

    def sources(self) -> list[Path]:
        if files := [self.file] if self.file else list(self.settled) or chapter_files(self.folder):
            return files
        raise InputError(f"There are no chapters in {self.folder}. Put them in it, or in Chapters/ inside it.")

    def rounds(self) -> list[Round]:
        named = (
            re.fullmatch(r"round-(\d+)", path.name) for path in (self.folder / ROUNDS).glob("round-*") if path.is_dir()
        )
        found = {int(name[1]): Round(int(name[1]), self.folder / ROUNDS / name[0]) for name in named if name}
        if sheets_in(self.folder / ROUNDS):
            found.setdefault(1, self.round(1))
        return [found[number] for number in sorted(found)]

    def round(self, number: int) -> Round:
        return Round(number, self.folder / ROUNDS / f"round-{number:02}")

    def decisions(self) -> str:
        """All that the author has written down: in every round, and as locked in the index."""
        paths = (place / DECISIONS for place in (self.folder / ROUNDS, *(one.folder for one in self.rounds())))
        parts = [read_sheet(path).body for path in paths if path.exists()]
        locked = read_sheet(self.folder / INDEX).section("Locked decisions") if (self.folder / INDEX).exists() else ""
        return "\n\n".join(filter(None, [*parts, locked and f"Locked decisions:\n{locked}"]))

    def changed_since(self, earlier: Round) -> bool | None:
        """None if that round has no snapshot."""
        frozen = {file.relative_to(earlier.folder / SNAPSHOT): read_file(file) for file in earlier.snapshot()}
        return frozen != frozen_files(self.sources()) if frozen else None

    def freeze(self, new: Round, today: date) -> None:
        """Once only, and all or nothing: the snapshot appears in a single rename."""
        if not (new.folder / SNAPSHOT).exists():
            self._copy_into(new, today)
        for left_by_a_crash in new.folder.parent.glob(f".{SNAPSHOT}-*"):
            shutil.rmtree(left_by_a_crash, ignore_errors=True)

    def _copy_into(self, new: Round, today: date) -> None:
        partial = new.folder.parent / f".{SNAPSHOT}-{secrets.token_hex(4)}"
        modified = datetime.fromtimestamp(max(file.stat().st_mtime for file in self.sources()))
        mode = mode_of(*self.sources())
        try:
            make_folder(new.folder.parent, mode)
            for name, body in frozen_files(self.sources()).items():
                write_atomically(partial / SNAPSHOT / name, body, mode)
            facts = {"round": new.number, "date": today, "draft_modified": modified.isoformat(timespec="seconds")}
            write_atomically(partial / "_round.md", as_sheet(facts, f"# Round {new.number:02}"), mode)
            if not new.folder.exists():
                with suppress(OSError):  # another command got there first
                    partial.rename(new.folder)
            for part in ("_round.md", SNAPSHOT):
                if not (new.folder / part).exists():
                    patiently(functools.partial((partial / part).rename, new.folder / part))
        except FileNotFoundError:
            if not (new.folder / SNAPSHOT).exists():  # or else another command finished, and cleared this one away
                raise
        finally:
            shutil.rmtree(partial, ignore_errors=True)

    def refuse_spoilers(self) -> None:
        """Agents load these files by themselves, so a reader played by one would know the book's secrets."""
        inside = {file.parent for file in self.sources()}
        for path in (folder / name for folder in (*inside, self.folder, *self.folder.parents) for name in _AGENT_FILES):
            if path.is_file() and (found := _LABELLED.search(decode(read_file(path), str(path)))):
                raise InputError(
                    f"{path} {f'imports {found[3]}' if found[3] else f'has a section called {found[1] or found[2]}'}, "
                    "and an agent playing a reader would load it.\n"
                    f"Move that into {INDEX}, or use a model other than the relay."
                )


def _only_project_in(folder: Path) -> Path | None:
    """A story's own files lie beside its Scrivener project, and never in it."""
    projects = list(folder.glob("*.scriv")) if folder.is_dir() else []
    if len(projects) != 1 or (folder / "Chapters").is_dir():
        return None
    prose = (one for one in folder.iterdir() if one.suffix.lower() in READABLE and not one.name.startswith(("_", ".")))
    return (
        None
        if any(not (is_our_output(one) or has_our_comments(one)) for one in prose)
        else scrivener_project(projects[0])
    )


def stories_in(path: Path) -> list[Story]:
    """The story at `path`, or those in the folders inside it."""
    if not path.exists():
        raise InputError(f"There is no story at {path}. Check the path.")
    path = path.resolve()
    if project := scrivener_project(path) or _only_project_in(path):
        return [Story(project.parent, project)]
    if path.is_file():
        return [Story(path.parent) if path.name == INDEX else Story(path.parent, path)]
    if path.name.lower() == "chapters" and (path.parent / INDEX).exists():
        return [Story(path.parent)]

    def is_story(folder: Path) -> bool:
        return (folder / INDEX).is_file() or (folder / "Chapters").is_dir()

    inner = (
        []
        if is_story(path)
        else sorted(f for f in path.iterdir() if f.is_dir() and f.name[0] not in "._" and is_story(f))
    )
    return [Story(folder) for folder in inner or [path]]
