"""Diagnose a draft and propose moves. Nothing here judges its own work."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from ...minds.brief import MaybeSaid, Mind, Said
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...runs.branches import each
from ...text.changes import Change
from ...text.document import Document, Span
from ...text.layout import laid_out, numbered
from ...text.passages import parts_of
from ...text.printable import printable
from ...text.quotes import unquote_invented
from ..band import Band
from ..measuring import Measurement
from ..moves import add_move
from ..results import WHOLE_PIECE_LEVERS, Aside, Diagnosis, EditInputs, Lever, Proposal

_PART_WORDS = 1800


class Pull(BaseModel):
    lever: Lever
    why: Said = Field(description="What you see that calls for it, in one sentence.")


class Proposed(BaseModel):
    first: int = Field(description="The number of the first sentence that it replaces.")
    last: int = Field(description="The number of the last, in the same paragraph.")
    replacement: str = Field(
        description="The new wording of all those sentences, as plain text, without their numbers."
    )
    lever: Lever
    floor_check: Said = Field(description="Why this is not dumbed down: what is kept. A few words.")
    ceiling_check: Said = Field(description="Why this is not inflated. A few words.")
    gain: Said = Field(description="Why the gain outweighs the cost, in one sentence.")
    adds_text: bool = Field(description="Whether it adds a gloss, a heading or an example.")
    predicted: Literal["clean", "escalate"] = Field(
        description="Whether strict judges would find every claim unchanged."
    )


class Remarked(BaseModel):
    sentence: int = Field(description="The number of the sentence that it is about, or 0.")
    text: Said


class Diagnosed(BaseModel):
    subject_difficulty: MaybeSaid = Field(
        description="What is hard here because of the subject, and so stays. Null if nothing."
    )
    levers: list[Pull] = Field(description="The two or three that matter most; none if the wording adds no difficulty.")
    moves: list[Proposed]
    left: list[Remarked] = Field(
        description="Moves that you considered and left, each with why. At least one if you make none."
    )
    questions: list[Remarked] = Field(
        description="Facts or examples that only the author can supply, as questions to them."
    )


async def propose(inputs: EditInputs, band: Band, fragment: bool, counts: Measurement, mind: Mind) -> Proposal:
    document = inputs.document
    parts = parts_of(document, _PART_WORDS)

    def check(given: Diagnosed) -> None:
        if not (given.moves or given.left):
            raise InvalidAnswer("with no moves, say in `left` what you considered and why you left it")

    async def diagnose(number: int, part: Span) -> Diagnosed:
        findings = [f for f in counts.findings if part.start <= f.start < part.end and f.kind != "nominalisation"]
        seat = "editor" if len(parts) == 1 else f"editor-{number}"
        facts = {
            "text": laid_out(document, part, numbered=True),
            "findings": findings[:25],
            "part": number,
            "parts": len(parts),
        }
        return await mind.ask(
            write_brief(__package__, "editor", seat, Diagnosed, check, **setting(inputs, band, fragment), **facts)
        )

    proposal = Proposal(band=band, fragment=fragment)
    answers = await each(diagnose(number, part) for number, part in enumerate(parts, 1))
    for part, answer in zip(parts, answers, strict=True):
        _gather(proposal, answer, document.units(part), inputs)
    pulls = [
        pull for answer in answers for pull in answer.levers if not (fragment and pull.lever in WHOLE_PIECE_LEVERS)
    ]
    levers = sorted(
        dict.fromkeys(pull.lever for pull in pulls), key=lambda lever: -sum(p.lever == lever for p in pulls)
    )
    proposal.levers = [
        Diagnosis(lever=lever, why=_checked(next(p.why for p in pulls if p.lever == lever), document))
        for lever in levers[:3]
    ]
    hard = next(filter(None, (answer.subject_difficulty for answer in answers)), None)
    proposal.subject_difficulty = hard and _checked(hard, document)
    return proposal


def setting(inputs: EditInputs, band: Band, fragment: bool) -> dict[str, object]:
    language = inputs.document.language
    return {
        "audience": inputs.audience or "general readers",
        "band": band,
        "keep": inputs.keep,
        "style": inputs.style and laid_out(inputs.style, inputs.style.whole),
        "fragment": fragment,
        "language": language,
    }


def _checked(remark: str, document: Document, *also: str) -> str:
    return unquote_invented(remark, [document.whole, *(Span.of(text) for text in also)])


def _gather(proposal: Proposal, answer: Diagnosed, units: Sequence[Span], inputs: EditInputs) -> None:
    document = inputs.document
    for remarks, kept in ((answer.left, proposal.left), (answer.questions, proposal.questions)):
        kept += [
            Aside(span=numbered(units, remark.sentence), text=_checked(remark.text, document)) for remark in remarks
        ]
    for given in sorted(answer.moves, key=lambda move: move.first):
        first = numbered(units, given.first)
        last = numbered(units, given.last)
        if not first or not last or given.last < given.first:
            proposal.left.append(Aside(span=None, text="A move was dropped: it named no sentence of the draft."))
        elif proposal.fragment and given.lever in WHOLE_PIECE_LEVERS:
            proposal.left.append(
                Aside(span=first, text=f"A move was dropped: {given.lever} cannot be judged in a fragment.")
            )
        else:
            change = Change(document.span(first.start, last.end), tidied(given.replacement))
            notes = {
                name: _checked(getattr(given, name), document, change.replacement)
                for name in ("floor_check", "ceiling_check", "gain")
            }
            add_move(
                proposal, change, inputs, given.lever, notes, doubted=given.predicted != "clean", adds=given.adds_text
            )


def tidied(replacement: str) -> str:
    paragraphs = (" ".join(paragraph.split()) for paragraph in printable(replacement).split("\n"))
    return "\n\n".join(filter(None, paragraphs))
