"""Tell what a line break in typed text means: the margin, a line of verse, or a new paragraph."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

Break = Literal["space", "line", "paragraph"]

_STOPPED = re.compile(r"[.!?…:。！？][\"'”’»)\]」』*_]*$")
_SENTENCE_END = re.compile(r"(?:[.!?…—。！？]|[^\W\d] \w+[:,]|^[A-Z]\w*(?: \w+){4,})[\"'”’»」)*_]*$|\w[.!?] [A-Z]")
_INDENT = re.compile(r"\t| {3}|[\u2003\u3000]")
_VERSE_WIDTH = 60
_WIDEST_MARGIN = 135
_SLACK = 0.85
"""Text copied from a page was wrapped by its printed width, so its full lines vary in length."""


@dataclass(frozen=True)
class Layout:
    """How a file was typed."""

    margin: int | None
    """Where lines were wrapped, if they were."""
    breaks_paragraphs: bool
    """Whether a single line break can end a paragraph."""
    spaced: bool
    """Whether blank lines separate most paragraphs."""


def find_layout(stretches: Sequence[Sequence[str]], *, markdown: bool) -> Layout:
    """`stretches` are the runs of prose lines between blank lines."""
    breaks = [pair for lines in stretches for pair in pairwise(lines)]
    wrapped = sorted(len(a) for a, b in breaks if not stopped(a) and b.lstrip()[:1].islower())
    margin = wrapped[len(wrapped) * 9 // 10] if len(wrapped) * 4 >= max(1, len(breaks)) else None
    if margin and not 25 <= margin <= _WIDEST_MARGIN:
        margin = None
    spaced = len(stretches) > 1 and max(map(len, stretches)) <= 30
    # Markdown joins lines, but a note-taking app shows each long one as the paragraph it was typed as.
    unwrapped = margin is None and any(len(a) > _WIDEST_MARGIN * 2 for a, _ in breaks)
    return Layout(margin, not markdown or unwrapped, spaced)


def read_breaks(lines: Sequence[str], layout: Layout) -> list[Break]:
    """The meaning of each break between `lines`."""
    if _is_verse(lines, layout):
        return ["line"] * (len(lines) - 1)
    return ["paragraph" if _ends_paragraph(a, b, layout) else "space" for a, b in pairwise(lines)]


def stopped(line: str) -> bool:
    return bool(_STOPPED.search(line.rstrip()[-8:]))


def looks_like_prose(text: str) -> bool:
    """As against code."""
    return bool(_SENTENCE_END.search(text)) and not re.search("[;{]\n|=", text)


def _reaches(margin: int, line: str, following: str) -> bool:
    """Whether the next word would not have fitted on `line`."""
    return len(line) + 1 + len(following.lstrip().partition(" ")[0]) > margin * _SLACK


def _is_verse(lines: Sequence[str], layout: Layout) -> bool:
    width = max(map(len, lines))
    unstopped = sum(not stopped(line) for line in lines[:-1])
    if width > _VERSE_WIDTH or unstopped * 2 < len(lines) - 1 or (len(lines) == 2 and not layout.spaced):
        return False
    if any("</" in line for line in lines):
        return False
    running_on = sum(
        _reaches(max(width, layout.margin or 0), a, b) and b.lstrip()[:1].islower() for a, b in pairwise(lines)
    )
    return layout.margin is None or running_on * 2 < len(lines) - 1


def _ends_paragraph(line: str, following: str, layout: Layout) -> bool:
    if _INDENT.match(following) and stopped(line) and (layout.margin is None or not _INDENT.match(line)):
        return True
    if not layout.breaks_paragraphs:
        return False
    if following.lstrip()[:1].islower() and not stopped(line):
        return False
    if layout.margin is None:
        return True
    if following[:1].isspace() and not line[:1].isspace():
        return stopped(line)
    if layout.spaced:
        return False
    return not _reaches(layout.margin, line, following) and (stopped(line) or len(line) < layout.margin / 2)
