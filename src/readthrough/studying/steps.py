"""The steps of a session, which a capable model and the built-in one take differently."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from pydantic import BaseModel

from ..minds.brief import Mind
from .lessons import Lesson
from .results import Grade, Intake, Missing, Question, QuestionType
from .sections import Quote, Section, Source


class Thesis(BaseModel):
    text: str
    points: list[tuple[str, Quote]]


@dataclass(frozen=True)
class Map:
    sections: list[Section]
    """Each with its line."""
    thesis: Thesis


class Teacher(Protocol):
    async def teach(self, section: Section) -> Lesson: ...

    async def another(self, lesson: Lesson, kind: QuestionType, stricter_than: Question | None = None) -> Question: ...


class Steps(Protocol):
    mind: Mind
    lacks: tuple[str, ...]
    preamble: str
    """What the learner should know of this coach before they start."""

    async def draw_map(self, sections: list[Section], sources: Sequence[Source], intake: Intake) -> Map: ...

    def teacher(self, sources: Sequence[Source], intake: Intake) -> Teacher: ...

    async def grade(
        self, question: Question, answer: str, sources: Sequence[Source], judge: int | None
    ) -> Grade | None:
        """None for an answer that is too thin to grade."""

    async def gaps_in(self, summary: str, thesis: Thesis, language: str) -> list[Missing] | None:
        """None if the learner must look for them."""
