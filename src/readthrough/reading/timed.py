"""One reader meets the draft a passage at a time, and never sees past the one in front of them."""

from collections.abc import Awaitable, Callable

from ..minds.faults import SeatFailed
from ..readers.notes import Note
from ..readers.progress import Progress, Watcher
from ..text.document import Passage
from .results import Reader
from .sitting import Sitting

React = Callable[[Sitting, Reader, Passage], Awaitable[Note]]


async def read_through(sitting: Sitting, reader: Reader, react: React, watcher: Watcher) -> Reader:
    passages = sitting.document.passages
    for passage in passages:
        watcher.watch(progress_of(reader, len(passages)))
        try:
            note = await react(sitting, reader, passage)
        except SeatFailed as failure:
            reader = reader.but(status="failed", failure=str(failure))
            break
        if sitting.context == "slush" and note.level < 0:
            note = note.model_copy(update={"quit": True})
        reader = reader.but(notes=[*reader.notes, note], status="quit" if note.quit else "finished")
        if note.quit:
            break
    watcher.watch(progress_of(reader, len(passages)))
    return reader


def progress_of(reader: Reader, passages: int) -> Progress:
    is_reading = reader.status == "finished" and len(reader.notes) < passages
    outcome = None if is_reading else reader.outcome
    return Progress(reader.seat, reader.name, reader.initial, reader.role, reader.notes, passages, outcome)
