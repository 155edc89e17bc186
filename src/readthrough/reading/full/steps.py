"""Each step, by a model that can answer the full briefs."""

from ...minds.brief import Mind
from ...text.changes import Change
from ...text.document import Document
from ..casting import is_stock
from ..criteria import Criterion
from ..follow_ups import Comparison, Exchange
from ..inputs import CompareInputs
from ..results import Reading
from ..steps import Heard
from . import (
    answers,
    casting,
    causes,
    comparison,
    criteria,
    forecasts,
    glance,
    interviewer,
    lead_up,
    letter,
    lookup,
    recall,
    skim_gate,
    timed,
    whole_draft,
)


class FullSteps:
    counts = False
    lacks: tuple[str, ...] = ()

    would_describe = staticmethod(is_stock)
    cast = staticmethod(casting.cast)
    check_criteria = staticmethod(criteria.check)
    sum_up = staticmethod(lead_up.sum_up)
    trace = staticmethod(causes.trace)
    skim = staticmethod(skim_gate.skim)
    read = staticmethod(timed.read)
    glance = staticmethod(glance.glance)
    look_up = staticmethod(lookup.look_up)
    forecast = staticmethod(forecasts.forecast)
    recall = staticmethod(recall.what_landed)
    read_whole = staticmethod(whole_draft.read_whole)
    word = staticmethod(letter.word)
    answer = staticmethod(answers.answer)

    def __init__(self, mind: Mind) -> None:
        self.mind = mind

    async def criteria_in(self, document: Document) -> list[Criterion]:
        return await criteria.criteria_in(document, self.mind)

    def caveats(self, reading: Reading) -> list[str]:
        return []

    async def compare(self, inputs: CompareInputs) -> Comparison:
        return await comparison.compare(inputs, self.mind)

    async def hear(self, document: Document, before: list[Exchange], question: str, answer: str) -> Heard:
        return await interviewer.hear(document, before, question, answer, self.mind)

    async def place(self, document: Document, exchanges: list[Exchange]) -> list[Change]:
        return await interviewer.place(document, exchanges, self.mind)
