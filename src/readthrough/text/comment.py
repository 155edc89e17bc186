"""Someone's remark in the margin."""

from dataclasses import dataclass

from .document import Span

PRODUCT = "Readthrough"
"""The author of the comments and tracked changes that we write."""
EDITOR = "Readthrough’s editor"
"""Its comments go into the draft itself, which must not then be taken for an export."""


@dataclass(frozen=True)
class Comment:
    author: str
    initials: str
    text: str
    span: Span


@dataclass(frozen=True)
class FoundComment:
    """A comment in someone else's copy, whose text may differ from ours."""

    author: str
    text: str
    on: str
    before: str
    """The words of its paragraph that lead up to `on`."""
