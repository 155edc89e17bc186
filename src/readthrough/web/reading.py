"""A reading's page, asking its readers, and reading again."""

from starlette.responses import Response

from ..api import asking
from ..driving.front import Front
from ..errors import InputError
from ..readers.answers import Answers
from ..reading.commands import exporting
from ..reading.commands import reading as api
from ..reading.commands.past_readings import reading_run
from ..reading.pages.page import reading_facts
from ..reading.results import Reading
from ..runs.folders import Run
from ..runs.stored import stored_result
from .desk import Asked, Desk


def answers_about(desk: Desk, run: Run) -> list[Answers]:
    """Oldest first."""
    asks = (r for r in desk.folder.runs() if r.record.job in ("ask", "ask_panel") and r.store == run.store)
    given = [stored_result(Answers, one) for one in asks if one.has_result]
    return [answers for answers in reversed(given) if answers.reading == run.id]


def show(desk: Desk, run: Run) -> Response:
    reading = stored_result(Reading, run)
    there = run.source and run.source.is_relative_to(desk.folder.path) and run.source.exists()
    own = desk.folder.name_of(run.source) if run.source and there else None
    return desk.page(
        "reading",
        ["reading/pages/reading.js"],
        run=run,
        asked=answers_about(desk, run),
        drafts=desk.folder.drafts(),
        own=own,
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
    if (draft := desk.draft_in(asked) or run.source) is None:
        raise InputError("Give it the revised text: drop the file, paste the words, or pick it from the folder.")
    return desk.start(
        f"Reading {draft.name} again", lambda options: api.again(draft, run=str(run.folder), options=options), asked
    )


def export(desk: Desk, asked: Asked) -> Response:
    run = desk.folder.run(asked["run"])
    suffix = ".md" if asked["as"] == "md" else ".docx"
    content = exporting.exported(stored_result(Reading, reading_run(str(run.folder), skims=True)), run, suffix, Front())
    return desk.download(f"{run.source.stem if run.source else 'draft'}.read{suffix}", content)
