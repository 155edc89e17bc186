"""`edit --accept` and `--reject`: the author's word on moves that were already proposed. No model is asked."""

from collections.abc import Collection
from datetime import UTC, datetime

from ...driving.drafts import Opened
from ...driving.front import Front
from ...errors import Action, InputError
from ...formats.parts.limits import read_file
from ...minds.choice import Choice
from ...minds.usage import Usage
from ...runs.folders import Run, create_run
from ...runs.stored import stored_inputs, stored_result
from ..carrying import carried, remember
from ..concluding import concluded
from ..results import Edit, EditInputs, Move
from .edit_files import digest_of, edits_of, original_of, revised_by, store_with_page, written, wrote


def latest_edit(opened: Opened) -> Run | None:
    return next(
        (run for run in edits_of(opened.place) if run.has_result and run.record.address == opened.place.address), None
    )


def is_current(run: Run, opened: Opened) -> bool:
    """Whether the draft is as that edit found it, or as it left it."""
    inputs = stored_inputs(EditInputs, run)
    path = opened.place.path
    if not (inputs.digest and path and path.is_file()):
        return inputs.document.text == opened.document.text
    data = read_file(path)
    return digest_of(data) == inputs.digest or wrote(run, data)


def choose(opened: Opened, accept: Collection[int], reject: Collection[int], front: Front) -> Edit:
    run = latest_edit(opened)
    if run is None:
        raise InputError(
            f"There are no suggestions yet for {opened.place.name}.", Action("To get some", "edit", "DRAFT")
        )
    if not is_current(run, opened):
        run = _carried_on(run, opened, {*accept, *reject})
    return write_chosen(run, accept, reject, front)


def _carried_on(run: Run, opened: Opened, wanted: Collection[int]) -> Run:
    """A new run, with the moves that the changed draft still has words for."""
    earlier = stored_result(Edit, run)
    document = opened.in_language(earlier.document.language).document
    was = stored_inputs(EditInputs, run)
    proposal = carried(earlier, was, document)
    left = {move.number for move in proposal.moves}
    for move in earlier.moves:
        if move.number in wanted and move.number not in left:
            why = "was made, and the draft has changed since" if move.accepted else "is of words that have changed"
            raise InputError(f"Suggestion {move.number} {why}, so it is yours to do by hand. Nothing was changed.")
    path = opened.place.path
    digest = digest_of(read_file(path)) if path and path.is_file() else None
    anew = {"document": document, "section": None}
    inputs = was.model_copy(update=anew | {"digest": digest, "proposal": proposal, "findings": []})
    remember(earlier, was, inputs)
    started = datetime.now(UTC).astimezone()
    record = run.record.model_copy(update={"started": started, "fingerprint": "", "command": None, "state": "finished"})
    new = create_run(run.store, record, inputs, run.choice or Choice())
    new.release()
    unwritten = {"written": None, "written_digest": None, "undone": False, "lint": None, "usage": Usage()}
    held = any(move.accepted for move in proposal.moves)
    store_with_page(new, concluded(earlier.but(**dict(proposal), **anew, **unwritten, held=held, run=new.id)))
    return new


def _chosen(result: Edit, accept: Collection[int], reject: Collection[int]) -> Edit:
    """A move that is not named stays as it was. One that passed the gate and was never written waits."""
    moves = {move.number: move for move in result.moves}
    for number in (*accept, *reject):
        if number not in moves:
            raise InputError(f"There is no suggestion {number}. There are: {', '.join(map(str, moves)) or 'none'}.")
        if number in accept and number in reject:
            raise InputError(f"Suggestion {number} is both accepted and rejected.")
        if number in accept and not moves[number].choosable:
            raise InputError(f"Suggestion {number} cannot be accepted: every judge found that it changes the meaning.")

    def decided(move: Move) -> Move:
        if move.number in accept or move.number in reject:
            return move.as_chosen(accepted=move.number in accept)
        if result.held and move.accepted:
            waits = {
                "outcome": "escalate",
                "reasons": move.reasons or ["It passed the meaning check, and waits for your word."],
            }
            return move.model_copy(update=waits)
        return move

    return result.but(moves=list(map(decided, result.moves)), held=False, undone=False)


def write_chosen(run: Run, accept: Collection[int], reject: Collection[int], front: Front) -> Edit:
    """The draft is written anew from what it first held, so a move that was made can be rejected."""
    with run.changing():
        chosen = _chosen(stored_result(Edit, run), accept, reject)
        result = store_with_page(run, written(run, stored_inputs(EditInputs, run), chosen, front))
    unwritten = [move for move in result.moves if move.number in accept and not move.accepted]
    if unwritten and len(unwritten) == len(set(accept)):
        reasons = (f"Suggestion {move.number}: {' '.join(move.reasons)}" for move in unwritten)
        raise InputError(" ".join(["Nothing could be written.", *reasons]))
    return result


def copy_with_chosen(run: Run, accept: Collection[int], reject: Collection[int]) -> tuple[bytes, str]:
    """A copy of the draft with the accepted moves made, and its suffix. Nothing is written."""
    result = _chosen(stored_result(Edit, run), accept, reject)
    inputs = stored_inputs(EditInputs, run)
    original = original_of(run, inputs)
    revised, left_out = revised_by(result, inputs, original)
    for move in (move for move in result.moves if move.change in left_out):
        raise InputError(
            f"Suggestion {move.number} has to be made by hand: {left_out[move.change]}. Reject it to go on."
        )
    return revised, original.suffix
