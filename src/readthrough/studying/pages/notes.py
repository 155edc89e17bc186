"""A session's notes as Markdown, and its questions as an Anki deck."""

import io
import sqlite3
import time
import zipfile
from collections.abc import Sequence
from contextlib import closing
from html import escape
from itertools import count

from ...pages.render import render_markdown
from ..results import Notebook
from ..reviewing import Card

# Anki matches a deck and a note type by these numbers, and a note by its GUID, so none of them may ever change.
_DECK = 1_735_128_041
_NOTE_TYPE = 1_735_128_042
_LAST_CHANGED = 1_700_000_000
"""On import Anki keeps whichever of two notes was changed later, so ours are all older than any user's edit."""


def notes_text(notebook: Notebook) -> str:
    return render_markdown("studying/pages/notes.md.j2", notebook=notebook)


def _answer_of(card: Card) -> list[str]:
    """A question from the built-in mind or from the first release has none of its own."""
    if card.question.answer:
        return [card.question.answer]
    return [f"Your own answer, graded as complete: {card.own_answer}" if card.own_answer else "The key points:"]


def anki_deck(cards: Sequence[Card]) -> bytes:
    import genanki

    sides = {
        "name": "Question",
        "qfmt": "{{Question}}<p><small>{{Source}}</small>",
        "afmt": "{{FrontSide}}<hr id=answer>{{Passage}}",
    }
    fields = [{"name": name} for name in ("Question", "Passage", "Source")]
    note_type = genanki.Model(_NOTE_TYPE, "Readthrough", fields, [sides])
    deck = genanki.Deck(_DECK, "Readthrough")
    for card in cards:
        passage = "<br><br>".join(map(escape, [*_answer_of(card), *map(str, card.question.rests_on)]))
        written = [escape(card.question.text), passage, escape(f"{card.title}: {card.question.section.title}")]
        deck.add_note(genanki.Note(note_type, written, guid=card.question.id))
    # genanki's own way to a file leaves its database, with the sources' words, in the temporary folder.
    with closing(sqlite3.connect(":memory:")) as database:
        genanki.Package(deck).write_to_db(database.cursor(), _LAST_CHANGED, count(int(time.time() * 1000)))
        database.commit()
        collection = database.serialize()
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("collection.anki2", collection)
        archive.writestr("media", "{}")
    return package.getvalue()
