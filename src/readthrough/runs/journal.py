"""Every answer, retry and failure of a run, a JSON line each, flushed before anything relies on it."""

import os
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from ..locks import file_lock
from ..minds.brief import A, Brief
from ..minds.usage import Usage
from ..storage import PRIVATE, Stored


class Entry(Stored):
    kind: Literal["answer", "retry", "unusable", "failure", "reopened", "shown", "closed"]
    seat: str = ""
    turn: int = 0
    brief: str = ""
    """The brief's hash."""
    answer: dict[str, Any] | None = None
    reason: str | None = None
    usage: Usage | None = None
    from_user: bool = False
    by: str | None = None
    """The model that a relay agent says it is."""
    at: float | None = None
    """When a relay agent was first shown this turn."""


class Journal:
    def __init__(self, path: Path | None) -> None:
        """Without a path, it is kept in memory alone."""
        self._path = path
        self._read_to = 0
        self._answers: dict[tuple[str, int], Entry] = {}
        self._before_reopening: set[tuple[str, int]] = set()
        self._unusable: dict[tuple[str, int], Entry] = {}
        self.failures: dict[tuple[str, int], str] = {}
        self.passed_over: dict[tuple[str, int], str] = {}
        """Failures that the user has since answered past. Mending one would put their answers on other questions."""
        self.usage = Usage()
        self.shown: dict[tuple[str, int], float] = {}
        self.closed: set[str] = set()
        self.answerers: dict[str, None] = {}
        self.last_said: str | None = None
        """The user's latest answer."""
        self._catch_up()

    def answer(self, seat: str, turn: int) -> Entry | None:
        return self._answers.get((seat, turn))

    @property
    def open_failure(self) -> str | None:
        """Why the latest turn to fail did, of those that going on would try again."""
        waiting = (turn for turn in reversed(self.failures) if not (turn in self._answers or turn in self.passed_over))
        return next((self.failures[turn] for turn in waiting), None)

    @property
    def has_a_models_answer(self) -> bool:
        return not all(entry.from_user for entry in self._answers.values())

    def predates_reopening(self, seat: str, turn: int) -> bool:
        """Whether this answer was given before failed seats got another try."""
        return (seat, turn) in self._before_reopening

    def record(self, brief: Brief[A], turn: int, answer: A, usage: Usage | None = None, by: str | None = None) -> Entry:
        """Journal an answer, in place of any that this process found it could not use."""
        given = answer.model_dump(mode="json")
        entry = Entry(kind="answer", seat=brief.seat, turn=turn, brief=brief.digest, answer=given, usage=usage, by=by)
        entry.from_user = brief.prompt is not None
        return self.append(entry, replacing=self._unusable.pop((brief.seat, turn), None))

    def set_aside(self, entry: Entry) -> None:
        self._unusable[entry.seat, entry.turn] = entry

    def reopen(self) -> None:
        """Mark that seats which failed are getting another try."""
        if self.failures and not self.passed_over:
            self.append(Entry(kind="reopened"))

    def append(self, entry: Entry, *, replacing: Entry | None = None) -> Entry:
        """Add `entry` and return it, unless another process answered that turn first: then its answer stands."""
        if self._path is None:
            self._take(entry)
            return entry
        with file_lock(self._path.with_suffix(".lock")):
            self._catch_up()
            standing = self.answer(entry.seat, entry.turn)
            if entry.kind == "answer" and standing is not None and standing is not replacing:
                return standing
            with open(self._path, "a+b", opener=lambda name, flags: os.open(name, flags, PRIVATE)) as file:
                # A crash may have left half a line, which must not swallow this one.
                file.seek(max(0, file.tell() - 1))
                torn = b"" if file.read(1) in (b"", b"\n") else b"\n"
                file.write(torn + entry.model_dump_json().encode() + b"\n")
                file.flush()
                os.fsync(file.fileno())
            self._catch_up()
        return entry

    def _catch_up(self) -> None:
        if self._path is None or not self._path.exists():
            return
        with self._path.open("rb") as file:
            file.seek(self._read_to)
            for line in file:
                try:
                    self._take(Entry.model_validate_json(line))
                except ValidationError:
                    if not line.endswith(b"\n"):
                        return
                self._read_to += len(line)

    def _take(self, entry: Entry) -> None:
        if entry.usage:
            self.usage += entry.usage
        if entry.kind == "answer":
            self._answers[entry.seat, entry.turn] = entry
            self._before_reopening.discard((entry.seat, entry.turn))
            if entry.from_user:
                self.passed_over |= self.failures
                self.last_said = (entry.answer or {}).get("text")
            if entry.by:
                self.answerers[entry.by] = None
        elif entry.kind == "shown" and entry.at:
            self.shown.setdefault((entry.seat, entry.turn), entry.at)
        elif entry.kind == "closed":
            self.closed.add(entry.seat)
        elif entry.kind == "failure":
            self.failures[entry.seat, entry.turn] = entry.reason or ""
        elif entry.kind == "reopened":
            self._before_reopening = set(self._answers)
            self.failures = {}
            self.passed_over = {}
