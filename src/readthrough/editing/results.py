"""What the editor proposed, and what became of each move."""

from typing import Literal

from pydantic import BaseModel

from ..runs.result import Result
from ..storage import Stored
from ..text.changes import Change
from ..text.document import Document, Span
from .alarms import Alarm
from .band import Band
from .rulings import NOT_CLEAN

Lever = Literal["abstraction", "anchoring", "cohesion", "rhythm", "structure", "glossing"]
WHOLE_PIECE_LEVERS: tuple[Lever, ...] = ("structure", "glossing")
Outcome = Literal["clean", "approved", "escalate", "declined", "drift", "blocked"]


class Move(BaseModel):
    number: int
    span: Span
    replacement: str
    location: str
    lever: Lever
    floor_check: str
    ceiling_check: str
    gain: str
    adds_text: bool = False
    predicted: Literal["clean", "escalate"]
    alarms: list[Alarm] = []
    outcome: Outcome | None = None
    """None until it has been through the gate. Only clean and approved moves are written."""
    reasons: list[str] = []
    easier: bool | None = None
    attempts: int = 1

    @property
    def change(self) -> Change:
        return Change(self.span, self.replacement)

    @property
    def accepted(self) -> bool:
        return self.outcome in ("clean", "approved")

    @property
    def choosable(self) -> bool:
        """Whether the gate lets the author have it."""
        return self.outcome in ("clean", "approved", "escalate", "declined")


class Diagnosis(BaseModel):
    lever: Lever
    why: str


class Aside(BaseModel):
    """A move that was considered and left, or a question for the author."""

    span: Span | None
    text: str


class Proposal(BaseModel):
    band: Band
    fragment: bool
    subject_difficulty: str | None = None
    levers: list[Diagnosis] = []
    moves: list[Move] = []
    left: list[Aside] = []
    questions: list[Aside] = []


class EditInputs(Stored):
    title: str
    document: Document
    digest: str | None
    """Of the file's bytes, so that a file which has changed since is never written to."""
    audience: str | None = None
    band: Band | None = None
    keep: list[str] = []
    style: Document | None = None
    """The user's own guide."""
    fragment: bool | None = None
    apply: bool = False
    asks_author: bool = False
    hold: bool = False
    """Gate the moves, and write none until the author has chosen among them."""
    proposal: Proposal | None = None


class Grades(BaseModel):
    before: float | None
    after: float | None
    easier: bool | None = None
    """None where the counts are withheld."""


class Lint(BaseModel):
    passed: bool
    output: str


class Edit(Result, Proposal):
    title: str
    document: Document
    audience: str | None
    keep: list[str]
    verdict: Literal["no edit", "proposed", "clean", "drift", "escalate"]
    unassessed: list[Lever]
    grades: Grades
    summary: str = ""
    held: bool = False
    """The moves have been through the gate, and wait for the author to choose."""
    written: str | None = None
    written_digest: str | None = None
    undone: bool = False
    lint: Lint | None = None

    @property
    def exit_code(self) -> int:
        return NOT_CLEAN if self.verdict in ("drift", "escalate") else 0
