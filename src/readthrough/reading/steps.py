"""The steps of a reading and its follow-ups, which a capable model and the built-in one take differently."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pydantic import BaseModel, Field

from ..findings.finding import Finding
from ..findings.following import Versions
from ..findings.gathering import Thing
from ..minds.brief import MaybeSaid, Mind
from ..readers.people import Person
from ..readers.progress import Watcher
from ..text.changes import Change
from ..text.document import Document, Span
from .audience import Audience
from .casting import Call
from .criteria import Check, Criterion
from .follow_ups import Comparison, Exchange
from .inputs import CompareInputs
from .results import Gist, Landing, Opinion, Portrait, Pull, Reader, Reading, Recall, Skim
from .sitting import Sitting


@dataclass(frozen=True)
class Cast:
    audience: Audience
    readers: list[Reader]
    nobody_cares: str | None = None


@dataclass(frozen=True)
class Forecast:
    pulls: list[Pull] = field(default_factory=list)
    memorable: list[Pull] = field(default_factory=list)


@dataclass(frozen=True)
class Remembered:
    recalls: dict[str, Recall | None] = field(default_factory=dict)
    """By each reader's name."""
    gist: Gist | None = None
    landing: Landing | None = None


@dataclass(frozen=True)
class Overview:
    """From the one seat that reads everything."""

    questions: list[str] = field(default_factory=list)
    opinions: list[Opinion] = field(default_factory=list)
    better_audience: str | None = None
    portrait: Portrait | None = None
    admissions: list[Span] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)


@dataclass(frozen=True)
class Worded:
    """The parts of the letter that a model worded, and that passed the checks."""

    took_it_for: str | None = None
    findings: dict[str, str] = field(default_factory=dict)
    """By each one's id."""
    stayed: str | None = None


class Heard(BaseModel):
    concrete: bool = Field(description="Whether this answer tells of a particular event or instance.")
    new_event: bool = Field(description="Whether that event is one that no earlier answer told.")
    follow_up: MaybeSaid = Field(description="The one short question that you would ask next about it, or null.")


class Steps(Protocol):
    mind: Mind
    counts: bool
    """Whether its notes are counts made by code, and not a reader's words."""
    lacks: tuple[str, ...]

    def would_describe(self, person: Person) -> bool:
        """Whether casting would describe someone who is already cast anew."""

    async def cast(self, sitting: Sitting, call: Call) -> Cast: ...

    async def criteria_in(self, document: Document) -> list[Criterion]: ...

    async def check_criteria(self, sitting: Sitting) -> dict[int, Check]:
        """By each one's number."""

    async def sum_up(self, sitting: Sitting, draft: Document, end: int) -> str | None:
        """What a reader would have in mind of the draft up to `end`."""

    async def trace(self, sitting: Sitting, versions: Versions, findings: Sequence[Finding]) -> list[Finding]:
        """Those of these that a change elsewhere brought about."""

    async def skim(self, sitting: Sitting, audience: str | None) -> Skim: ...

    async def read(self, sitting: Sitting, reader: Reader, watcher: Watcher) -> Reader: ...

    async def glance(self, sitting: Sitting, reader: Reader) -> Reader: ...

    async def look_up(self, sitting: Sitting, reader: Reader, task: str | None) -> Reader: ...

    async def forecast(self, sitting: Sitting, start: int) -> Forecast:
        """For the text from `start` on."""

    async def recall(self, sitting: Sitting, readers: Sequence[Reader], gist: str | None) -> Remembered: ...

    async def read_whole(self, sitting: Sitting, reading: Reading) -> Overview: ...

    async def word(self, sitting: Sitting, reading: Reading) -> Worded: ...

    def caveats(self, reading: Reading) -> list[str]: ...

    async def answer(self, sitting: Sitting, who: Reader | Skim, question: str) -> str: ...

    async def compare(self, inputs: CompareInputs) -> Comparison: ...

    async def hear(self, document: Document, before: list[Exchange], question: str, answer: str) -> Heard | None:
        """None if code must judge the author's answer."""

    async def place(self, document: Document, exchanges: list[Exchange]) -> list[Change] | None:
        """None if code must place the author's words."""
