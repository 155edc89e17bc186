"""Diagnose a draft and propose moves. Nothing here judges its own work."""

from typing import Literal

from pydantic import BaseModel, Field

from ...findings.finding import Finding
from ...findings.wording import in_brief, told
from ...minds.brief import ASK_FOR_ALL, MaybeSaid, Mind, Said
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...runs.branches import each
from ...text.changes import Change
from ...text.document import Span
from ...text.layout import laid_out, numbered
from ...text.passages import parts_of
from ...text.printable import one_line, printable
from ...text.quotes import unquote_invented
from ...text.words import shortened
from ..band import Band
from ..measuring import Measurement
from ..moves import add_move
from ..results import WHOLE_PIECE_LEVERS, Aside, Diagnosis, EditInputs, Lever, MoveKind, Proposal, Shape
from ..structure import add_structure

_PART_WORDS = 1800
_HINTS = ("repeated_term", "not_x_but_y", "subject_verb_gap")
_MOST_TROUBLES = 12


class Pull(BaseModel):
    lever: Lever
    why: Said = Field(description="What you see that calls for it, in one sentence.")


class Proposed(BaseModel):
    model_config = ASK_FOR_ALL

    first: int = Field(description="The number of the first sentence that it replaces.")
    last: int = Field(description="The number of the last, in the same paragraph.")
    replacement: str = Field(
        description="The new wording of all those sentences, as plain text, without their numbers."
    )
    lever: MoveKind
    trouble: int = Field(0, description="The number of the readers' trouble that it answers, or 0.")
    rule: int = Field(0, description="The number of the house style's sentence that calls for it, or 0.")
    floor_check: Said = Field(description="Why this is not dumbed down: what is kept. A few words.")
    ceiling_check: Said = Field(description="Why this is not inflated. A few words.")
    gain: Said = Field(description="Why the gain outweighs the cost, in one sentence.")
    adds_text: bool = Field(description="Whether it adds a gloss, a heading or an example.")
    predicted: Literal["clean", "escalate"] = Field(
        description="Whether strict judges would find every claim unchanged."
    )


class Restructured(BaseModel):
    shape: Shape
    sentence: int
    other: int = Field(description="For a list or a move, the second number. Otherwise 0.")
    words: list[Said] = Field(description="A heading; or a list's lead-in, and then each item. Otherwise empty.")
    trouble: int = Field(description="The number of the readers' trouble that it answers, or 0.")
    gain: Said = Field(description="Why the gain outweighs the cost, in one sentence.")


class Remarked(BaseModel):
    sentence: int = Field(description="The number of the sentence that it is about, or 0.")
    text: Said


class Diagnosed(BaseModel):
    model_config = ASK_FOR_ALL

    subject_difficulty: MaybeSaid = Field(
        description="What is hard here because of the subject, and so stays. Null if nothing."
    )
    levers: list[Pull] = Field(description="The two or three that matter most; none if the wording adds no difficulty.")
    moves: list[Proposed]
    structure: list[Restructured] = Field([], description="Often none.")
    left: list[Remarked] = Field(
        description="Moves that you considered and left, each with why. At least one if you make none."
    )
    questions: list[Remarked] = Field(
        description="Facts or examples that only the author can supply, as questions to them."
    )


async def propose(inputs: EditInputs, band: Band, fragment: bool, counts: Measurement, mind: Mind) -> Proposal:
    document = inputs.part
    parts = parts_of(document, _PART_WORDS)

    def check(given: Diagnosed) -> None:
        if not (given.moves or given.structure or given.left):
            raise InvalidAnswer("with no moves, say in `left` what you considered and why you left it")

    async def diagnose(number: int, part: Span) -> Diagnosed:
        findings = [f for f in counts.findings if part.start <= f.start < part.end and f.kind in _HINTS]
        seat = "editor" if len(parts) == 1 else f"editor-{number}"
        facts = {
            "text": laid_out(document, part, numbered=True),
            "findings": findings[:25],
            "troubles": [told(finding) for finding in _troubles_in(part, inputs)],
            "part": number,
            "parts": len(parts),
        }
        return await mind.ask(
            write_brief(__package__, "editor", seat, Diagnosed, check, **setting(inputs, band, fragment), **facts)
        )

    proposal = Proposal(band=band, fragment=fragment)
    answers = await each(diagnose(number, part) for number, part in enumerate(parts, 1))
    for part, answer in zip(parts, answers, strict=True):
        _gather(proposal, answer, part, inputs)
    proposal.moves.sort(key=lambda move: (move.finding is None, move.span.start, move.span.end))
    for number, move in enumerate(proposal.moves, 1):
        move.number = number
    pulls = [
        pull for answer in answers for pull in answer.levers if not (fragment and pull.lever in WHOLE_PIECE_LEVERS)
    ]
    levers = sorted(
        dict.fromkeys(pull.lever for pull in pulls), key=lambda lever: -sum(p.lever == lever for p in pulls)
    )
    proposal.levers = [
        Diagnosis(lever=lever, why=_checked(next(p.why for p in pulls if p.lever == lever), inputs))
        for lever in levers[:3]
    ]
    hard = next(filter(None, (answer.subject_difficulty for answer in answers)), None)
    proposal.subject_difficulty = hard and _checked(hard, inputs)
    return proposal


def setting(inputs: EditInputs, band: Band, fragment: bool) -> dict[str, object]:
    language = inputs.document.language
    return {
        "audience": inputs.audience or "general readers",
        "band": band,
        "keep": inputs.keep,
        "style": inputs.style and laid_out(inputs.style, inputs.style.whole, numbered=True),
        "fragment": fragment,
        "language": language,
    }


def _checked(remark: str, inputs: EditInputs, *also: str) -> str:
    return unquote_invented(remark, [*(Span.of(text) for text in also), Span.of(inputs.vocabulary)])


def _troubles_in(part: Span, inputs: EditInputs) -> list[Finding]:
    return [one for one in inputs.findings if any(part.overlaps(place.span) for place in one.places)][:_MOST_TROUBLES]


def _gather(proposal: Proposal, answer: Diagnosed, part: Span, inputs: EditInputs) -> None:
    document = inputs.part
    units = document.units(part)
    troubles = dict(enumerate(_troubles_in(part, inputs), 1))
    rules = inputs.style.units(inputs.style.whole) if inputs.style else []

    def drop(span: Span | None, why: str) -> None:
        proposal.left.append(Aside(span=span, text=f"A suggestion was dropped: {why}."))

    def answering(number: int) -> dict[str, str]:
        return {"finding": troubles[number].id, "answers": in_brief(troubles[number])} if number in troubles else {}

    for remarks, kept in ((answer.left, proposal.left), (answer.questions, proposal.questions)):
        kept += [Aside(span=numbered(units, remark.sentence), text=_checked(remark.text, inputs)) for remark in remarks]
    for given in sorted(answer.moves, key=lambda move: move.first):
        first = numbered(units, given.first)
        last = numbered(units, given.last)
        rule = numbered(rules, given.rule)
        if not first or not last or given.last < given.first:
            drop(None, "it named no sentence of the draft")
        elif proposal.fragment and given.lever in WHOLE_PIECE_LEVERS:
            drop(first, f"{given.lever} cannot be judged in a fragment")
        elif given.lever == "style" and not rule:
            drop(first, "it was for the house style, and named no rule")
        else:
            change = Change(document.span(first.start, last.end), tidied(given.replacement))
            notes = {
                name: _checked(getattr(given, name), inputs, change.replacement)
                for name in ("floor_check", "ceiling_check", "gain")
            }
            notes |= answering(given.trouble) | ({"rule": shortened(one_line(rule.text), 40)} if rule else {})
            add_move(
                proposal, change, inputs, given.lever, notes, doubted=given.predicted != "clean", adds=given.adds_text
            )
    for shaped in answer.structure:
        at = numbered(units, shaped.sentence)
        other = numbered(units, shaped.other)
        if not at or (shaped.other and not other):
            drop(None, "it named no sentence of the draft")
        elif proposal.fragment:
            drop(at, "structure cannot be judged in a fragment")
        else:
            if shaped.shape == "move" and other is None and part.end < len(document.text):
                other = document.units(document.span(part.end, len(document.text)))[0]
            notes = {"gain": _checked(shaped.gain, inputs, *shaped.words)} | answering(shaped.trouble)
            words = [text.lstrip("#-•* ") for text in shaped.words]
            add_structure(proposal, inputs, shaped.shape, at, other, words, notes)


def tidied(replacement: str) -> str:
    paragraphs = (" ".join(paragraph.split()) for paragraph in printable(replacement).split("\n"))
    return "\n\n".join(filter(None, paragraphs))
