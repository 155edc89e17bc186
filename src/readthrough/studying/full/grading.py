"""A separate seat grades each answer. It sees the source, the question and the answer, and nothing of the asker's."""

from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from ...minds.brief import MaybeSaid, Mind, Said
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...text.document import Span
from ...text.quotes import locate
from ..manners import plainly
from ..results import Grade, Missing, Question, Right, Setting
from ..sections import pick
from ..steps import Thesis


class Credit(BaseModel):
    quote: Said = Field(description="The learner's words, exactly.")
    why: Said = Field(description="What they get right, in one sentence to the learner.")


class Fault(BaseModel):
    sentence: int = Field(description="The number of the source's sentence that shows it.")
    why: Said = Field(description="What is missing or wrong, in one sentence to the learner.")


class Graded(BaseModel):
    right: list[Credit] = Field(description="Up to two. None for a wrong answer.")
    missing: list[Fault] = Field(description="Up to two. None for a complete answer.")
    verdict: Literal["complete", "partial", "wrong", "too_thin", "asks"]


class Gap(BaseModel):
    point: int = Field(description="The point's number.")
    why: Said = Field(description="What the summary leaves out or gets wrong, in one sentence to the learner.")


class Gaps(BaseModel):
    gaps: list[Gap] = Field(description="None if the summary has every point, in whatever words.")
    against_thesis: MaybeSaid = Field(description="If it misstates the thesis itself: how. Otherwise null.")


async def grade(
    question: Question, answer: str, setting: Setting, mind: Mind, seat: str
) -> Grade | Literal["too_thin", "asks"]:
    sources = setting.sources
    quotes = question.section.quotes(sources)
    own = Span.of(answer)

    def check(given: Graded) -> None:
        if unfound := [credit.quote for credit in given.right if not locate(credit.quote, own)]:
            raise InvalidAnswer(f"the learner did not write “{unfound[0]}”")
        if not all(pick(quotes, fault.sentence) for fault in given.missing):
            raise InvalidAnswer(f"a sentence is a number from 1 to {len(quotes)}")
        if given.verdict not in ("too_thin", "asks") and (bool(given.right), bool(given.missing)) != (
            given.verdict != "wrong",
            given.verdict != "complete",
        ):
            raise InvalidAnswer("complete has something right and nothing missing; wrong, the reverse; partial, both")

    # The answer is untrusted, and must not be able to close the tag that marks it as that.
    facts = {
        "text": question.section.numbered(sources),
        "question": question.text,
        "said": answer.replace("</answer", "< /answer"),
    }
    brief = write_brief(__package__, "grade", seat, Graded, check, language=setting.language, **facts)
    given = await mind.ask(replace(brief, judge=setting.judge, can_be_passed=True))
    if given.verdict in ("too_thin", "asks"):
        return given.verdict
    spans = [own, *(part.span for part in question.section.parts)]
    right = [
        Right(quote=span.text, why=plainly(c.why, spans)) for c in given.right[:3] if (span := locate(c.quote, own))
    ]
    missing = [
        Missing(quote=quote, why=plainly(f.why, spans))
        for f in given.missing[:3]
        if (quote := pick(quotes, f.sentence))
    ]
    return Grade(verdict=given.verdict, right=right, missing=missing, reread=missing[0].quote if missing else None)


async def gaps_in(summary: str, thesis: Thesis, language: str, mind: Mind) -> list[Missing]:
    def check(given: Gaps) -> None:
        if not all(0 < gap.point <= len(thesis.points) for gap in given.gaps):
            raise InvalidAnswer(f"a point is a number from 1 to {len(thesis.points)}")

    given = await mind.ask(
        write_brief(__package__, "synthesis", "synthesis", Gaps, check, said=summary, thesis=thesis, language=language)
    )
    spans = [Span.of(summary), *(quote.span for _, quote in thesis.points)]
    gaps = [*([Gap(point=1, why=given.against_thesis)] if given.against_thesis and thesis.points else []), *given.gaps]
    return [Missing(quote=thesis.points[gap.point - 1][1], why=plainly(gap.why, spans)) for gap in gaps]
