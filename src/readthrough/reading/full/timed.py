"""What a model is shown at each passage, and what it says of it."""

from pydantic import BaseModel, Field

from ...minds.brief import Said
from ...readers.notes import Needle, Note
from ...readers.progress import Watcher
from ...runs.branches import unless_failed
from ...text.document import Passage
from ...text.layout import laid_out, numbered
from ...text.words import reading_time
from ..contexts import in_opening
from ..results import Reader
from ..sitting import Sitting
from ..timed import read_through

# Memory is bounded, as a person's is, which also keeps the cost in step with the length.
_PASSAGES_IN_MIND = 2
_RECENT_NOTES = 5
_STRONG_NOTES = 3


class Reaction(BaseModel):
    expected: Said = Field(description="What you were expecting or hoping for before this passage, in a few words.")
    got: Said = Field(description="What it did to you, as you would mutter it. One or two short sentences.")
    sentence: int = Field(description="The number of the sentence that did it, or 0 if no one sentence did.")
    needle: Needle = Field(description="-2 done, -1 drifting, 0 steady, 1 interested, 2 leaning in.")
    skimming: bool = Field(description="Whether your eyes began to jump ahead.")
    quit: bool = Field(description="Whether you stop reading here, for good.")


class Closing(BaseModel):
    closing: Said = Field(description="What you are left with now that it is over. Two or three sentences.")


async def read(sitting: Sitting, reader: Reader, watcher: Watcher) -> Reader:
    reader = await read_through(sitting, reader, react, watcher)
    if reader.status != "finished" or reader.take > 1:
        return reader
    recent = sitting.document.passages[-_PASSAGES_IN_MIND:]
    asked = sitting.ask("closing", reader.seat, Closing, reader=reader, notes=remembered(reader.notes), recent=recent)
    last = await unless_failed(asked)
    return reader.but(closing=sitting.checked(last.closing)) if last else reader


async def react(sitting: Sitting, reader: Reader, passage: Passage) -> Note:
    document = sitting.document
    before = document.passages[: passage.number - 1]
    units = document.units(passage)
    answer = await sitting.ask(
        "passage",
        reader.seat,
        Reaction,
        reader=reader,
        notes=remembered(reader.notes),
        recent=before[-_PASSAGES_IN_MIND:],
        words_to_read=passage.words,
        number=passage.number,
        total=len(document.passages),
        left=reading_time(sum(later.words for later in document.passages[passage.number :])),
        opening=in_opening(sitting.context, document, passage),
        text=laid_out(document, passage, numbered=True),
    )
    return Note(
        passage=passage.number,
        needle=answer.needle,
        expected=sitting.checked(answer.expected),
        got=sitting.checked(answer.got),
        span=numbered(units, answer.sentence),
        skimming=answer.skimming,
        quit=answer.quit,
    )


def remembered(notes: list[Note]) -> list[Note]:
    """The latest notes, and the strongest of the older ones."""
    older = notes[:-_RECENT_NOTES]
    recent = notes[-_RECENT_NOTES:]
    strong = sorted(older, key=lambda note: -abs(note.needle))[:_STRONG_NOTES]
    return sorted(strong, key=lambda note: note.passage) + recent
