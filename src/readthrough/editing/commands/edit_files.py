"""Write an edit into its draft, and take it out again."""

import hashlib
import os
from pathlib import Path

from ...driving.drafts import Place, place_of
from ...driving.front import Front
from ...driving.settings import Options
from ...driving.writing import write_in_run
from ...errors import InputError, ReadthroughError
from ...formats.open_files import lock_on
from ...formats.parts.limits import read_file
from ...formats.revising import Original, revisable, revise, with_comments
from ...runs.folders import Run, known_runs, store_for
from ...runs.stored import store_result, stored_inputs, stored_result
from ...storage import ORDINARY, PRIVATE, is_writable, write_among_users_files, write_atomically, write_keeping_old
from ...text.changes import Change
from ..concluding import concluded
from ..pages.comments import held_as_comments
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


def original_of(run: Run, inputs: EditInputs) -> Original:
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
    return _target(run, original_of(run, stored_inputs(EditInputs, run)))


def _wait_until_closed(path: Path | None, front: Front) -> None:
    while path and front.present and lock_on(path):
        question = f"{path.name} is open in a word processor. Close it there; or say no, and get a copy. Is it closed?"
        if not front.confirm(question, default=True):
            return


def written(run: Run, inputs: EditInputs, result: Edit, front: Front) -> Edit:
    """Safe to repeat after a crash at any point: the draft's former bytes are kept before it is touched."""
    _wait_until_closed(run.source, front)
    original = original_of(run, inputs)
    revised, left_out = revised_by(result, inputs, original)
    result = concluded(result.but(moves=[_unless_left_out(move, left_out) for move in result.moves]))
    if revised == original.data:
        if run.source and run.source.is_file() and wrote(run, read_file(run.source)):
            _restore(run, run.source, front)
            (run.folder / _WRITTEN).unlink()
        return result.but(written=None, written_digest=None)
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


def revised_by(result: Edit, inputs: EditInputs, original: Original) -> tuple[bytes, dict[Change, str]]:
    """In Word, what waits for the author is in comments beside the tracked changes."""
    changes = [move.change for move in result.moves if move.accepted]
    return revise(with_comments(original, held_as_comments(result), inputs.outdated), changes)


def _unless_left_out(move: Move, left_out: dict[Change, str]) -> Move:
    if move.change not in left_out:
        return move
    reasons = [f"It was not written, because {left_out[move.change]}."]
    return move.model_copy(update={"outcome": "escalate", "reasons": reasons})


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
    with run.changing():
        notices = _restore(run, path, front)
        run.abandon()
        if run.has_result:
            result = stored_result(Edit, run)
            result = result.but(caveats=[*result.caveats, *notices], undone=True)
            store_with_page(run, concluded(result.but(held=True, moves=list(map(_taken_back, result.moves)))))
        (run.folder / _WRITTEN).unlink()
    return path


def _taken_back(move: Move) -> Move:
    return move.model_copy(update={"outcome": move.ruled}) if move.outcome == "approved" else move


def _restore(run: Run, path: Path, front: Front) -> list[str]:
    if lock := lock_on(path):
        raise InputError(
            f"{path.name} is open in a word processor, whose next save would bring the edit back. Close it first.\n"
            f"If it is not open, delete {lock.name}."
        )
    before = (run.folder / _BEFORE).read_bytes()
    if path.exists() and wrote(run, read_file(path)):
        write_among_users_files(path, before)
    elif backup := write_keeping_old(path, before, ORDINARY if path.exists() else PRIVATE):
        notice = f"{path.name} had changed since the edit. That version is now {backup.name}."
        front.say(notice)
        return [notice]
    return []


def store_with_page(run: Run, result: Edit) -> Edit:
    result = result.but(page=write_in_run(run, "page.html", edit_page(result)))
    store_result(run, result)
    return result
