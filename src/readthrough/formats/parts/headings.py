"""Find the headings that an author made by hand, with large, bold or centred type, and no style."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...text.words import count_words
from .paragraphs import Paragraph

_MOST_WORDS = 12
_LARGER = 1.15
_NUMBER_LINE = re.compile(r"(?:(?:chapter|part|cap[ií]tulo) )?(?:[\dIVXL]+|(?<= )[\w-]+)[.:]?", re.IGNORECASE)
_DISTINCT = 0.8


class _Look(NamedTuple):
    """Of two looks, the greater is the higher rank."""

    size: float
    centred: bool
    capitals: bool
    bold: bool


def promote_headings(paragraphs: Sequence[Paragraph]) -> None:
    """A look must mark two headings, or else the title, since one such line is as likely a motto or a signature."""
    worded = [paragraph for paragraph in paragraphs if paragraph.role != "placeholder" and paragraph.text.strip()]
    sizes: Counter[float] = Counter()
    for paragraph in worded:
        sizes[paragraph.size] += len(paragraph.text)
    if not sizes:
        return
    body = sizes.most_common(1)[0][0]
    styled = [paragraph.level for paragraph in worded if paragraph.role == "heading"]
    has_prose = any(len(paragraph.text) > 10 * _MOST_WORDS for paragraph in worded)
    # Beside styled headings, or among lines that are all short, bold is more likely a stress.
    looks_suffice = has_prose and len(styled) < 2
    alike: dict[_Look, list[Paragraph]] = defaultdict(list)
    for paragraph, following in pairwise(worded):
        look = _look_of(paragraph)
        leads_text = look != _look_of(following) or _NUMBER_LINE.fullmatch(paragraph.text.strip())
        if look and leads_text and _stands_out(paragraph, look, body, by_look_alone=looks_suffice):
            alike[look].append(paragraph)
    looks = [look for look, lines in alike.items() if _are_headings(lines, look, body, first=worded[0])]
    for rank, look in enumerate(sorted(looks, reverse=True), max(styled, default=0) + 1):
        for paragraph in alike[look]:
            is_title = alike[look] == [worded[0]]
            paragraph.role = "heading"
            paragraph.level = 1 if is_title else rank


def _look_of(paragraph: Paragraph) -> _Look | None:
    text = paragraph.text.strip()
    if paragraph.role != "paragraph" or len(text) > 10 * _MOST_WORDS or not 0 < count_words(text) <= _MOST_WORDS:
        return None
    is_a_sentence = text.endswith((".", "!", "”", '"')) and count_words(text) > 3 and not text.isupper()
    if is_a_sentence or text.endswith((",", ";", ":")):
        return None
    bold = all(("strong", "") in run.styles for run in paragraph.runs if run.text.strip())
    return _Look(paragraph.size, paragraph.centred, text.isupper(), bold)


def _stands_out(paragraph: Paragraph, look: _Look, body: float, *, by_look_alone: bool) -> bool:
    if body and look.size >= _LARGER * body:
        return True
    if paragraph.starts_page and (look.centred or look.bold or look.capitals):
        return True
    if not by_look_alone or paragraph.text.rstrip().endswith((".", "!")):
        return False
    return (look.bold or look.centred) and not paragraph.text.lstrip()[0].islower()


def _are_headings(lines: list[Paragraph], look: _Look, body: float, first: Paragraph) -> bool:
    if len(lines) == 1:
        return lines[0] is first and (look.centred or look.size > body)
    # The names of a script's speakers come again and again.
    return look.size > body or len({line.text for line in lines}) >= _DISTINCT * len(lines)
