"""Write an edit into its draft, and take it out again."""

import hashlib
import os
from collections.abc import Collection
from pathlib import Path

from ...driving.drafts import Place, place_of
from ...driving.front import Front
from ...driving.settings import Options
from ...driving.writing import write_in_run
from ...errors import InputError, ReadthroughError
from ...formats.open_files import lock_on
from ...formats.parts.limits import read_file
from ...formats.revising import Original, revisable, revise
from ...runs.folders import Run, known_runs, store_for
from ...runs.stored import store_result, stored_inputs, stored_result
from ...storage import ORDINARY, PRIVATE, is_writable, write_among_users_files, write_atomically, write_keeping_old
from ...text.changes import Change
from ..concluding import concluded
from ..pages.page import edit_page
from ..results import Edit, EditInputs, Move

_BEFORE = "before"
_WRITTEN = "written"


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def edits_of(place: Place) -> list[Run]:
    """Newest first, finished or not."""
    return [run for run in known_runs(store_for(place.path)) if run.record.job == "edit" and run.source == place.path]


def wrote(run: Run, data: bytes) -> bool:
    """Whether these are the bytes that this edit put into its draft."""
    return digest_of(data) in _digests_written(run)


def _digests_written(run: Run) -> list[str]:
    """A second go, after a crash or a retry, may write other bytes than the first."""
    return (run.folder / _WRITTEN).read_text().split() if (run.folder / _WRITTEN).exists() else []


def _original(run: Run, inputs: EditInputs) -> Original:
    """The draft as the edit found it, provided that it holds that still, or what this edit wrote into it."""
    place = Place(run.source, run.record.address)
    if not inputs.digest:
        return revisable(inputs.document, place.name, None)
    now = read_file(place.path) if place.path and place.path.exists() else None
    if now is not None and digest_of(now) == inputs.digest:
        return revisable(inputs.document, place.name, now)
    if now is not None and wrote(run, now):
        return revisable(inputs.document, place.name, (run.folder / _BEFORE).read_bytes())
    run.abandon()
    fate = "has been moved or deleted" if now is None else "has changed"
    raise ReadthroughError(f"{place.name} {fate} since this edit began, so it is left as it is. Run the edit again.")


def _why_a_copy(path: Path) -> str | None:
    if not is_writable(path):
        return f"{path.name} is read-only"
    if lock := lock_on(path):
        return f"{path.name} is open in a word processor ({lock.name} is beside it), whose next save would undo an edit"
    return None


def _target(run: Run, original: Original) -> Path:
    path = run.source
    if path and not original.is_copy and (wrote(run, read_file(path)) or not _why_a_copy(path)):
        return path
    return Place(path).beside(f"edited{original.suffix}")


def target_of(run: Run) -> Path:
    """Where this edit would be written: into the draft, or a copy beside it."""
    return _target(run, _original(run, stored_inputs(EditInputs, run)))


def _wait_until_closed(path: Path | None, front: Front) -> None:
    while path and front.present and lock_on(path):
        question = f"{path.name} is open in a word processor. Close it there; or say no, and get a copy. Is it closed?"
        if not front.confirm(question, default=True):
            return


def written(run: Run, inputs: EditInputs, result: Edit, front: Front) -> Edit:
    """Safe to repeat after a crash at any point: the draft's former bytes are kept before it is touched."""
    _wait_until_closed(run.source, front)
    original = _original(run, inputs)
    revised, left_out = revise(original, [move.change for move in result.moves if move.accepted])
    result = concluded(result.but(moves=[_unless_left_out(move, left_out) for move in result.moves]))
    if revised == original.data:
        return result
    if (target := _target(run, original)) != run.source:
        if run.source and not original.is_copy:
            caveat = f"{_why_a_copy(run.source)}, so this one was written to a copy."
            result = result.but(caveats=[*result.caveats, caveat])
        write_keeping_old(target, revised, Place(run.source).mode)
        return result.but(written=str(target))
    digest = digest_of(revised)
    write_atomically(run.folder / _BEFORE, original.data)
    write_atomically(run.folder / _WRITTEN, "\n".join([*_digests_written(run), digest]))
    write_among_users_files(target, revised)
    return result.but(written=str(target), written_digest=digest)


def _unless_left_out(move: Move, left_out: dict[Change, str]) -> Move:
    if move.change not in left_out:
        return move
    reasons = [f"It was not written, because {left_out[move.change]}."]
    return move.model_copy(update={"outcome": "escalate", "reasons": reasons})


def can_choose(result: Edit) -> bool:
    """Whether its moves have been through the gate, and none stands written."""
    return (result.undone or not result.written) and any(move.choosable for move in result.moves)


def _chosen(run: Run, accepted: Collection[int]) -> Edit:
    result = stored_result(Edit, run)
    if not can_choose(result):
        raise InputError("This edit has no moves left to choose among.")
    for move in result.moves:
        if move.number in accepted and not move.choosable:
            raise InputError(f"Move {move.number} failed the gate, so it cannot be accepted.")
        if move.number in accepted:
            move.outcome = "clean" if move.accepted else "approved"
        elif move.choosable:
            move.outcome = "declined"
    if not any(move.accepted for move in result.moves):
        raise InputError("No move is accepted, so there is nothing to change.")
    return result.but(held=False, undone=False, written=None, written_digest=None)


def write_chosen(run: Run, accepted: Collection[int]) -> Edit:
    """Write the moves with these numbers into the draft, and decline the rest."""
    result = written(run, stored_inputs(EditInputs, run), _chosen(run, accepted), Front())
    if not result.written:
        reasons = (f"Move {m.number}: {' '.join(m.reasons)}" for m in result.moves if m.number in accepted)
        raise InputError(" ".join(["Nothing could be written.", *reasons]))
    result = result.but(page=write_in_run(run, "page.html", edit_page(result)))
    store_result(run, result)
    return result


def copy_with_chosen(run: Run, accepted: Collection[int]) -> tuple[bytes, str]:
    """A copy of the draft with the moves of these numbers made, and its suffix. Nothing is written."""
    result = _chosen(run, accepted)
    original = _original(run, stored_inputs(EditInputs, run))
    revised, left_out = revise(original, [move.change for move in result.moves if move.accepted])
    for move in (move for move in result.moves if move.change in left_out):
        raise InputError(f"Move {move.number} has to be made by hand: {left_out[move.change]}. Reject it to go on.")
    return revised, original.suffix


def last_applied(draft: Path) -> Run | None:
    """The edit that `undo` would take back. It may have been cut short just after it wrote."""
    now = read_file(draft) if draft.is_file() else b""
    for run in edits_of(Place(draft)):
        undone = run.has_result and stored_result(Edit, run).undone
        if wrote(run, now) or ((run.folder / _WRITTEN).exists() and not undone):
            return run
    return None


def undo(draft: str | os.PathLike[str], *, options: Options | None = None) -> Path:
    """Put back what `draft` held before its last applied edit. Anything typed since is kept beside it."""
    front: Front = (options or Options()).front
    path = place_of(draft).path
    if path is None or (run := last_applied(path)) is None:
        raise InputError(f"There is no applied edit of {draft} to undo.")
    if lock := lock_on(path):
        raise InputError(
            f"{path.name} is open in a word processor, whose next save would bring the edit back. Close it first.\n"
            f"If it is not open, delete {lock.name}."
        )
    with run.changing():
        before = (run.folder / _BEFORE).read_bytes()
        notices = []
        if path.exists() and wrote(run, read_file(path)):
            write_among_users_files(path, before)
        elif backup := write_keeping_old(path, before, ORDINARY if path.exists() else PRIVATE):
            notices.append(f"{path.name} had changed since the edit. That version is now {backup.name}.")
            front.say(notices[0])
        run.abandon()
        if run.has_result:
            result = stored_result(Edit, run)
            store_result(run, result.but(caveats=[*result.caveats, *notices], undone=True))
        (run.folder / _WRITTEN).unlink()
    return path
