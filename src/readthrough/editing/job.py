"""An edit from start to end: band, diagnosis, moves, gate, author."""

from ..minds.brief import Mind, Prompt, approves
from ..text.diff import marked_up
from ..text.document import Document
from .band import band_for
from .checks import grade_with
from .gate import Gate
from .meaning import HUMAN_READ
from .measuring import measure
from .proposing import propose
from .results import WHOLE_PIECE_LEVERS, Edit, EditInputs, Grades, Move, Proposal
from .rough import propose_roughly

_FRAGMENT_UNDER = 150


class MovePrompt(Prompt):
    move: Move


async def edit(inputs: EditInputs, mind: Mind, *, rough: bool, rough_judges: bool) -> Edit:
    document = inputs.document
    proposal = inputs.proposal.model_copy(deep=True) if inputs.proposal else await _propose(inputs, mind, rough)
    if inputs.apply and proposal.moves:
        await Gate(inputs, proposal, mind, rough, rough_judges).run()
        for move in (move for move in proposal.moves if move.outcome == "escalate" and inputs.asks_author):
            move.outcome = "approved" if await approves(mind, "author", _put_to_author(move)) else "declined"
    result = Edit(
        **dict(proposal),
        title=inputs.title,
        document=document,
        audience=inputs.audience,
        keep=inputs.keep,
        verdict="proposed" if proposal.moves else "no edit",
        unassessed=list(WHOLE_PIECE_LEVERS) if proposal.fragment else [],
        grades=Grades(before=None, after=None),
        held=inputs.hold and bool(proposal.moves),
        caveats=[*document.warnings, HUMAN_READ],
    )
    conclude(result)
    if rough and not proposal.moves:
        result.summary = "No edit: no stock phrase was found. The built-in mind cannot tell whether it needs any other."
    return result


async def _propose(inputs: EditInputs, mind: Mind, rough: bool) -> Proposal:
    document = inputs.document
    band = inputs.band or await band_for(inputs.audience, document.language, None if rough else mind)
    fragment = _is_fragment(document) if inputs.fragment is None else inputs.fragment
    if rough:
        return propose_roughly(inputs, band, fragment, measure(document))
    return await propose(inputs, band, fragment, measure(document), mind)


def _is_fragment(document: Document) -> bool:
    return document.text[:1].islower() or (document.words < _FRAGMENT_UNDER and not document.title)


def _put_to_author(move: Move) -> MovePrompt:
    lines = [f"Move {move.number}, {move.location}:", marked_up(move.span.text, move.replacement), *move.reasons]
    return MovePrompt(text="\n".join([*lines, "Make this change? (yes or no)"]), move=move)


def conclude(result: Edit) -> None:
    """Work out the verdict, the grades and the summary from the moves as they now stand."""
    moves, outcomes = result.moves, {move.outcome for move in result.moves}
    counted = [move for move in moves if move.accepted or move.outcome is None]
    before, after = grade_with(result.document, []), grade_with(result.document, [move.change for move in counted])
    result.grades = Grades(
        before=before, after=after, easier=None if before is None or after is None else after < before
    )
    waiting = result.held or None in outcomes
    shift = (
        f" The grade {'would go' if waiting else 'went'} from {before} to {after}."
        if counted and before is not None
        else ""
    )
    if not moves:
        result.summary = "No edit: no move was found whose gain would outweigh its cost."
    elif waiting:
        passed = f", of which {len(counted)} passed the gate" if result.held else ""
        result.summary = f"Moves proposed: {len(moves)}{passed}. Nothing has been changed.{shift}"
    else:
        failed = outcomes & {"drift", "blocked"}
        result.verdict = "drift" if failed else "escalate" if "escalate" in outcomes else "clean"
        names = {
            "escalate": "left for you to judge",
            "declined": "declined",
            "drift": "changed the meaning",
            "blocked": "blocked",
        }
        rest = "".join(
            f", {sum(m.outcome == kind for m in moves)} {name}" for kind, name in names.items() if kind in outcomes
        )
        result.summary = f"{len(counted)} of {len(moves)} moves made{rest}.{shift}"
        if counted and result.grades.easier is False:
            result.summary += " The counts do not show it as easier, which is a flag and no more."
