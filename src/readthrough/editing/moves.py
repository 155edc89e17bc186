"""Put a change among the proposed moves, if it can stand."""

from typing import Any

from ..text.changes import BULLET, HEADING, Change, without_signs
from .alarms import Alarm, alarms_between
from .checks import adds_text, fault_in
from .results import Aside, EditInputs, Move, MoveKind, Proposal, Shape


def add_move(
    proposal: Proposal,
    change: Change,
    inputs: EditInputs,
    lever: MoveKind,
    notes: dict[str, Any],
    *,
    doubted: bool = False,
    adds: bool = False,
) -> None:
    """A rewording. One that is unusable is left, and does not sink the rest."""
    overlaps = any(move.span.overlaps(change.span) for move in proposal.moves)
    if fault := "it overlaps another" if overlaps else fault_in(change, inputs):
        proposal.left.append(Aside(span=change.span, text=f"A suggestion was dropped: {fault}."))
        return
    move = new_move(proposal, change, inputs, notes | {"lever": lever})
    move.alarms = alarms_of(change, inputs)
    move.adds_text = adds or adds_text(change)
    if move.shape is None and "\n\n" in change.replacement:
        move.shape = _shape_of(change.replacement)
    if not (move.shape or move.adds_text or doubted) and all(alarm.is_for_judges for alarm in move.alarms):
        move.predicted = "clean"


def _shape_of(paragraphs: str) -> Shape:
    if BULLET.search(paragraphs):
        return "list"
    return "heading" if HEADING.search(paragraphs) else "split"


def new_move(proposal: Proposal, change: Change, inputs: EditInputs, notes: dict[str, Any]) -> Move:
    document = inputs.document
    fields: dict[str, Any] = {
        "number": len(proposal.moves) + 1,
        "span": change.span,
        "replacement": change.replacement,
        "to": change.to,
        "location": str(document.origin_at(change.span.end if change.joins else change.span.start)),
        "predicted": "escalate",
    }
    if change.span.text.strip() and any(words in change.span.text for words in inputs.declined):
        fields |= {"outcome": "declined", "reasons": ["You declined a change to these words before."]}
    proposal.moves.append(Move.model_validate(fields | notes))
    return proposal.moves[-1]


def alarms_of(change: Change, inputs: EditInputs) -> list[Alarm]:
    return alarms_between(change.span.text, without_signs(change.replacement), inputs.document.language)
