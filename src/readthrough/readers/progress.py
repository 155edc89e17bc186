"""What a job tells of itself as it goes."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..runs.result import Result
from .notes import Note


@dataclass(frozen=True)
class Progress:
    """How far one reader has come."""

    seat: str
    name: str
    initial: str
    role: str
    notes: Sequence[Note]
    passages: int
    outcome: str | None
    """None while they are still reading."""

    @property
    def state(self) -> str:
        return self.outcome or f"{len(self.notes)} of {self.passages}"


class Watcher:
    """This one takes no notice."""

    def advance(self, task: str, done: int, total: int) -> None:
        """Progress in a long task, such as a download."""

    def watch(self, progress: Progress) -> None:
        """A reader has started, or has made another note."""

    def so_far(self, result: Result) -> None:
        """What a conversation has come to, as it waits for the user."""
