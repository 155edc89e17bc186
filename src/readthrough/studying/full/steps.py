"""Each step of a session, by a model that can answer the full briefs."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...minds.brief import Mind
from ..results import Grade, Intake, Missing, Question
from ..sections import Section, Source
from ..steps import Map, Thesis
from .grading import gaps_in, grade
from .mapping import draw_map
from .teaching import FullTeacher


@dataclass
class FullSteps:
    mind: Mind
    lacks: tuple[str, ...] = ()
    preamble: str = ""
    _graders: int = 0

    async def draw_map(self, sections: list[Section], sources: Sequence[Source], intake: Intake) -> Map:
        return await draw_map(sections, sources, intake, self.mind)

    def teacher(self, sources: Sequence[Source], intake: Intake) -> FullTeacher:
        return FullTeacher(sources, intake, self.mind)

    async def grade(
        self, question: Question, answer: str, sources: Sequence[Source], judge: int | None
    ) -> Grade | None:
        self._graders += 1
        return await grade(question, answer, sources, self.mind, f"grader-{self._graders}", judge)

    async def gaps_in(self, summary: str, thesis: Thesis, language: str) -> list[Missing]:
        return await gaps_in(summary, thesis, language, self.mind)
