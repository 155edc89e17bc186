"""One reader meets the draft a passage at a time, and never sees past the one in front of them."""

from collections.abc import Awaitable, Callable

from ..minds.faults import SeatFailed
from ..readers.notes import Note
from ..readers.progress import Progress, Watcher
from ..readers.questions import Question
from ..text.document import Passage
from .contexts import CONTEXTS
from .results import Reader
from .sitting import Sitting

React = Callable[[Sitting, Reader, Passage], Awaitable[tuple[Note, list[Question]]]]
"""Gives a reader's note on a passage, and their questions as these then stand."""


async def read_through(sitting: Sitting, reader: Reader, react: React, watcher: Watcher) -> Reader:
    """From wherever the reader's notes end."""
    passages = sitting.document.passages
    for passage in passages[len(reader.notes) :]:
        watcher.watch(progress_of(reader, len(passages)))
        try:
            note, questions = await react(sitting, reader, passage)
        except SeatFailed as failure:
            reader = reader.but(status="failed", failure=str(failure))
            break
        note = _under_the_rules(note, reader, sitting)
        reader = reader.but(notes=[*reader.notes, note], questions=questions)
        if note.quit:
            reader = reader.but(status="quit")
            break
    watcher.watch(progress_of(reader, len(passages)))
    return reader


def _under_the_rules(note: Note, reader: Reader, sitting: Sitting) -> Note:
    if reader.as_favour:
        return note.model_copy(update={"quit": False, "after_leaving": True})
    if CONTEXTS[sitting.context].must_finish:
        is_first = not any(earlier.would_stop for earlier in reader.notes)
        return note.model_copy(update={"quit": False, "would_stop": note.quit and is_first})
    if sitting.context == "slush" and note.level < 0:
        return note.model_copy(update={"quit": True})
    return note


def progress_of(reader: Reader, passages: int) -> Progress:
    is_reading = reader.status == "finished" and len(reader.notes) < passages
    outcome = None if is_reading else reader.outcome
    role = "going on as a favour" if reader.as_favour else reader.role
    return Progress(reader.seat, reader.name, reader.initial, role, reader.notes, passages, outcome)
