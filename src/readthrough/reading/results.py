"""What a reading found. Everything shown as the draft's words is a Span of its Document."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, Field, computed_field

from ..findings.finding import Finding
from ..findings.letter import Paragraph
from ..readers.notes import Jotting, Note, Pointing
from ..readers.people import Person
from ..readers.questions import Question
from ..runs.result import Result
from ..text.document import Document, Span
from ..text.sections import Section
from ..text.trust import Ledger
from .audience import Audience
from .contexts import Context
from .criteria import Assessed, Judged
from .kind import Kind


class Pull(BaseModel):
    """Words that people are predicted to highlight or remember (2 most, 1 some), or to slide over (-1)."""

    span: Span
    strength: int


def pull_of(span: Span, pulls: Sequence[Pull]) -> float:
    """The strengths within `span`, each by its share of the length."""
    inside = ((pull.strength, span.cut(pull.span.start, pull.span.end)) for pull in pulls if pull.span.overlaps(span))
    return sum(strength * len(part.text) for strength, part in inside) / len(span.text)


class Recall(BaseModel):
    """None, or an empty list, where nothing survived."""

    in_a_sentence: str | None
    stuck: list[Span] = []
    retelling: str | None = None
    peak: str | None = None
    ending: str | None = None
    most_alive: str | None = None
    would_do: str | None = None


class Glance(BaseModel):
    halts: bool
    pass_on: str | None


class Lookup(Pointing):
    question: str
    tried: list[Span]
    found: bool
    account: str


class Reader(Person):
    stake: str | None = None
    status: Literal["finished", "quit", "failed"] = "finished"
    failure: str | None = None
    notes: list[Note] = []
    went_on: list[Note] = []
    """The notes that they made after leaving, if they read the rest as a favour."""
    closing_after_leaving: str | None = None
    questions: list[Question] = []
    closing: str | None = None
    judged: list[Judged] = []
    remembers: str | None = None
    """What they had in mind of the text before a section."""
    kept: int = 0
    """How many of their notes, from the first, were taken over from the reading before."""
    recall: Recall | None = None
    glance: Glance | None = None
    lookup: Lookup | None = None
    take: int = Field(default=1, exclude=True)
    """Which of this person's reads it is."""
    as_favour: bool = Field(default=False, exclude=True)
    """Whether they are now reading on after leaving."""
    repeats: list["Reader"] = []
    """The same person's other reads, each made afresh."""

    @property
    def seat(self) -> str:
        if self.as_favour:
            return f"{self.role}-{self.initial}-favour"
        return f"{self.role}-{self.initial}" + (f"-{self.take}" if self.take > 1 else "")

    @property
    def all_notes(self) -> list[Note]:
        return [*self.notes, *self.went_on]

    def but(self, **changes: Any) -> "Reader":
        return self.model_copy(update=changes)

    @property
    def reads(self) -> list["Reader"]:
        return [read for read in (self, *self.repeats) if read.status != "failed"]

    def needles(self, passage: int | None) -> list[float]:
        return [note.needle for read in self.reads for note in read.notes if note.passage == passage]

    @property
    def high(self) -> Note:
        return max(self.notes, key=lambda note: (note.needle, note.pull))

    @property
    def low(self) -> Note:
        return min(self.notes, key=lambda note: (note.needle, not note.quit, note.pull))

    @property
    def outcome(self) -> str:
        if self.status == "failed":
            return f"failed after passage {self.notes[-1].passage}" if self.notes else "failed"
        if self.lookup:
            return "found the answer" if self.lookup.found else "did not find the answer"
        if self.glance:
            return "stopped to look" if self.glance.halts else "scrolled past"
        if stop := next((note for note in self.notes if note.would_stop), None):
            return f"finished, but would have stopped at passage {stop.passage}"
        return f"left at passage {self.notes[-1].passage}" if self.status == "quit" else "finished"


class Witness(BaseModel):
    """A real person who read the draft. No simulated reader sees any of this."""

    id: str
    name: str
    status: Literal["finished", "quit", "commented"]
    notes: list[Jotting]
    why_stopped: str | None = None
    remembered: str | None = None
    older: bool = False
    comparison: list[str] = []

    @property
    def initial(self) -> str:
        return self.name[0].upper()

    @property
    def role(self) -> str:
        return "a real person"

    @property
    def outcome(self) -> str:
        left = next((f" at passage {note.passage}" for note in self.notes if note.quit and note.passage), "")
        outcome = f"left{left}" if self.status == "quit" else self.status
        return f"{outcome}, on an older draft" if self.older else outcome


class Skim(Pointing):
    """`span` is the element that decided, unless that was the title, the reading time or nothing."""

    what_it_is: str | None
    """None where only counts were made."""
    would_open: bool
    decided_by: Literal["title", "reading time", "text", "nothing"]
    why: str


class Gist(BaseModel):
    text: str
    inferred: bool


class Landing(BaseModel):
    verdict: Literal["landed", "partly", "missed"]
    kept: str | None
    lost: str | None


class Opinion(BaseModel):
    about: str
    opinion: str


class Portrait(Pointing):
    """`span` is where the voice turns into someone else's."""

    writer: str
    turn: str | None


class Shift(BaseModel):
    """One reader at one passage, in two readings."""

    reader: str
    old: Note
    new: Note
    noise: bool
    """It came before any change, or lies within the spread of repeated reads."""


class Aligned(BaseModel):
    old: int | None
    new: int | None
    changed: bool


class Reworded(BaseModel):
    """Whole sentences. `old` is empty for an addition, and `new` for a cut."""

    old: str
    new: str
    passage: int


class Revision(BaseModel):
    """This reading beside an earlier one."""

    previous: str
    passages: list[Aligned]
    first_change: int | None
    """The first passage of this draft at which a reader could know that anything had changed."""
    readers: list[Reader]
    """The same people's earlier reads."""
    shifts: list[Shift]
    gone: list[Finding] = []
    """The earlier troubles that did not come up again. Their places are in the earlier text."""
    unmet: list[Finding] = []
    """Those that could not have come up, since their readers or the check did not get that far."""
    still: list[str] = []
    new: list[str] = []
    """The ids of this reading's troubles that were there before, and of those that were not."""
    by_chance: list[str] = []
    """The ids of the gone and new ones that no change can account for."""
    changes: list[Reworded] = []
    previous_page: str | None = None
    account: list[str]


class Since(BaseModel):
    """The ids of the findings that lie in changed paragraphs, and of those that a change elsewhere brought about."""

    at: list[str] = []
    caused: list[str] = []
    places: list[int] = []
    """Where the places in changed paragraphs start."""


class Reading(Result):
    ROUGH_LACKS: ClassVar[tuple[str, ...]] = ("recall", "pass_on")

    title: str
    document: Document
    kind: Kind
    kind_reason: str
    quick: bool = False
    counted: bool = False
    """Whether its notes are counts made by code, and not a reader's words."""
    audience: Audience | None = None
    context: Context = "link"
    nobody_cares: str | None = None
    skim: Skim | None = None
    readers: list[Reader] = []
    gist: Gist | None = None
    landing: Landing | None = None
    ledger: Ledger | None = None
    portrait: Portrait | None = None
    questions: list[str] = []
    opinions: list[Opinion] = []
    better_audience: str | None = None
    problem: Literal["not opened", "left early"] | None = None
    """A fault of structure, which comes before anything finer."""
    revision: Revision | None = None
    pulls: list[Pull] = []
    memorable: list[Pull] = []
    people: list[Witness] = []
    offers_interview: bool = False
    section: Section | None = None
    """If only a part was read. `document` then has that part's blocks and passages alone."""
    criteria: list[Assessed] = []
    since: Since | None = None
    findings: list[Finding] = []
    letter: list[Paragraph] = []
    summary: str = ""
    """The letter as plain text."""

    def as_data(self) -> dict[str, Any]:
        return super().as_data() | {"opinions": [{"about": sealed.about} for sealed in self.opinions]}

    def unsealed(self) -> dict[str, Any]:
        return self.model_dump(mode="json", include={"run", "model", "opinions"})

    @property
    def timed(self) -> bool:
        return not self.quick and self.kind not in ("reference", "short")

    @property
    def is_skimmed(self) -> bool:
        return self.section is None

    @property
    def reported(self) -> list[Finding]:
        """Its troubles; or beside an earlier version, those that come of the changes."""
        ours = {*self.since.at, *self.since.caused} if self.since else None
        return [one for one in self.findings if one.is_trouble and (ours is None or one.id in ours)]

    @property
    def repeated(self) -> bool:
        return any(reader.repeats for reader in self.readers)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def still_reading(self) -> list[int]:
        """For each passage, how many of the reads reached it."""
        reads = [read for reader in self.readers for read in reader.reads if self.timed]
        return [sum(len(read.notes) >= passage.number for read in reads) for passage in self.document.passages]

    @property
    def has_ledger(self) -> bool:
        return not self.quick and self.kind not in ("fiction", "poetry")
