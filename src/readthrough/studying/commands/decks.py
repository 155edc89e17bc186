"""`study --deck`."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...driving.drafts import Draft, Place
from ...driving.front import Front
from ...driving.job import Job, Work
from ...driving.running import start
from ...driving.settings import Options, choose_model
from ...driving.writing import write_for_user
from ...errors import InputError
from ...languages.detection import language_code
from ...minds.usage import guess_tokens
from ...runs.folders import Run
from ...runs.stored import stored_inputs, stored_result
from ...storage import PRIVATE
from ...text.document import Document
from ..deck import make_deck
from ..pages.notes import anki_deck
from ..results import Deck, DeckInputs
from ..reviewing import Card
from ..sections import sections_of
from .depths import DEPTHS
from .studying import session_store, sessions_of, sources_in


def check_deck_name(file: Path) -> None:
    if file.suffix.lower() != ".apkg":
        raise InputError("An Anki deck is an .apkg file. Name one.")
    if not file.absolute().parent.is_dir():
        raise InputError(f"There is no folder {file.parent} to write the deck in.")


def packed(deck: Deck, run: Run) -> bytes:
    return anki_deck([Card(question, run.id, deck.title, run.record.started) for question in deck.cards])


def _commit(run: Run, inputs: DeckInputs, deck: Deck, front: Front) -> Deck:
    if deck.cards and inputs.file:
        mode = Place(run.source).mode if len(inputs.sources) == 1 else PRIVATE
        write_for_user(inputs.file, packed(deck, run), front, mode)
    return deck


def _tokens(inputs: DeckInputs) -> tuple[int, int]:
    kept = {card.section.text for card in inputs.kept}
    sections = [section.text for section in sections_of(inputs.sources) if section.text not in kept]
    return sum(900 + guess_tokens(text) for text in sections), 600 * len(sections)


DECK = Job(
    "deck",
    DeckInputs,
    Deck,
    Work(make_deck, DEPTHS.for_model),
    _tokens,
    _commit,
    when_rough="its cards are stock questions, with the source's key sentences in place of an answer",
    role="coach",
    needs=lambda _: set(),
)


def deck(
    sources: Sequence[Draft],
    file: str | os.PathLike[str] | None = None,
    *,
    language: str | None = None,
    options: Options | None = None,
) -> Deck:
    """Make cards for all of `sources`, and write them to `file` for Anki. An unchanged section keeps its cards."""
    options = options or Options()
    target = None if file is None else Path(file).absolute()
    if target:
        check_deck_name(target)
    given: Sequence[Draft] = [sources] if isinstance(sources, str | os.PathLike | Document) else sources
    named, place = sources_in(given, options.front)
    choice = choose_model(options)
    inputs = DeckInputs(sources=named, language=language and language_code(language), file=target)
    wanted = {section.text for section in sections_of(named)}
    for run in [] if options.fresh else sessions_of(DECK.name):
        # Stock questions are not worth keeping once there is a model that can write better.
        is_as_good = run.record.model.spec == choice.spec or not run.record.model.rough
        if run.has_result and is_as_good and stored_inputs(DeckInputs, run).language == inputs.language:
            cards = [card for card in stored_result(Deck, run).cards if card.section.text in wanted]
            inputs.kept += cards
            wanted -= {card.section.text for card in cards}
    return start(DECK, inputs, place, choice, options, store=session_store())
