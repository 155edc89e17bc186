"""Find a Document's spans among a Word file's runs, splitting runs where a span starts or ends inside one."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from itertools import count, pairwise, takewhile

from ...text.document import Document
from ..parts.archive import Element, local_name
from .names import W
from .shown import Shown, is_stand_in

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


@cache
def _letters(character: str) -> str:
    """Reading tidies spaces, ligatures and ornaments, but the letters and digits stay, in order."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", character)))


def shows(shown: Sequence[Shown], document: Document) -> bool:
    return "".join(_letters(c) for _, text in shown for c in text) == "".join(map(_letters, document.text))


def typed_offsets(shown: Sequence[Shown], document: Document) -> tuple[list[int], list[int]]:
    """Where each character of `document` starts and ends in the text that the runs show."""
    typed = "".join(text for _, text in shown)
    starts: list[int] = []
    ends: list[int] = []
    at = owed = 0
    for offset, character in enumerate(document.text):
        start = at
        if letters := len(_letters(character)):
            # One typed character may hold several letters, as a ligature does.
            start = at - 1 if owed else next(k for k in range(at, len(typed)) if _letters(typed[k]))
            at = max(at, start)
            while owed < letters:
                at, owed = at + 1, owed + len(_letters(typed[at]))
            owed -= letters
            while (
                at < len(typed)
                and unicodedata.combining(typed[at])
                and not unicodedata.combining(document.text[offset + 1 : offset + 2] or " ")
            ):
                at += 1
        elif character.isspace():
            between_blocks = "\n\n" in document.text[max(0, offset - 1) : offset + 2]
            while at < len(typed) and typed[at].isspace() and not between_blocks:
                at += 1
        else:
            ahead = takewhile(lambda k: not _letters(typed[k]), range(at, len(typed)))
            if (found := next((k for k in ahead if typed[k] == character), None)) is not None:
                start = found
                at = found + 1
        starts.append(start)
        ends.append(at)
    return starts, ends


def cut_runs(shown: Sequence[Shown], stretches: Sequence[tuple[int, int]]) -> list[list[Element]]:
    """For each stretch of the text that the runs show, the runs that show it and nothing else."""
    starts, elements = _cut(shown, sorted({edge for stretch in stretches for edge in stretch}))
    if (held := next((element for element in elements if not is_stand_in(element)), None)) is not None:
        _renumber_copies(held.getroottree().getroot())
    return [list(map(parent_of, elements[bisect_left(starts, a) : bisect_left(starts, b)])) for a, b in stretches]


def unused_id(body: Element) -> int:
    used = (element.get(W + "id", "") for element in body.iter())
    return max((int(given) for given in used if given.isdecimal()), default=0) + 1


def _renumber_copies(body: Element) -> None:
    """Each half of a split run has its tracked change of format, and Word needs an id for each."""
    seen: set[str | None] = set()
    fresh = count(unused_id(body))
    for change in body.iter(W + "rPrChange"):
        if change.get(W + "id") in seen:
            change.set(W + "id", str(next(fresh)))
        seen.add(change.get(W + "id"))


def _cut(shown: Sequence[Shown], cuts: list[int]) -> tuple[list[int], list[Element]]:
    """Where each text element starts, and the elements, once no run has a cut inside it."""
    starts: list[int] = []
    elements: list[Element] = []
    at = 0
    for element, text in shown:
        touching = cuts[bisect_left(cuts, at) : bisect_right(cuts, at + len(text))]
        if touching:
            _isolate(element)
        edges = sorted({0, len(text), *(cut - at for cut in touching)})
        for start, end in pairwise(edges):
            if start:
                run = parent_of(element)
                run.addnext(following := deepcopy(run))
                element = following[-1]
            if len(edges) > 2:
                element.text = text[start:end]
                element.set(XML_SPACE, "preserve")
            starts.append(at + start)
            elements.append(element)
        at += len(text)
    return starts, elements


def parent_of(element: Element) -> Element:
    run = element.getparent()
    assert run is not None
    return run


def _isolate(element: Element) -> None:
    """Move whatever shares `element`'s run into runs of the same look, before and after it."""
    run = parent_of(element)
    properties = [child for child in run if local_name(child) == "rPr"]
    before = [child for child in reversed(list(element.itersiblings(preceding=True))) if child not in properties]
    for others, place in ((before, run.addprevious), (list(element.itersiblings()), run.addnext)):
        if others:
            twin = run.makeelement(run.tag, run.attrib)
            twin.extend([*map(deepcopy, properties), *others])
            place(twin)
