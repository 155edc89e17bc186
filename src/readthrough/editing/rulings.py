"""What is put to the judges of meaning, and what they make of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from .alarms import Alarm

Verdict = Literal["clean", "drift", "escalate"]
JUDGES = 3
NOT_CLEAN = 4


@dataclass(frozen=True)
class Pair:
    old: str
    new: str
    before: str = ""
    after: str = ""
    """The unchanged text on each side, for context."""
    alarms: Sequence[Alarm] = ()
    """Those that the judges must answer. The pair is clean only if all of them do."""


class Objection(BaseModel):
    judge: str
    quote: str | None
    why: str
    at: int | None = None
    """Where the change lies in the pair's old text."""

    def __str__(self) -> str:
        return f"{self.judge.capitalize()}{f', at “{self.quote}”' if self.quote else ''}: {self.why}"


class Ruling(BaseModel):
    verdict: Verdict
    objections: list[Objection] = []


def worst(verdicts: Sequence[Verdict]) -> Verdict:
    if "drift" in verdicts:
        return "drift"
    return "escalate" if "escalate" in verdicts else "clean"
