"""The steps of a session, which a capable model and the built-in one take differently."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from pydantic import BaseModel

from ..minds.brief import Mind
from .lessons import Lesson
from .phrases import Phrases
from .results import Grade, Intake, Missing, Question, QuestionType, Setting
from .sections import Quote, Section


class Thesis(BaseModel):
    text: str
    points: list[tuple[str, Quote]]


@dataclass(frozen=True)
class Map:
    sections: list[Section]
    """Each with its line."""
    thesis: Thesis


@dataclass(frozen=True)
class Reply:
    """To a learner's own question."""

    points: list[tuple[str | None, list[Quote]]]
    """Each with what it rests on. It has no words where the passage was only found."""
    outside: str | None = None


@dataclass(frozen=True)
class Hints:
    idea: str
    parallel: str


@dataclass(frozen=True)
class Explanation:
    text: str
    question: Question


class Teacher(Protocol):
    async def teach(self, section: Section) -> Lesson: ...

    async def another(self, lesson: Lesson, kind: QuestionType, stricter_than: Question | None = None) -> Question: ...


class Helper(Protocol):
    """Where it gives None, all that it can do is to find the passage."""

    async def reply(
        self, asked: str, earlier: str | None, question: Question | None, here: Section | None, setting: Setting
    ) -> Reply:
        """`earlier` is the learner's last question, `question` the one that is open, and `here` its section."""

    async def hints(self, question: Question, setting: Setting) -> Hints | None: ...

    async def explain(self, question: Question, mistakes: Sequence[str], setting: Setting) -> Explanation | None: ...

    async def new_form(self, question: Question, mistakes: Sequence[str], setting: Setting) -> Question | None: ...


class Steps(Protocol):
    mind: Mind
    lacks: tuple[str, ...]
    preamble: str
    """What the learner should know of this coach before they start."""

    @property
    def helper(self) -> Helper: ...

    async def phrases_in(self, language: str, judge: int | None) -> Phrases: ...

    async def draw_map(self, sections: list[Section], intake: Intake, setting: Setting) -> Map: ...

    def teacher(self, intake: Intake, setting: Setting, *, for_cards: bool = False) -> Teacher: ...

    async def grade(self, question: Question, answer: str, setting: Setting) -> Grade | Literal["too_thin", "asks"]: ...

    async def gaps_in(self, summary: str, thesis: Thesis, language: str) -> list[Missing] | None:
        """None if the learner must look for them."""
