"""Put a change among the proposed moves, if it can stand."""

from ..text.changes import Change
from .alarms import alarms_between
from .checks import adds_text, fault_in
from .results import Aside, EditInputs, Lever, Move, Proposal


def add_move(
    proposal: Proposal,
    change: Change,
    inputs: EditInputs,
    lever: Lever,
    notes: dict[str, str],
    *,
    doubted: bool = False,
    adds: bool = False,
) -> None:
    """One unusable move is left, and does not sink the rest."""
    document = inputs.document
    overlaps = any(move.span.overlaps(change.span) for move in proposal.moves)
    if fault := "it overlaps another" if overlaps else fault_in(change, document, inputs.keep):
        proposal.left.append(Aside(span=change.span, text=f"A move was dropped: {fault}."))
        return
    alarms = alarms_between(change.span.text, change.replacement, document.language)
    adds = adds or adds_text(change)
    fields = {
        "number": len(proposal.moves) + 1,
        "span": change.span,
        "replacement": change.replacement,
        "location": str(document.origin_at(change.span.start)),
        "predicted": "escalate" if alarms or adds or doubted else "clean",
    }
    proposal.moves.append(Move.model_validate(fields | notes | {"lever": lever, "adds_text": adds, "alarms": alarms}))
