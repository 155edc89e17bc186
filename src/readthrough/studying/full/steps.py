"""Each step of a session, by a model that can answer the full briefs."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from ...minds.brief import Mind, Said
from ...minds.templates import write_brief
from ...runs.branches import unless_failed
from ..phrases import ENGLISH, Phrases, sound_ones
from ..results import Grade, Intake, Missing, Question, Setting
from ..sections import Section
from ..steps import Map, Thesis
from .grading import gaps_in, grade
from .helping import FullHelper
from .mapping import draw_map
from .teaching import FullTeacher


class Translated(BaseModel):
    name: str
    phrase: Said


class Translation(BaseModel):
    phrases: list[Translated]


@dataclass
class FullSteps:
    mind: Mind
    lacks: tuple[str, ...] = ()
    preamble: str = ""
    _graders: int = 0

    @cached_property
    def helper(self) -> FullHelper:
        return FullHelper(self.mind)

    async def phrases_in(self, language: str, judge: int | None) -> Phrases:
        if language == "en":
            return Phrases()
        brief = write_brief(
            __package__, "phrases", f"phrases-{language}", Translation, language=language, phrases=ENGLISH
        )
        given = await unless_failed(self.mind.ask(replace(brief, judge=judge)))
        return sound_ones({one.name: one.phrase for one in given.phrases} if given else {})

    async def draw_map(self, sections: list[Section], intake: Intake, setting: Setting) -> Map:
        return await draw_map(sections, intake, setting, self.mind)

    def teacher(self, intake: Intake, setting: Setting, *, for_cards: bool = False) -> FullTeacher:
        return FullTeacher(setting, intake, self.mind, for_cards)

    async def grade(self, question: Question, answer: str, setting: Setting) -> Grade | Literal["too_thin", "asks"]:
        self._graders += 1
        return await grade(question, answer, setting, self.mind, f"grader-{self._graders}")

    async def gaps_in(self, summary: str, thesis: Thesis, language: str) -> list[Missing]:
        return await gaps_in(summary, thesis, language, self.mind)
