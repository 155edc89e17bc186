"""What each of the reading's jobs depends on, frozen when its run starts."""

from pathlib import Path

from ..storage import Stored
from ..text.document import Document
from ..text.picture import Picture
from ..text.sections import Section, only
from .audience import Audience
from .contexts import Context
from .kind import Kind
from .results import Reader, Reading, Witness

TITLE_WORDS = 30
SKIMMER = "skimmer"


class ReadInputs(Stored):
    title: str
    document: Document
    kind: Kind
    kind_reason: str
    named_audience: str | None = None
    saved_audience: Audience | None = None
    context: Context | None = None
    readers: int = 2
    gist: str | None = None
    task: str | None = None
    quick: bool = False
    repeat: int = 1
    previous: Reading | None = None
    language: str | None = None
    """The language that the user named, if they did."""
    export: Path | None = None
    people: list[Witness] = []
    criteria: Document | None = None
    criteria_file: Path | None = None
    """It is opened again only to see whether it has changed, since a stored run may come from anyone."""
    section: Section | None = None
    section_asked: str | None = None
    """As the user named it, by which it is found again in a revision."""
    pictures: dict[int, Picture] = {}
    """Those that the model is shown, by where each one's placeholder starts."""
    since: Document | None = None
    """An earlier version that nobody read."""
    settled: Reading | None = None
    """A reading of this very text, which has only to be set beside `since`."""
    redrawn: int | None = None
    """The first passage with a picture that the readers of `previous` were not shown."""
    earlier: Reading | None = None
    """For a section: a reading of the same text up to it, from which its readers remember that."""
    unchanged: int = 0
    """How many passages of `previous` its readers would meet just as they did, so that their notes hold."""
    is_alone: bool = True
    """False for one of many, whose readers are not saved for its folder."""

    @property
    def read(self) -> Document:
        """What readers meet."""
        return only(self.document, self.section) if self.section else self.document


class AskInputs(Stored):
    reading: Reading
    who: list[str]
    """Readers' names, or SKIMMER."""
    question: str


class CompareInputs(Stored):
    names: list[str]
    documents: list[Document]
    audience: str | None
    context: Context
    readers: list[Reader]

    @property
    def titles(self) -> bool:
        return all(document.words <= TITLE_WORDS for document in self.documents)


class InterviewInputs(Stored):
    document: Document
