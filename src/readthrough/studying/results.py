"""What a session asked, and how the learner did."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import BaseModel

from ..runs.result import Result
from ..storage import Stored
from .sections import Quote, Section, Source

Goal = Literal["decide", "understand", "evaluate", "brief"]
Time = Literal["15min", "hour", "sittings"]
Familiarity = Literal["cold", "warm", "refresher"]
QuestionType = Literal["simply", "apply", "fails", "trade_off", "why_not", "compare", "push_back", "agree", "conflict"]
Help = Literal["ask", "hint", "explain", "show"]
Verdict = Literal["complete", "partial", "wrong", "unjudged"]

LEVELS = ("comprehension", "application", "analysis", "evaluation")
TYPES: dict[QuestionType, tuple[str, int]] = {
    "simply": ("put it simply", 0),
    "apply": ("apply it to your own case", 1),
    "fails": ("predict where it fails", 2),
    "trade_off": ("find the trade-off", 2),
    "why_not": ("why not the obvious way", 2),
    "compare": ("compare and pick", 3),
    "push_back": ("push back", 3),
    "agree": ("where the sources agree", 2),
    "conflict": ("where the sources conflict", 3),
}
"""Each type's name, and its place in LEVELS."""
ACROSS: tuple[QuestionType, ...] = ("agree", "conflict")


class StudyInputs(Stored):
    sources: list[Source]
    goal: Goal | None = None
    time: Time | None = None
    familiarity: Familiarity | None = None
    closed_book: bool = False
    language: str | None = None
    """The learner's, if they named one."""


class Intake(BaseModel):
    goal: Goal
    time: Time
    familiarity: Familiarity


class Question(BaseModel):
    type: QuestionType
    text: str
    section: Section
    rests_on: list[Quote]
    answer: str | None = None
    """A model answer. No grader is shown it."""
    form_of: str | None = None
    """The id of the question that this asks in a new form. The two have one schedule, and one card."""

    @property
    def id(self) -> str:
        return self.form_of or hashlib.sha256(f"{self.text}\n{self.section.text}".encode()).hexdigest()[:16]


class Right(BaseModel):
    quote: str
    """The learner's own words."""
    why: str


class Missing(BaseModel):
    quote: Quote
    why: str


class Grade(BaseModel):
    verdict: Verdict
    right: list[Right] = []
    missing: list[Missing] = []
    reread: Quote | None = None
    found: list[Quote] | None = None
    """Set where the learner is the judge: the key points that are laid beside their answer."""
    by_learner: bool = False

    @staticmethod
    def left_to_the_learner(question: Question) -> "Grade":
        return Grade(verdict="unjudged", found=question.rests_on)

    @property
    def stands(self) -> bool:
        """Whether a grader that can be trusted, or the learner, gave the verdict."""
        return self.verdict != "unjudged" and (self.found is None or self.by_learner)

    @property
    def quotes(self) -> list[Quote]:
        return [*(self.found or ()), *(one.quote for one in self.missing)]


class Attempt(BaseModel):
    question: Question
    answer: str
    grade: Grade
    at: datetime | None
    help: list[Help] = []
    """What the learner had been given by then."""

    @property
    def is_known(self) -> bool:
        return self.grade.stands and self.grade.verdict == "complete" and not self.help

    @property
    def mistakes(self) -> list[str]:
        return [one.why for one in self.grade.missing]


class Summary(BaseModel):
    section: str
    bullets: list[str]
    terms: dict[str, str]


class Notebook(Result):
    """A session so far. The thesis is in it only once the learner has summed up."""

    ROUGH_LACKS: ClassVar[tuple[str, ...]] = ("thesis",)

    title: str = ""
    intake: Intake | None = None
    plan: list[str] = []
    summaries: list[Summary] = []
    attempts: list[Attempt] = []
    own_summary: str | None = None
    thesis: str | None = None
    gaps: list[Missing] = []
    next_step: str | None = None
    phrases: dict[str, str] = {}
    """What code says, in the learner's language if that is not English."""

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={"phrases"})

    @property
    def latest(self) -> list[Attempt]:
        """Of each question."""
        return list({attempt.question.id: attempt for attempt in self.attempts}.values())

    @property
    def weak(self) -> list[Attempt]:
        return [attempt for attempt in self.latest if not attempt.is_known]


class DeckInputs(Stored):
    sources: list[Source]
    language: str | None = None
    file: Path | None = None
    kept: list[Question] = []
    """An earlier deck's cards for sections that have not changed."""


class Deck(Result):
    title: str
    cards: list[Question]
    file: str | None = None


@dataclass(frozen=True)
class Setting:
    """What any seat that helps or grades is given."""

    sources: Sequence[Source]
    language: str
    judge: int | None = None
    """Which of the run's models, from 1, if it has several."""


@dataclass(frozen=True)
class Grader:
    judge: int | None
    """Which of the run's models, from 1. None if the learner judges their own answers."""
