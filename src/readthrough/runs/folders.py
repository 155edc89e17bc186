"""A run's folder, and how runs are found again.

Runs live in `.readthrough/` beside the draft. The user's own data folder keeps a bookmark for each, which
also holds the model's address: a folder that came from someone else must not be able to redirect text or keys,
or name a command to run.

A relay run is held in the data folder until it ends, so that the agents who take part don't come upon its text.
"""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from ..errors import InputError
from ..locks import file_lock
from ..minds.choice import Choice, ModelInfo
from ..storage import Stored, as_json, home, is_writable, make_folder, read_record, write_atomically
from .private import can_write_in, lasting_place, private_places
from .remedies import LIST_RUNS

STORE = ".readthrough"


class Relay(BaseModel):
    """How a run through the user's own agent is conducted. None leaves a setting as it was."""

    answered_by: str | None = None
    solo: bool | None = None
    pace: float | None = None
    """Seconds a word."""


class RunRecord(Stored):
    job: str
    title: str
    source: str | None
    """The draft's path, relative to the folder that holds the store if it lies there."""
    address: str | None = None
    """For a draft on the web."""
    started: datetime
    fingerprint: str
    """The same for the same command on the same text."""
    command: str | None = None
    """For a job whose own files change what it is given: the same for the same command, even after those."""
    model: ModelInfo
    state: Literal["unfinished", "incomplete", "finished", "abandoned"] = "unfinished"
    """An incomplete run has a result, but some seats failed. An abandoned one cannot be finished."""
    relay: Relay = Relay()
    held_for: Path | None = None
    """The store to which a held run moves when it ends."""

    @property
    def doing(self) -> str:
        """Its job, as a user knows it."""
        return {"ask_panel": "ask", "converge": "look back"}.get(self.job, self.job)


class Bookmark(Stored):
    folder: Path
    started_in: Path
    choice: Choice
    judges: list[Choice] = []
    lint: str | None = None
    max_cost: float | None = None
    """The limit that was last named for this run."""
    agreed: bool = False
    """Whether the user has agreed to what it may cost."""


@dataclass
class Run:
    folder: Path
    record: RunRecord
    bookmark: Bookmark | None = None

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def store(self) -> Path:
        return self.record.held_for if self.record.held_for and self.held else self.folder.parent.parent

    @property
    def held(self) -> bool:
        return self.folder.parent.parent in private_places()

    @property
    def open(self) -> bool:
        return self.unfinished or self.record.state == "incomplete"

    @property
    def unfinished(self) -> bool:
        return self.record.state == "unfinished" or self.ending.exists()

    @property
    def ending(self) -> Path:
        """Holds the result from the last answer until all its files are written, so that a crash costs no call."""
        return self.folder / "ending.json"

    @property
    def has_result(self) -> bool:
        return self.record.state in ("finished", "incomplete")

    @property
    def source(self) -> Path | None:
        return self.store.parent / self.record.source if self.record.source else None

    @property
    def choice(self) -> Choice | None:
        """The model as this user last chose it for this run."""
        return self.bookmark.choice if self.bookmark else None

    @property
    def near(self) -> bool:
        """Whether it was started from the working folder, or its draft lies under it, or that is in its story."""
        here = Path.cwd()
        if self.record.job == "beta" and here.is_relative_to(self.store.parent):
            return True
        return self.store.is_relative_to(here) or bool(self.bookmark and self.bookmark.started_in == here)

    def as_data(self) -> dict[str, Any]:
        place = {
            "run": self.id,
            "folder": None if self.held else str(self.folder),
            "source": self.source and str(self.source),
        }
        return place | self.record.model_dump(mode="json", include={"job", "title", "started", "state", "model"})

    def save(self) -> None:
        write_atomically(self.folder / "run.json", as_json(self.record))

    def abandon(self) -> None:
        if not self.has_result:
            self.record.state = "abandoned"
            self.save()
        self.ending.unlink(missing_ok=True)

    def delete(self) -> None:
        """Its record goes first, since that is what makes it a run."""
        (self.folder / "run.json").unlink(missing_ok=True)
        shutil.rmtree(self.folder)
        if self.bookmark:
            (_bookmarks() / f"{self.id}.json").unlink(missing_ok=True)

    def as_it_is_now(self) -> "Run":
        """Another command may have finished it, and so moved it, since it was found."""
        released = self.store / "runs" / self.id
        folder = released if self.held and (released / "run.json").exists() else self.folder
        return Run(folder, read_record(folder / "run.json", RunRecord), self.bookmark)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Keep other commands from changing its result."""
        with file_lock(self.folder / "commit.lock"):
            yield

    def release(self) -> None:
        """Move a held run to its store. It is whole in one place or the other at every moment."""
        if self.held:
            folder = ensure_store(self.store) / "runs" / self.id
            make_folder(folder.parent)
            shutil.copytree(
                self.folder, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("run.json", "*.lock")
            )
            self.folder = folder
            self.record.held_for = None
            self.save()
        if self.record.model.relayed:
            self.remember(self.choice or Choice(spec=self.record.model.spec))
            for held in (place / "runs" / self.id for place in private_places()):
                if held.is_dir():
                    (held / "run.json").unlink(missing_ok=True)
                    shutil.rmtree(held, ignore_errors=True)

    def remember(self, choice: Choice, **more: Any) -> None:
        self.bookmark = self.bookmark or Bookmark(folder=self.folder, started_in=Path.cwd(), choice=choice)
        self.bookmark = self.bookmark.model_copy(update={"folder": self.folder, "choice": choice, **more})
        # Without a writable home the run is still found from its own folder.
        with suppress(OSError):
            write_atomically(_bookmarks() / f"{self.id}.json", as_json(self.bookmark))


def store_for(draft: Path | None) -> Path:
    """`.readthrough/` beside the draft; if that folder is read-only, in the working folder, or else at home."""
    for folder in filter(None, (draft and draft.parent, Path.cwd())):
        nearest = folder / STORE if (folder / STORE).is_dir() else folder
        if is_writable(nearest):
            return folder / STORE
    return home("data") / STORE


def ensure_store(store: Path) -> Path:
    if not (store / ".gitignore").exists():
        write_atomically(store / ".gitignore", "# This folder holds copies of drafts.\n*\n")
    return store


def create_run(store: Path, record: RunRecord, inputs: Stored, choice: Choice, **remembered: Any) -> Run:
    """Its record is written last, since that is what makes it a run."""
    if record.model.relayed and can_write_in(lasting_place()):
        record.held_for = store
    kept_in = lasting_place() if record.held_for else ensure_store(store)
    names = (f"{record.started:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}" for _ in count())
    # Many runs may start within one second.
    name = next(
        one for one in names if not ((kept_in / "runs" / one).exists() or (_bookmarks() / f"{one}.json").exists())
    )
    run = Run(kept_in / "runs" / name, record)
    write_atomically(run.folder / "inputs.json", inputs.model_dump_json())
    run.remember(choice, **remembered)
    run.save()
    return run


def known_runs(*stores: Path) -> list[Run]:
    """The bookmarked runs and those in `stores` and the working folder, newest first."""
    bookmarks: dict[Path, Bookmark] = {}
    for path in _bookmarks().glob("*.json"):
        with suppress(InputError, OSError):
            bookmark = read_record(path, Bookmark)
            bookmarks[bookmark.folder] = bookmark
    found = {
        path.parent
        for store in (*stores, Path.cwd() / STORE, *_held_for_this_home())
        for path in store.glob("runs/*/run.json")
    }
    runs: dict[Path, Run] = {}
    for folder in found | set(bookmarks):
        # One deleted or damaged run must not hide the others. Naming it shows its error.
        with suppress(InputError, OSError):
            run = Run(folder, read_record(folder / "run.json", RunRecord), bookmarks.get(folder))
            if run.held:
                run = run.as_it_is_now()
            if run.bookmark or run.folder not in runs:
                runs[run.folder] = run
    return sorted(runs.values(), key=lambda run: run.record.started, reverse=True)


def _held_for_this_home() -> list[Path]:
    """Every home shares the temporary folder, so one that is named knows its runs there by their bookmarks alone."""
    return [lasting_place()] if os.environ.get("READTHROUGH_HOME") else private_places()


def find_run(name: str) -> Run:
    """The run with this id, or this start or end of one, or in this folder."""
    folder = Path(name).resolve()
    runs = known_runs()
    matches = [run for run in runs if run.folder == folder or run.id == name]
    matches = matches or [run for run in runs if name and (run.id.startswith(name) or run.id.endswith(name))]
    if len({run.id for run in matches}) > 1:
        raise InputError(f"Several runs match {name!r}. Give more of the id.", LIST_RUNS)
    if matches:
        # A copied folder has the same ids; the copy at hand is the one meant.
        return min(matches, key=lambda run: run.store.parent != Path.cwd())
    for candidate in (folder, Path.cwd() / STORE / "runs" / name):
        if (candidate / "run.json").is_file():
            return Run(candidate, read_record(candidate / "run.json", RunRecord))
    raise InputError(f"There is no run {name!r}.", LIST_RUNS)


def _bookmarks() -> Path:
    return home("data") / "runs"
