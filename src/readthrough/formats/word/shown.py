"""Which of a Word file's elements show which of its words, so that comments and changes can be put on them."""

from docx.oxml.parser import OxmlElement

from ..parts.archive import Element
from .names import W

Shown = tuple[Element, str]
"""An element that shows some of the text, and that text."""


def stand_in(words: str) -> Shown:
    """For words that no run of the body holds as they are read: a number, a symbol, a formula, a box or a picture."""
    paragraph, run, text = map(OxmlElement, ("w:p", "w:r", "w:t"))
    run.append(text)
    paragraph.append(run)
    return text, words


def is_stand_in(element: Element) -> bool:
    return next(element.iterancestors(W + "body"), None) is None
