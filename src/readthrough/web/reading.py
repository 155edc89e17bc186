"""A reading's page, asking its readers, and reading again."""

from pathlib import Path

from starlette.responses import Response

from ..api import asking
from ..driving.answers import answers_about
from ..driving.drafts import open_draft
from ..errors import InputError
from ..readers.answers import Answers
from ..reading.commands import exporting
from ..reading.commands import reading as api
from ..reading.commands.past_readings import reading_run
from ..reading.inputs import ReadInputs
from ..reading.pages.page import reading_facts
from ..reading.results import Reading
from ..runs.folders import Run
from ..runs.stored import stored_inputs, stored_result
from .desk import Asked, Desk, Told
from .jobs import start_job
from .pieces import add_version, piece_of
from .standing import has_changed


def show(desk: Desk, run: Run) -> Response:
    reading = stored_result(Reading, run)
    piece = piece_of(desk.folder, run)
    file = piece and piece.file
    own = desk.folder.name_of(file) if file and file.is_relative_to(desk.folder.path) else None
    return desk.page(
        "reading",
        ["reading/pages/reading.js"],
        run=run,
        asked=answers_about(run),
        drafts=desk.folder.drafts(),
        own=own,
        piece=piece,
        is_revised=piece and has_changed(piece, run),
        earlier=reading.revision and desk.to("runs", reading.revision.previous),
        **reading_facts(reading),
    )


def show_asked(desk: Desk, run: Run) -> Response:
    return desk.go("runs", stored_result(Answers, run).reading, at="now")


def ask(desk: Desk, asked: Asked) -> Response:
    run = desk.folder.run(asked["run"])
    if not asked["question"]:
        raise InputError("Write your question first.")
    return desk.start(
        "Asking",
        lambda options: asking.ask(asked["who"], asked["question"], run=str(run.folder), options=options),
        asked,
        about=run,
        options=desk.options_for(run),
    )


def again(desk: Desk, asked: Asked) -> Response:
    run = desk.folder.run(asked["run"])
    piece = piece_of(desk.folder, run)
    given = desk.draft_in(asked)
    if piece and given:
        add_version(desk.folder, piece, given)
    if (draft := given or (piece.file if piece else None)) is None:
        raise InputError("Give it the revised text: drop the file, paste the words, or pick it from the folder.")
    return read_again(desk, asked, run, draft)


def read_again(desk: Desk, asked: Asked, run: Run, draft: Path) -> Response:
    was = stored_inputs(ReadInputs, run)
    if was.quick:
        return start_job(desk, asked, "read", draft)
    if not was.pictures and open_draft(draft, was.language).document.text == was.document.text:
        raise InputError(
            f"The desk's copy of {draft.name} is as it was at that reading. "
            "If you have revised it somewhere else, drop the new version here."
        )
    return desk.start(
        f"Reading {draft.name} again", lambda options: api.again(draft, run=str(run.folder), options=options), asked
    )


def export(desk: Desk, asked: Asked) -> Response:
    run = desk.folder.run(asked["run"])
    suffix = ".md" if asked["as"] == "md" else ".docx"
    told = Told()
    content = exporting.exported(stored_result(Reading, reading_run(str(run.folder), skims=True)), run, suffix, told)
    return desk.download(f"{run.source.stem if run.source else 'draft'}.read{told.copy_mark}{suffix}", content)
