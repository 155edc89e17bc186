"""What a reader made of one place, whether they are simulated or real, and in a piece or a book."""

from typing import Literal

from pydantic import BaseModel, computed_field

from ..text.document import Span

ATTENTION = {-2: "done", -1: "drifting", 0: "steady", 1: "interested", 2: "leaning in"}
Needle = Literal[-2, -1, 0, 1, 2]
Trouble = Literal["lost", "bored", "doubted"]
MomentKind = Literal["loved", "doubted", "drifted", "lost"]


class Pointing(BaseModel):
    """Something said about one place in the draft, or about none."""

    span: Span | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def quote(self) -> str | None:
        return self.span.text if self.span else None


class Remarked(Pointing):
    """Pages, reports and comments show any note through these, and so need not know its fields."""

    quit: bool = False

    @property
    def manner(self) -> list[str]:
        """How they were reading, each in a word or two."""
        return []

    @property
    def details(self) -> dict[str, str]:
        """What else they said, each under its label."""
        return {}


class Bearing(Pointing):
    """What a reader took to bear on one of the criteria, by its number."""

    criterion: int
    convinced: bool


class Note(Remarked):
    """A simulated reader's, at one passage."""

    passage: int
    needle: int | float
    expected: str | None = None
    got: str
    trouble: Trouble | None = None
    skimming: bool = False
    would_stop: bool = False
    """Whether this is where someone who must finish would have left."""
    after_leaving: bool = False
    bearings: list[Bearing] = []
    pull: float = 0
    """Its passage's predicted pull, which settles a tie between needles."""

    @property
    def level(self) -> int:
        return round(self.needle)

    @property
    def attention(self) -> str:
        return ATTENTION[self.level]

    @property
    def manner(self) -> list[str]:
        ways = {
            "lost": self.trouble == "lost",
            "bored": self.trouble == "bored",
            "doubting": self.trouble == "doubted",
            "skimming": self.skimming,
            "would have stopped here": self.would_stop,
            "read after leaving": self.after_leaving,
        }
        return [way for way, is_so in ways.items() if is_so]

    @property
    def details(self) -> dict[str, str]:
        return {"Expected": self.expected} if self.expected else {}


class Jotting(Remarked):
    """A real person's tap or words. `passage` is None for what has no place in this draft."""

    passage: int | None
    needle: int | None = None
    got: str | None = None
    older: bool = False
    """Whether they read another wording of it."""

    @property
    def attention(self) -> str:
        return "commented" if self.needle is None else ATTENTION[self.needle]

    @property
    def manner(self) -> list[str]:
        return ["on an older wording"] if self.older else []


class Moment(BaseModel):
    """A place in the book, and what a reader said of it. `quote` is cut from the chapter by code."""

    kind: MomentKind
    chapter: int
    quote: str | None
    said: str
    start: int | None = None
    """Of the quote, in its chapter."""


class Muddle(BaseModel):
    """Someone whom a reader could not place, or took for another."""

    name: str
    taken_for: str | None


class ChapterNote(BaseModel):
    chapter: int
    needle: int
    note: str
    moments: list[Moment] = []
    put_down: bool = False
    expects: str | None = None
    """Their guess, made before they read on."""
    muddles: list[Muddle] = []
    knows_the_book: bool = False

    @property
    def attention(self) -> str:
        return ATTENTION[self.needle]
