"""What a round found."""

from datetime import date
from typing import ClassVar

from pydantic import BaseModel

from ..readers.notes import ChapterNote, Moment
from ..runs.result import Result
from ..storage import Stored
from .manuscript import Chapter
from .personas import Persona

HEADINGS = {
    "overall": "Overall reaction",
    "landed": "What landed",
    "lost_interest": "Where I lost interest",
    "disbelieved": "What I didn't believe",
    "protagonist": "Did the protagonist hold me?",
    "ending": "Did the ending land?",
    "bottom_line": "The bottom line",
}


class BetaInputs(Stored):
    title: str
    round: int
    today: date
    draft_modified: str
    chapters: list[Chapter]
    personas: list[Persona]


class Reaction(BaseModel):
    overall: str
    landed: list[Moment]
    lost_interest: list[Moment]
    disbelieved: list[Moment]
    protagonist: str
    ending: str
    bottom_line: str


class PanelReader(BaseModel):
    persona: Persona
    notes: list[ChapterNote] = []
    reaction: Reaction | None = None
    """None for a reader who failed."""
    file: str | None = None

    @property
    def put_down_at(self) -> int | None:
        return next((note.chapter for note in self.notes if note.put_down), None)


class BetaRound(Result):
    ROUGH_LACKS: ClassVar[tuple[str, ...]] = ("disbelieved", "own_words")

    title: str
    round: int
    chapters: list[str]
    readers: list[PanelReader]
    decisions: str | None = None
    """The file in which the author records their choices. The product never writes it."""
