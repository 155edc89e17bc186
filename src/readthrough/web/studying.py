"""A session or a review in two panes, and what is due."""

from datetime import UTC, datetime

from starlette.responses import Response

from ..api.conversations import conversation
from ..runs.folders import Run
from ..runs.stored import stored_inputs
from ..studying.commands import reviewing
from ..studying.commands import studying as api
from ..studying.dialogue import StudyPrompt
from ..studying.pages.coaching import coaching_facts
from ..studying.pages.notes import anki_deck, notes_text
from ..studying.results import StudyInputs
from ..studying.wording import progress_text
from .desk import Asked, Desk


def show(desk: Desk, run: Run) -> Response:
    turns = [(one.prompt, one.said) for one in conversation(run) if isinstance(one.prompt, StudyPrompt)]
    inputs = stored_inputs(StudyInputs, run) if run.record.job == "study" else StudyInputs(sources=[])
    notebook = api.notebook_of(run)
    return desk.page(
        "study", run=run, notebook=notebook, progress=progress_text(notebook), **coaching_facts(inputs, turns)
    )


def notes(desk: Desk, asked: Asked) -> Response:
    run = api.session_named(str(desk.folder.run(asked["run"]).folder))
    return desk.download(f"{run.source.stem if run.source else 'study'}.notes.md", notes_text(api.notebook_of(run)))


def due(desk: Desk, _: Asked) -> Response:
    cards = reviewing.cards()
    now = datetime.now(UTC)
    return desk.page(
        "review",
        due=[card for card in cards if card.due <= now],
        later=[card for card in cards if card.due > now],
        begun=reviewing.unfinished_review(),
    )


def review(desk: Desk, asked: Asked) -> Response:
    if begun := reviewing.unfinished_review():
        return desk.go("runs", begun.id, at="now")
    return desk.start(
        "Review",
        lambda options: reviewing.review(everything=asked["do"] == "all", options=options),
        asked,
        options=desk.options_for_any_run,
    )


def deck(desk: Desk, _: Asked) -> Response:
    return desk.download("readthrough.apkg", anki_deck(reviewing.cards()))
