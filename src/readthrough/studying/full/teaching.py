"""A section's summary and its questions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from ...minds.brief import ASK_FOR_ALL, MaybeSaid, Mind, Said
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ..lessons import Lesson, most_bullets, preferred
from ..manners import needs_no_thought, plainly
from ..results import TYPES, Intake, Question, QuestionType, Setting, Summary
from ..sections import Section, Source, pick


class Asked(BaseModel):
    model_config = ASK_FOR_ALL

    type: QuestionType
    question: Said = Field(description="One question, short enough to hold in the head.")
    rests_on: list[int] = Field(description="The numbers of the one to three sentences that a good answer draws on.")
    answer: MaybeSaid = Field(None, description="A model answer, in one to three plain sentences.")


class Term(BaseModel):
    term: Said
    meaning: Said = Field(description="In one plain clause.")


class Taught(BaseModel):
    bullets: list[Said]
    terms: list[Term] = Field(description="Jargon that this learner needs and may not know. Often none.")
    dense: bool
    new_ideas: int = Field(description="How many new ideas the section brings.")
    suitable: list[QuestionType] = Field(description="Every type of question that suits this section.")
    questions: list[Asked] = Field(description="Three, each of a different type; two if only two types suit.")


@dataclass
class FullTeacher:
    setting: Setting
    intake: Intake
    mind: Mind
    for_cards: bool = False
    defined: set[str] = field(default_factory=set)
    _seats: int = 0

    def _facts(self, section: Section, kinds: Sequence[QuestionType]) -> dict[str, object]:
        self._seats += 1
        named = {kind: TYPES[kind][0] for kind in kinds}
        return {
            "text": section.numbered(self.setting.sources),
            "intake": self.intake,
            "types": named,
            "language": self.setting.language,
            "for_cards": self.for_cards,
        }

    def _check(self, asked: Sequence[Asked], section: Section, allowed: Sequence[QuestionType]) -> None:
        kinds = [one.type for one in asked]
        if len(set(kinds)) < len(kinds) or not set(kinds) <= set(allowed):
            raise InvalidAnswer(f"each question needs a different type, from: {', '.join(allowed)}")
        for one in asked:
            if needs_no_thought(one.question, section.text):
                raise InvalidAnswer(f"“{one.question}” is pure recall, or can be answered by searching for a phrase")

    async def teach(self, section: Section) -> Lesson:
        kinds = preferred(self.intake, section)
        spans = [part.span for part in section.parts]

        def thoughtful(given: Taught) -> list[Asked]:
            return [one for one in given.questions if not needs_no_thought(one.question, section.text)]

        def check(given: Taught) -> None:
            if len(given.questions) < 2 or not given.bullets:
                raise InvalidAnswer("give at least one bullet, and two questions or three")
            self._check(thoughtful(given) if len(thoughtful(given)) > 1 else given.questions, section, kinds)

        facts = self._facts(section, kinds) | {"bullets": most_bullets(self.intake), "defined": sorted(self.defined)}
        given = await self.mind.ask(write_brief(__package__, "teach", f"coach-{self._seats}", Taught, check, **facts))
        new = [
            t
            for t in given.terms
            if t.term.casefold() not in self.defined and t.term.casefold() in section.text.casefold()
        ]
        self.defined |= {term.term.casefold() for term in new}
        bullets = [plainly(bullet, spans) for bullet in given.bullets[: most_bullets(self.intake)]]
        summary = Summary(
            section=section.title, bullets=bullets, terms={term.term: plainly(term.meaning, spans) for term in new}
        )
        count = 3 if given.dense or given.new_ideas >= 3 else 2
        suitable = [kind for kind in kinds if kind in given.suitable or kind in (one.type for one in given.questions)]
        return Lesson(
            section,
            summary,
            [question_of(one, section, self.setting.sources) for one in thoughtful(given)[:count]],
            suitable,
        )

    async def another(self, lesson: Lesson, kind: QuestionType, stricter_than: Question | None = None) -> Question:
        def check(given: Asked) -> None:
            self._check([given], lesson.section, [kind])

        facts = self._facts(lesson.section, [kind]) | {"stricter_than": stricter_than}
        brief = write_brief(__package__, "another", f"coach-{self._seats}", Asked, check, **facts)
        return question_of(await self.mind.ask(brief), lesson.section, self.setting.sources)


def question_of(asked: Asked, section: Section, sources: Sequence[Source]) -> Question:
    quotes = section.quotes(sources)
    spans = [part.span for part in section.parts]
    rests_on = [quote for number in asked.rests_on[:3] if (quote := pick(quotes, number))]
    return Question(
        type=asked.type,
        text=plainly(asked.question, spans),
        section=section,
        rests_on=rests_on or [section.key or quotes[0]],
        answer=asked.answer and plainly(asked.answer, spans),
    )
