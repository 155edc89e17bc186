"""Would another round teach the author anything? A model reads the reactions; code checks what each tag rests on."""

from pydantic import BaseModel, Field

from ..minds.brief import Mind, Said
from ..minds.faults import InvalidAnswer
from ..minds.templates import write_brief
from ..runs.branches import each, unless_failed
from ..runs.result import Result
from ..storage import Stored
from ..text.document import Span
from ..text.quotes import found_in, unquote_invented
from .personas import Persona
from .tags import Grounds, Tagged, tagged


class TwoReactions(BaseModel):
    persona: Persona
    rounds: tuple[int, int]
    earlier: str
    later: str


class ConvergeInputs(Stored):
    rounds: tuple[int, int]
    pairs: list[TwoReactions]
    decisions: str
    """Every round's `_decisions.md`, and the bible's locked decisions."""
    targets: list[str] = []
    """The slugs of all the panel's targets, whether or not they read both rounds."""
    file: str | None = None
    """The name of a story that is one file."""


class Complaint(Tagged):
    persona: str
    complaint: str
    quote: str
    """From the later reaction."""


class Convergence(Result):
    rounds: tuple[int, int]
    complaints: list[Complaint]
    unsettled: list[str]
    converged: bool
    story: str | None = None
    summary: str


class Lasting(Grounds):
    complaint: Said = Field(description="The complaint, in a few words.")
    earlier_quote: Said = Field(description="Where the earlier reaction makes it, word for word.")
    later_quote: Said = Field(description="Where the later reaction makes it, word for word.")


class Compared(BaseModel):
    lasting: list[Lasting]
    settled: bool = Field(
        description="Whether the reader's view is much the same in both, with no new complaint of weight."
    )


async def converge(inputs: ConvergeInputs, mind: Mind) -> Convergence:
    answers = await each(unless_failed(_compare(pair, inputs.decisions, mind)) for pair in inputs.pairs)
    compared = [(pair, answer) for pair, answer in zip(inputs.pairs, answers, strict=True) if answer]
    complaints = [_tagged(lasting, pair, inputs.decisions) for pair, answer in compared for lasting in answer.lasting]
    unsettled = [pair.persona.name for pair, answer in compared if pair.persona.type == "target" and not answer.settled]
    still_open = sum(complaint.tag == "open" for complaint in complaints)
    targets = {pair.persona.slug for pair in inputs.pairs if pair.persona.type == "target"}
    judged = len(compared) == len(inputs.pairs) and bool(targets) and targets >= set(inputs.targets)
    converged = judged and not unsettled and not still_open
    reasons = [
        f"lasting complaints still open: {still_open}" if still_open else "",
        f"views still moving: {', '.join(unsettled)}" if unsettled else "",
        "" if judged else "not every target could be compared",
    ]
    summary = f"Another round may still teach you something ({'; '.join(filter(None, reasons))})."
    if converged:
        summary = (
            "The targets' views have settled and nothing is open. Another round is unlikely to teach you anything."
        )
    return Convergence(
        rounds=inputs.rounds, complaints=complaints, unsettled=unsettled, converged=converged, summary=summary
    )


async def _compare(pair: TwoReactions, decisions: str, mind: Mind) -> Compared:
    def check(given: Compared) -> None:
        for lasting in given.lasting:
            if not (found_in(lasting.earlier_quote, pair.earlier) and found_in(lasting.later_quote, pair.later)):
                raise InvalidAnswer(f"the quotes for “{lasting.complaint}” are not in the reactions word for word")

    return await mind.ask(
        write_brief(
            __package__, "converge", f"compare-{pair.persona.slug}", Compared, check, pair=pair, decisions=decisions
        )
    )


def _tagged(lasting: Lasting, pair: TwoReactions, decisions: str) -> Complaint:
    quote = found_in(lasting.later_quote, pair.later)
    return Complaint(
        **tagged(lasting, pair.persona, decisions).model_dump(),
        persona=pair.persona.name,
        complaint=unquote_invented(lasting.complaint, [Span.of(pair.later)]),
        quote=quote.text if quote else "",
    )
