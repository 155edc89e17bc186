"""A block's words and styles as a format finds them, tidied into one text."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from .document import BlockKind, Mark, MarkKind, Origin
from .picture import Drawing
from .printable import TURNING, printable

Style = tuple[MarkKind, str]
"""A kind of mark and its target."""

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_CLEAN = _LIGATURES | dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff" + TURNING), "")
_SPACES = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_AROUND_BREAK = re.compile(r" ?\n\s*")
_POINTS = ("footnote", "page")


@dataclass(frozen=True, slots=True)
class Run:
    """Text in one style. A line break in it is one the author meant."""

    text: str
    styles: tuple[Style, ...] = ()
    drawing: Drawing | None = None
    """For a run that stands for a picture."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A block that has no place in a document yet. Its marks count from its own start."""

    kind: BlockKind
    text: str
    origin: Origin
    level: int
    marker: str
    marks: list[Mark]
    words: int
    drawing: Drawing | None = None


def cleaned(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_CLEAN))


def flowed(runs: Iterable[Run]) -> tuple[str, list[Mark]]:
    """Join runs with single spacing, and find the stretch that each style covers."""
    parts: list[str] = []
    length = 0
    gap = ""
    stretches: dict[Style, list[list[int]]] = {}
    previous: tuple[Style, ...] = ()
    for run in runs:
        text = _SPACES.sub(" ", cleaned(run.text))
        if "\n" in text:
            text = _AROUND_BREAK.sub("\n", text)
        core = text.strip()
        gap += text[: len(text) - len(text.lstrip())]
        start = length
        if core:
            space = ""
            if gap and parts:
                space = "\n" if "\n" in gap else " "
            parts.append(space + printable(core))
            start = length + len(space)
            length = length + len(parts[-1])
            gap = text[len(text.rstrip()) :]
        for style in run.styles:
            if style in previous and style in stretches and style[0] not in _POINTS:
                stretches[style][-1][1] = length
            elif core or style[0] in _POINTS:
                stretches.setdefault(style, []).append([start, length])
        previous = run.styles if core else tuple(style for style in previous if style in run.styles)
    marks = [Mark(kind, start, end, target) for (kind, target), found in stretches.items() for start, end in found]
    return "".join(parts), sorted(marks, key=lambda mark: mark.start)
