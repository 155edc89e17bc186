"""Would another round teach the author anything? A model reads the reactions; code checks what each tag rests on."""

import re
from typing import Literal

from pydantic import BaseModel, Field

from ..minds.brief import MaybeSaid, Mind, Said
from ..minds.faults import InvalidAnswer
from ..minds.templates import write_brief
from ..runs.branches import each, unless_failed
from ..runs.result import Result
from ..storage import Stored
from ..text.document import Span
from ..text.quotes import found_in, unquote_invented
from .personas import Persona

Tag = Literal["open", "locked", "taste"]
_TO_DO = re.compile(r"^[ \t]*(?:[-*+]|\d+\.) \[(?P<tick>[ xX])\].*(?:\n[ \t]+[^\s*+-].*)*", re.MULTILINE)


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


class Complaint(BaseModel):
    persona: str
    complaint: str
    tag: Tag
    quote: str
    """From the later reaction."""
    basis: str | None = None
    fix_did_not_take: bool = False


class Convergence(Result):
    rounds: tuple[int, int]
    complaints: list[Complaint]
    unsettled: list[str]
    converged: bool
    summary: str


class Lasting(BaseModel):
    complaint: Said = Field(description="The complaint, in a few words.")
    earlier_quote: Said = Field(description="Where the earlier reaction makes it, word for word.")
    later_quote: Said = Field(description="Where the later reaction makes it, word for word.")
    about_premise: bool = Field(description="Whether it objects to what the book is, and not to how it is done.")
    decision_quote: MaybeSaid = Field(description="The author's decision or to-do about it, word for word, or null.")
    chose_to_leave: bool = Field(description="Whether that decision is to leave it as it is.")
    standing_quote: MaybeSaid = Field(
        description="A standing position of this reader's that it merely repeats, word for word, or null."
    )


class Compared(BaseModel):
    lasting: list[Lasting]
    settled: bool = Field(
        description="Whether the reader's view is much the same in both, with no new complaint of weight."
    )


def to_do_around(decision: Span, decisions: str) -> str | None:
    """The box of the to-do that `decision` lies in: "x" if ticked, " " if not."""
    return next(
        (
            m["tick"].lower()
            for m in _TO_DO.finditer(decisions)
            if m.start() < decision.end and decision.start < m.end()
        ),
        None,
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
    """A complaint is open unless something on the record says otherwise."""
    decision = found_in(lasting.decision_quote, decisions)
    standing = found_in(lasting.standing_quote, pair.persona.standing)
    box = to_do_around(decision, decisions) if decision else None
    tag: Tag = "open"
    if decision and lasting.chose_to_leave and box is None:
        tag = "locked"
    elif box is None and (standing or (pair.persona.type == "hater" and lasting.about_premise)):
        tag = "taste"
    quote = found_in(lasting.later_quote, pair.later)
    basis = standing if tag == "taste" else decision
    return Complaint(
        persona=pair.persona.name,
        complaint=unquote_invented(lasting.complaint, [Span.of(pair.later)]),
        tag=tag,
        quote=quote.text if quote else "",
        basis=basis.text if basis else None,
        fix_did_not_take=box == "x",
    )
