"""A PDF's page, as placed words."""

from dataclasses import dataclass, field

from ...text.document import MarkKind

BROKEN = "\ufffe"
"""How PDFium gives a hyphen at the end of a line."""


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    base: float
    """The baseline's distance from the top of the page."""
    size: float
    marks: tuple[MarkKind, ...]
    link: str | None = None
    note: str | None = None
    """The raised number that follows it."""
    opens_paragraph: bool = False


@dataclass
class Page:
    number: int
    height: float
    words: list[Word]
    unreadable: bool = False
    pictures: list[float] = field(default_factory=list)
    """The distance of each from the top of the page."""
