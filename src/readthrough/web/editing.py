"""An edit's page, on which the author accepts or rejects each move that the gate lets through."""

from pathlib import Path

from starlette.responses import Response

from ..driving.front import Front
from ..editing.commands import choosing, edit_files
from ..editing.commands.editing import edit
from ..editing.pages.page import edit_facts
from ..editing.results import Edit
from ..errors import InputError, ReadthroughError
from ..formats.parts.limits import read_file
from ..reading.commands.past_readings import readings
from ..runs.folders import Run
from ..runs.stored import stored_result
from .desk import Asked, Desk

_CHOICES = ("accept", "reject")


def show(desk: Desk, run: Run) -> Response:
    result = stored_result(Edit, run)
    read = (r for r in readings(run.store) if run.source and (r.source, r.store) == (run.source, run.store))
    target = stale = None
    try:
        target = edit_files.target_of(run) if any(move.choosable for move in result.moves) else None
    except ReadthroughError as error:
        stale = str(error)
    return desk.page(
        "edit",
        run=run,
        target=target,
        stale=stale,
        written=result.written and Path(result.written).name,
        last_reading=next(read, None),
        **edit_facts(result),
    )


def _draft_of(run: Run) -> Path:
    if run.source is None:
        raise InputError("This edit was not of a file in this folder, so it can only be downloaded.")
    return run.source


def gate(desk: Desk, asked: Asked) -> Response:
    """For moves that were only proposed, or for a draft that has changed since."""
    run = desk.folder.run(asked["run"])
    draft = _draft_of(run)
    was = stored_result(Edit, run)
    return desk.start(
        f"Editing {draft.name}",
        lambda options: edit(draft, audience=was.audience, keep=was.keep, hold=True, options=options),
        asked,
    )


def choose(desk: Desk, asked: Asked) -> Response:
    run = desk.folder.run(asked["run"])
    moves = stored_result(Edit, run).moves
    accept, reject = ([move.number for move in moves if asked[f"move-{move.number}"] == word] for word in _CHOICES)
    if asked["do"] != "save":
        content, suffix = choosing.copy_with_chosen(run, accept, reject)
        return desk.download(f"{run.source.stem if run.source else 'draft'}.edited{suffix}", content)
    _draft_of(run)
    with desk.starting:
        choosing.write_chosen(run, accept, reject, Front())
    return desk.go("runs", run.id)


def edited(desk: Desk, asked: Asked) -> Response:
    path = desk.folder.draft(stored_result(Edit, desk.folder.run(asked["run"])).written or "")
    return desk.download(path.name, read_file(path))


def undo(desk: Desk, asked: Asked) -> Response:
    run = desk.folder.run(asked["run"])
    with desk.starting:
        if (latest := edit_files.last_applied(_draft_of(run))) is None or latest.id != run.id:
            raise InputError("This edit is undone already, or a later one has to be undone first.")
        edit_files.undo(_draft_of(run))
    return desk.go("runs", run.id)
