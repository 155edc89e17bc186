"""Help for a learner who is stuck. Each request has a seat of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, Field

from ...minds.brief import A, MaybeSaid, Mind, Said
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...text.document import Span
from ..manners import gives_away, needs_no_thought, plainly
from ..results import TYPES, Question, Setting
from ..sections import Section, about, pick
from ..steps import Explanation, Hints, Reply
from .teaching import Asked, question_of

_IN_VIEW = 24_000
"""The characters of a long source that a reply is made from."""


class Point(BaseModel):
    says: Said = Field(description="In one to three sentences, to the learner.")
    sentences: list[int] = Field(description="The numbers of the one or two that it rests on.")


class Replied(BaseModel):
    points: list[Point] = Field(description="One, or up to three. None if the text does not say.")
    outside: MaybeSaid = Field(description="Usually null.")


class Hinted(BaseModel):
    idea: Said = Field(description="One or two sentences.")
    parallel: Said = Field(description="Under 70 words.")


class Explained(BaseModel):
    explanation: Said
    question: Asked


@dataclass
class FullHelper:
    mind: Mind
    _seats: int = 0

    async def _ask(
        self, name: str, answer: type[A], check: Callable[[A], None], section: Section, setting: Setting, **facts: Any
    ) -> A:
        self._seats += 1
        facts |= {"text": section.numbered(setting.sources), "language": setting.language}
        brief = write_brief(__package__, name, f"tutor-{self._seats}", answer, check, **facts)
        return await self.mind.ask(replace(brief, judge=setting.judge, can_be_passed=True))

    async def reply(
        self, asked: str, earlier: str | None, question: Question | None, here: Section | None, setting: Setting
    ) -> Reply:
        section = about(f"{asked} {earlier or ''}", setting.sources, here, _IN_VIEW)
        quotes = section.quotes(setting.sources)

        def check(given: Replied) -> None:
            if not all(any(pick(quotes, number) for number in point.sentences) for point in given.points):
                raise InvalidAnswer(f"each point rests on a sentence from 1 to {len(quotes)}; put any other in outside")

        given = await self._ask(
            "reply", Replied, check, section, setting, asked=asked, earlier=earlier, question=question
        )
        spans = [Span.of(asked), *_spans(section)]
        points = [
            (
                plainly(point.says, spans),
                [quote for n in dict.fromkeys(point.sentences) if (quote := pick(quotes, n))][:2],
            )
            for point in given.points[:3]
        ]
        return Reply(list(points), given.outside and plainly(given.outside, spans))

    async def hints(self, question: Question, setting: Setting) -> Hints:
        key_points = [*(quote.span.text for quote in question.rests_on), *filter(None, [question.answer])]

        def check(given: Hinted) -> None:
            for name, hint in given:
                if gives_away(hint, question.text, key_points):
                    raise InvalidAnswer(f"the {name} gives the answer away")

        section = question.section
        given = await self._ask("hints", Hinted, check, section, setting, question=question, key_points=key_points)
        return Hints(plainly(given.idea, _spans(section)), plainly(given.parallel, _spans(section)))

    async def explain(self, question: Question, mistakes: Sequence[str], setting: Setting) -> Explanation:
        def check(given: Explained) -> None:
            _check_is_new(given.question, question)

        given = await self._ask("explain", Explained, check, question.section, setting, **_of(question, mistakes))
        return Explanation(
            plainly(given.explanation, _spans(question.section)), _form(given.question, question, setting)
        )

    async def new_form(self, question: Question, mistakes: Sequence[str], setting: Setting) -> Question:
        def check(given: Asked) -> None:
            _check_is_new(given, question)

        given = await self._ask("new_form", Asked, check, question.section, setting, **_of(question, mistakes))
        return _form(given, question, setting)


def _spans(section: Section) -> list[Span]:
    return [part.span for part in section.parts]


def _of(question: Question, mistakes: Sequence[str]) -> dict[str, Any]:
    return {"question": question, "mistakes": mistakes, "types": {question.type: TYPES[question.type][0]}}


def _check_is_new(asked: Asked, question: Question) -> None:
    if asked.question == question.text or needs_no_thought(asked.question, question.section.text):
        raise InvalidAnswer("ask a new question, which is not pure recall and which searching would not answer")


def _form(asked: Asked, question: Question, setting: Setting) -> Question:
    return question_of(asked, question.section, setting.sources).model_copy(update={"form_of": question.id})
