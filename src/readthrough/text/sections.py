"""Find a part of a draft by its heading."""

import re
from dataclasses import dataclass, replace
from itertools import islice

from ..errors import InputError
from .document import Block, Document, within
from .words import bare_words, count_words, shortened

_OWN_NUMBER = re.compile(
    r"(?:(?:chapter|section|part|§)\s*)?(\d{1,3}(?:\.\d{1,3})*)(?![\d,%])[.):]?(?:\s+|$)", re.IGNORECASE
)
_TO = re.compile(r"\.\.+|[-–—:]|\sto\s")
_MOST_LISTED = 30


@dataclass(frozen=True, slots=True)
class Section:
    """Its offsets are those of whole passages."""

    name: str
    start: int
    end: int
    is_first: bool
    is_last: bool


@dataclass(frozen=True, slots=True)
class _Heading:
    block: Block
    number: str | None
    words: str
    end: int


def section_named(document: Document, name: str) -> Section:
    """`name` is a heading's words, its number, or two of those with a dash or dots between."""
    headings = _headings(document)
    if not headings:
        raise InputError("needs headings, and this draft has none.", about="section")
    first, last = _meant(name.strip(), headings)
    if last.block.start < first.block.start:
        raise InputError(f"{name!r} runs backwards. Name the earlier section first.", about="section")
    text = [
        one
        for one in within(document.blocks, first.block.start, last.end)
        if one.kind not in ("heading", "scene_break")
    ]
    if not any(count_words(block.text) for block in text):
        raise InputError(f"{name!r} has no text under its heading.", about="section")
    opening = document.passage_at(first.block.start)
    closing = document.passage_at(text[-1].end - 1)
    called = first.block.text if first is last else f"{first.block.text} to {last.block.text}"
    return Section(called, opening.start, closing.end, opening.number == 1, closing.number == len(document.passages))


def only(document: Document, section: Section) -> Document:
    """Its passages count from 1, and its offsets are still the draft's. Nothing after it is there at all."""
    blocks = within(document.blocks, section.start, section.end)
    passages = within(document.passages, section.start, section.end)
    marks = tuple(mark for mark in document.marks if section.start <= mark.start <= section.end)
    noted = {mark.target for mark in marks if mark.kind == "footnote"}
    return replace(
        document,
        text=document.text[: section.end],
        words=sum(passage.words for passage in passages),
        blocks=tuple(blocks),
        sentences=tuple(within(document.sentences, section.start, section.end)),
        passages=tuple(replace(passage, number=number) for number, passage in enumerate(passages, 1)),
        marks=marks,
        footnotes=tuple(footnote for footnote in document.footnotes if footnote.label in noted),
    )


def _headings(document: Document) -> list[_Heading]:
    """They have the numbers that the author gave them. If there are none, they are counted, level by level."""
    blocks = [block for block in document.blocks if block.kind == "heading"]
    if blocks[1:] and all(block.level > blocks[0].level for block in blocks[1:]):
        blocks = blocks[1:]
    own = [_OWN_NUMBER.match(block.text) for block in blocks]
    is_numbered = 3 * len(list(filter(None, own))) > len(blocks)
    headings: list[_Heading] = []
    counts: dict[int, int] = {}
    for at, block in enumerate(blocks):
        closed = [count for level, count in counts.items() if level >= block.level]
        counts = {level: count for level, count in counts.items() if level < block.level}
        counts[block.level] = (closed[0] if closed else 0) + 1
        found = own[at] if is_numbered else None
        number = (found and found[1]) if is_numbered else ".".join(map(str, counts.values()))
        end = next(
            (later.start for later in islice(blocks, at + 1, None) if later.level <= block.level), len(document.text)
        )
        headings.append(_Heading(block, number, _levelled(block.text[found.end() if found else 0 :]), end))
    return headings


def _levelled(words: str) -> str:
    return " ".join(bare_words(words))


def _matching(name: str, headings: list[_Heading], *, loosely: bool) -> list[_Heading]:
    words = _levelled(name)
    found = [one for one in headings if one.number == name.strip().rstrip(".")]
    if found or not words or re.fullmatch(r"[\d\W]+", name):
        return found or [one for one in headings if one.block.text == name.strip()]
    found = [one for one in headings if words in (one.words, _levelled(one.block.text))]
    return found or [one for one in headings if loosely and f" {words}" in f" {_levelled(one.block.text)}"]


def _meant(name: str, headings: list[_Heading]) -> tuple[_Heading, _Heading]:
    readings = [(name, name), *((name[: sign.start()], name[sign.end() :]) for sign in _TO.finditer(name))]
    for loosely in (False, True):
        for first, last in readings:
            ends = [_matching(end, headings, loosely=loosely) for end in (first, last)]
            if not all(ends):
                continue
            if several := next((end for end in ends if end[1:]), None):
                raise InputError(f"{name!r} could be any of these:{_listed(several)}", about="section")
            return ends[0][0], ends[1][0]
    raise InputError(f"{name!r} is none of this draft's headings. They are:{_listed(headings)}", about="section")


def _listed(headings: list[_Heading]) -> str:
    lines = []
    for one in headings[:_MOST_LISTED]:
        number = f"{one.number} " if one.number and not _OWN_NUMBER.match(one.block.text) else ""
        lines.append(f"\n  {number}{shortened(one.block.text, 12)}")
    return "".join(lines) + ("\n  …" if headings[_MOST_LISTED:] else "")
