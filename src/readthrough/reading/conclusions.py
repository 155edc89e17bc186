"""What code concludes from a reading's record."""

from typing import Literal

from ..findings.wording import quoted
from ..readers.notes import Note
from ..text.builder import PICTURE, UNSEEN
from ..text.words import counted
from .inputs import ReadInputs
from .results import Reading

_HOLLOW = 0.75


def caveats_of(reading: Reading, inputs: ReadInputs) -> list[str]:
    said = [warning for warning in inputs.document.warnings if warning != UNSEEN]
    said += _of_pictures(reading, inputs)
    if kept := max((reader.kept for reader in reading.readers), default=0):
        which = "passage 1" if kept == 1 else f"passages 1 to {kept}"
        said.append(f"Readers cannot look ahead, so their notes on the unchanged {which} are kept from last time.")
    if reading.section:
        said.append("Only this section was read and checked, and passages are counted from its start.")
    return said


def _of_pictures(reading: Reading, inputs: ReadInputs) -> list[str]:
    places = [block for block in reading.document.blocks if block.kind == "placeholder"]
    shown = sum(block.start in inputs.pictures for block in places)
    said = [f"Readers were shown {counted(shown, PICTURE.lower())}."] if shown else []
    if unseen := len(places) - shown:
        things = "1 picture or other embedded thing" if unseen == 1 else f"{unseen} pictures or other embedded things"
        said.append(f"Readers were not shown {things}, and had only any caption or description.")
    return said


def structural_problem(reading: Reading) -> Literal["not opened", "left early"] | None:
    if reading.section and not reading.section.is_first:
        return None
    read = [reader for reader in reading.readers if reader.status != "failed"]
    if reading.timed and read and len(read) == len(reading.readers):
        early = max(1, len(reading.document.passages) / 3)
        if all(
            reader.status == "quit" and reader.notes[-1].passage <= early for person in read for reader in person.reads
        ):
            return "left early"
    if reading.skim is None or reading.skim.would_open:
        return None
    if reading.landing:
        held = reading.landing.verdict != "missed"
    elif reading.counted or not reading.timed:
        held = bool(read) and all(reader.status == "finished" for reader in read)
    else:
        held = any(reader.recall and reader.recall.in_a_sentence for reader in read)
    return None if held else "not opened"


def is_hollow(reading: Reading) -> bool:
    """Nothing survived, and nearly every sentence would fit anywhere: what is missing is with the author."""
    recalls = [reader.recall for reader in reading.readers if reader.recall]
    ledger = reading.ledger
    forgotten = bool(recalls) and not any(recall.in_a_sentence or recall.stuck for recall in recalls)
    return (
        forgotten
        and not reading.section
        and ledger is not None
        and ledger.counts["portable"] >= _HOLLOW * ledger.sentences
    )


def question_from_record(reading: Reading) -> list[str]:
    """Neutral questions for when no seat wrote any."""
    if reading.problem or reading.quick:
        return ["What do you want someone to expect of this from its title and first lines?"]
    general = "What do you most want a reader to carry away?"
    notes = [note for reader in reading.readers for note in reader.notes if note.span]
    if not notes:
        return [general] if any(reader.status != "failed" for reader in reading.readers) else []
    low = min(notes, key=lambda note: note.needle)
    high = max(notes, key=lambda note: note.needle)
    asked = [f"What did you want a reader to get from {_place(low)}?"] if low.level < 0 else []
    if high.level > 0:
        asked.append(f"How close is {_place(high)} to the heart of the piece, for you?")
    return [*asked, general]


def _place(note: Note) -> str:
    return quoted(note.span) if note.span else f"passage {note.passage}"
