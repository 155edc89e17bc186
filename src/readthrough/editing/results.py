"""What the editor proposed, and what became of each move."""

from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from ..findings.finding import Finding
from ..runs.result import Result
from ..storage import Stored
from ..text.changes import Change
from ..text.diff import marked_up
from ..text.document import Document, Span
from ..text.sections import Section, only
from .alarms import Alarm
from .band import Band
from .rulings import NOT_CLEAN

Lever = Literal["abstraction", "anchoring", "cohesion", "rhythm", "structure", "glossing"]
WHOLE_PIECE_LEVERS: tuple[Lever, ...] = ("structure", "glossing")
MoveKind = Lever | Literal["slip", "style"]
Shape = Literal["split", "join", "move", "heading", "list"]
Outcome = Literal["clean", "approved", "escalate", "declined", "drift", "blocked"]


class Move(BaseModel):
    number: int
    span: Span
    replacement: str
    location: str
    lever: MoveKind
    shape: Shape | None = None
    """For a change of structure, which always goes to the author."""
    does: str | None = None
    """In a sentence, where a diff would show nothing."""
    to: int | None = None
    finding: str | None = None
    """The id of the reading's finding that it answers."""
    answers: str | None = None
    """That finding, in a sentence."""
    rule: str | None = None
    """The house style's own words, for a move that is made for them."""
    floor_check: str
    ceiling_check: str
    gain: str
    adds_text: bool = False
    predicted: Literal["clean", "escalate"]
    alarms: list[Alarm] = []
    outcome: Outcome | None = None
    """None until the gate or the author has ruled on it. Only clean and approved moves are written."""
    gated: Outcome | None = None
    """What the gate said, if the author has since said otherwise."""
    reasons: list[str] = []
    easier: bool | None = None
    attempts: int = 1

    @property
    def change(self) -> Change:
        return Change(self.span, self.replacement, self.to)

    @property
    def accepted(self) -> bool:
        return self.outcome in ("clean", "approved")

    @property
    def choosable(self) -> bool:
        """The author can overrule anything but every judge's finding that the meaning has changed."""
        return self.ruled != "drift"

    @property
    def ruled(self) -> Outcome | None:
        """The gate's word alone. The first release stored no `gated`, and put only doubtful moves to the author."""
        if self.outcome not in ("approved", "declined"):
            return self.outcome
        return self.gated or ("escalate" if self.reasons else None)

    def as_chosen(self, *, accepted: bool) -> "Move":
        outcome = "clean" if self.ruled == "clean" else "approved"
        return self.model_copy(update={"outcome": outcome if accepted else "declined", "gated": self.ruled})

    @property
    def shown(self) -> str:
        if self.shape == "list":
            return "As a list: " + self.replacement.strip().replace("\n\n", "\n  ")
        return self.does or marked_up(self.span.text, self.replacement)

    @property
    def grounds(self) -> list[str]:
        """What it is made for, beyond ease."""
        answers = [f"It answers finding {self.finding}: {self.answers}"] if self.finding else []
        return answers + ([f"Your style guide says: “{self.rule}”"] if self.rule else [])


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
    section: Section | None = None
    findings: list[Finding] = []
    """Where the draft's readers had trouble, with their places in this text."""
    fragment: bool | None = None
    apply: bool = False
    asks_author: bool = False
    hold: bool = False
    """Gate the moves, and write none until the author has chosen among them."""
    proposal: Proposal | None = None
    declined: list[str] = []
    """The words that the author has refused to have changed, in earlier edits."""
    outdated: list[str] = []
    """The comments in which the last edit put its suggestions to the author."""

    @cached_property
    def part(self) -> Document:
        """What is edited."""
        return only(self.document, self.section) if self.section else self.document

    @cached_property
    def vocabulary(self) -> str:
        """Every word that a move may use without bringing it in."""
        return "\n\n".join([self.document.text, *self.keep, self.style.text if self.style else ""])

    @property
    def asks_nothing(self) -> bool:
        """Whether the moves are all ruled on, so that only the author is left to ask."""
        return self.proposal is not None and all(move.outcome for move in self.proposal.moves)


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
    section: Section | None = None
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
