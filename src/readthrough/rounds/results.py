"""What a round found."""

from datetime import date
from typing import ClassVar, Literal

from pydantic import BaseModel

from ..findings.finding import Finding, Place
from ..findings.letter import Paragraph
from ..readers.notes import ChapterNote, Moment
from ..readers.questions import Question
from ..runs.result import Result
from ..storage import Stored
from .manuscript import Chapter
from .personas import Persona
from .tags import Tagged

HEADINGS = {
    "overall": "Overall reaction",
    "landed": "What landed",
    "lost_interest": "Where I lost interest",
    "disbelieved": "What I didn't believe",
    "protagonist": "Did the protagonist hold me?",
    "ending": "Did the ending land?",
    "bottom_line": "The bottom line",
}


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
    questions: list[Question] = []
    """Their places are in their own chapters."""
    file: str | None = None

    @property
    def put_down_at(self) -> int | None:
        return next((note.chapter for note in self.notes if note.put_down), None)


class Member(BaseModel):
    """One of the cast."""

    name: str
    also: list[str] = []
    """What else they are called."""
    who: str
    first: Place
    last: Place
    chapters: list[int]
    muddled: list[str] = []
    """A sentence for each time that a reader mixed them up, or had forgotten them."""


class Stretch(BaseModel):
    """What happens in one part of a chapter."""

    chapter: int
    happened: str
    turn: str | None = None
    place: Place | None = None
    """Where the turn comes."""


class BookCheck(BaseModel):
    """What is found in the text itself, apart from any reader."""

    slips: list[Finding] = []
    spellings: list[str] = []
    """The ids of those slips that are one name spelt two ways."""
    cast: list[Member] = []
    stretches: list[Stretch] = []
    unchecked: list[int] = []
    """The chapters in which a slip could have been missed, because a part of the check failed."""
    dismissed: int = 0


class Thread(BaseModel):
    """A question or a promise, as one reader or several carried it."""

    words: str
    is_promise: bool
    readers: list[str]
    opened: int
    place: Place | None
    answered: int | None
    answer: Place | None
    thought_of: list[int]
    """The chapters at which anyone had it in mind."""
    quiet: tuple[int, int] | None
    """The first and last chapter of the longest stretch in which nobody did."""
    fate: Literal["answered", "dropped", "open", "faded"]
    """It is dropped if it was never met and a reader minded, and faded if they all stopped carrying it."""
    minded: dict[str, str] = {}
    """Their words, by name."""

    @property
    def lasted(self) -> int:
        """In chapters, for as long as anyone had it in mind."""
        return (self.answered or max(self.thought_of, default=self.opened)) - self.opened


class Foresight(BaseModel):
    name: str
    chapter: int | None
    """The first at whose end they guessed it. None if they never did."""
    guess: str | None = None


class Turn(BaseModel):
    what: str
    is_secret: bool
    """Whether the author named it."""
    chapter: int | None
    """None for a secret that was not found in the book."""
    place: Place | None = None
    foreseen: list[Foresight] = []

    @property
    def guessed_from(self) -> int | None:
        return min((one.chapter for one in self.foreseen if one.chapter), default=None)


class Changes(BaseModel):
    """This round beside the one before. Only major troubles are followed."""

    earlier: int
    chapters: list[int]
    """Those whose words changed, by their numbers now."""
    removed: list[int] = []
    """The chapters that were cut whole, by their numbers then."""
    gone: list[Finding] = []
    """Their places are in the earlier text."""
    still: list[str] = []
    new: list[str] = []
    by_chance: list[str] = []
    """The ids of the gone and new ones in chapters that did not change."""


class EarlierRound(BaseModel):
    number: int
    chapters: list[Chapter]
    readers: list[PanelReader]
    findings: list[Finding]


class CheckInputs(Stored):
    title: str
    chapters: list[Chapter]
    file: str | None = None
    """The name of a story that is one file."""
    dismissed: dict[str, str | None] = {}
    """What each slip that the author has dismissed was about, by its id, if that is still on record."""


class BetaInputs(CheckInputs):
    round: int
    today: date
    draft_modified: str
    personas: list[Persona]
    secrets: list[str] = []
    decisions: str = ""
    others: list[PanelReader] = []
    """Those who have read this round already."""
    check: BookCheck | None = None
    """If this round's text has had one."""
    earlier: EarlierRound | None = None


class Continuity(Result):
    title: str
    chapters: list[str]
    check: BookCheck
    decisions: str | None = None


class BetaRound(Result):
    ROUGH_LACKS: ClassVar[tuple[str, ...]] = ("disbelieved", "own_words", "threads", "guesses", "cast", "continuity")

    title: str
    round: int
    chapters: list[str]
    readers: list[PanelReader]
    """Those who read in this run."""
    others: list[PanelReader] = []
    findings: list[Finding] = []
    tags: dict[str, Tagged] = {}
    """By the id of each finding that is not simply open."""
    threads: list[Thread] = []
    turns: list[Turn] = []
    check: BookCheck | None = None
    changes: Changes | None = None
    letter: list[Paragraph] = []
    summary: str = ""
    """The letter as plain text."""
    story: str | None = None
    decisions: str | None = None
    """The file in which the author records their choices. The product writes nothing in it."""

    @property
    def panel(self) -> list[PanelReader]:
        """All who have read this round, with the hater last."""
        return sorted([*self.others, *self.readers], key=lambda reader: reader.persona.type == "hater")
