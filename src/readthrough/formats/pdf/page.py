"""A PDF's page, as placed words."""

from dataclasses import dataclass, field

from ...text.document import MarkKind

Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top, as the PDF has them."""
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
    pictures: dict[tuple[float, float], Bounds] = field(default_factory=dict)
    """By each one's distance from the top of the page, and from its left."""
