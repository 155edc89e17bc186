"""An edit from start to end: band, diagnosis, moves, gate, author."""

from ..minds.brief import Mind, Prompt, approves
from ..text.document import Document
from .audiences import usual_grades
from .band import Band, band_of
from .concluding import concluded
from .gate import through_the_gate
from .meaning import HUMAN_READ
from .results import WHOLE_PIECE_LEVERS, Edit, EditInputs, Grades, Move, Proposal
from .steps import Editor, Steps

_FRAGMENT_UNDER = 150


class MovePrompt(Prompt):
    move: Move


async def edit(inputs: EditInputs, steps: Steps) -> Edit:
    proposal = inputs.proposal or await _propose(inputs, steps.editor)
    if inputs.apply and proposal.moves:
        proposal = await through_the_gate(inputs, proposal, steps)
    moves = proposal.moves
    if inputs.apply and inputs.asks_author:
        moves = [await _as_the_author_says(move, steps.mind) for move in moves]
    result = Edit(
        **dict(proposal.model_copy(update={"moves": moves})),
        title=inputs.title,
        document=inputs.document,
        audience=inputs.audience,
        keep=inputs.keep,
        section=inputs.section,
        verdict="proposed" if moves else "no edit",
        unassessed=list(WHOLE_PIECE_LEVERS) if proposal.fragment else [],
        grades=Grades(before=None, after=None),
        held=inputs.hold and bool(moves),
        caveats=[*inputs.document.warnings, HUMAN_READ],
        summary=steps.editor.no_edit,
    )
    return concluded(result)


async def _propose(inputs: EditInputs, editor: Editor) -> Proposal:
    band = inputs.band or await _band_for(inputs.audience, inputs.document.language, editor)
    fragment = _is_fragment(inputs.document) if inputs.fragment is None else inputs.fragment
    return await editor.propose(inputs, band, fragment)


async def _band_for(audience: str | None, language: str, editor: Editor) -> Band:
    grades = None
    if audience:
        grades = usual_grades(audience) or await editor.grades_for(audience)
    return band_of(grades, audience, language)


def _is_fragment(document: Document) -> bool:
    return document.text[:1].islower() or (document.words < _FRAGMENT_UNDER and not document.title)


async def _as_the_author_says(move: Move, mind: Mind) -> Move:
    if move.outcome != "escalate":
        return move
    lines = [f"Suggestion {move.number}, {move.location}:", move.shown, *move.grounds, *move.reasons]
    prompt = MovePrompt(text="\n".join([*lines, "Make this change? (yes or no)"]), move=move)
    return move.as_chosen(accepted=await approves(mind, "author", prompt))
