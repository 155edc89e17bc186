"""A session or a review in two panes, and what is due."""

from datetime import UTC, datetime

from starlette.responses import Response

from ..api.conversations import conversation
from ..errors import InputError
from ..runs.folders import Run
from ..runs.stored import stored_inputs, stored_result
from ..studying.commands import reviewing
from ..studying.commands import studying as api
from ..studying.commands.decks import packed
from ..studying.dialogue import StudyPrompt
from ..studying.pages.coaching import Turns, coaching_facts, is_shut
from ..studying.pages.notes import anki_deck, notes_text
from ..studying.results import Deck, StudyInputs
from ..studying.wording import progress_text
from .desk import Asked, Desk


def _as_it_stands(run: Run) -> tuple[StudyInputs, Turns]:
    turns = [(one.prompt, one.said) for one in conversation(run) if isinstance(one.prompt, StudyPrompt)]
    return stored_inputs(StudyInputs, run) if run.record.job == "study" else StudyInputs(sources=[]), turns


def show(desk: Desk, run: Run) -> Response:
    notebook = api.notebook_of(run)
    facts = coaching_facts(*_as_it_stands(run), is_over=run.has_result)
    return desk.page("study", run=run, notebook=notebook, progress=progress_text(notebook), **facts)


def notes(desk: Desk, asked: Asked) -> Response:
    run = api.session_named(str(desk.folder.run(asked["run"]).folder))
    if is_shut(*_as_it_stands(run), is_over=run.has_result):
        raise InputError("The notes quote the source, which is shut until you have answered.")
    return desk.download(f"{run.source.stem if run.source else 'study'}.notes.md", notes_text(api.notebook_of(run)))


def show_deck(desk: Desk, run: Run) -> Response:
    return desk.page("deck", run=run, deck=stored_result(Deck, run))


def whole_deck(desk: Desk, asked: Asked) -> Response:
    run = desk.folder.run(asked["run"])
    return desk.download(f"{run.source.stem if run.source else 'cards'}.apkg", packed(stored_result(Deck, run), run))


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
