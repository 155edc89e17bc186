"""Put real Word comments on the words that they are about."""

import io
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.parser import OxmlElement

from ...text.comment import EDITOR, Comment, FoundComment
from ...text.document import Document
from ...text.printable import one_line, printable
from ..parts.archive import Archive, Element
from .copy import word_copy
from .names import W
from .package import related_xml
from .reader import WordText, read_word
from .runs import cut_runs, parent_of, shows, typed_offsets
from .shown import is_stand_in

COMMENT_MARKS = (W + "commentRangeStart", W + "commentRangeEnd", W + "commentReference")


def comment_on_original(original: bytes, document: Document, comments: Sequence[Comment]) -> bytes | None:
    """The author's own file with `comments` added, or None if its words are no longer `document`'s."""
    text = read_word(Archive(original, "The draft"))
    if not shows(text.shown, document) or not _held_stretches(text):
        return None
    return _commented(text, document, comments)


def with_comments_renewed(
    original: bytes, document: Document, comments: Sequence[Comment], outdated: Sequence[str]
) -> bytes:
    """One that the author has typed in no longer reads as it did, and so stays."""
    text = read_word(Archive(original, "The draft"))
    if not shows(text.shown, document) or not _held_stretches(text):
        return original
    ours = [one for one in comments_of(text.part) if one.get(W + "author") == EDITOR]
    there = {one_line(_words_of(one)) for one in ours}
    wanted = {one_line(comment.text): comment for comment in comments}
    unwanted = set(map(one_line, outdated)) - set(wanted)
    stale = [one for one in ours if one_line(_words_of(one)) in unwanted]
    for comment in stale:
        _remove(comment.get(W + "id"), text.part)
    new = [comment for words, comment in wanted.items() if words not in there]
    return _commented(text, document, new) if new or stale else original


def _remove(name: str | None, part: Any) -> None:
    comments = part.part_related_by(RELATIONSHIP_TYPE.COMMENTS).element
    for element in [*comments, *part.element.iter(*COMMENT_MARKS)]:
        if element.get(W + "id") == name:
            parent_of(element).remove(element)


def comments_of(part: Any) -> list[Element]:
    comments = related_xml(part, RELATIONSHIP_TYPE.COMMENTS)
    return [] if comments is None else list(comments.iterchildren(W + "comment"))


def _words_of(comment: Element) -> str:
    return " ".join("".join(t.text or "" for t in part.iter(W + "t")) for part in comment.iter(W + "p")).strip()


def comment_on_copy(document: Document, comments: Sequence[Comment]) -> bytes:
    return _commented(word_copy(document), document, comments)


def _commented(text: WordText, document: Document, comments: Sequence[Comment]) -> bytes:
    starts, ends = typed_offsets(text.shown, document)
    held = _held_stretches(text)
    stretches = [_on_runs(starts[comment.span.start], ends[comment.span.end - 1], held) for comment in comments]
    for comment, place in zip(comments, cut_runs(text.shown, stretches), strict=True):
        runs = [run for run in place if not is_stand_in(run)]
        added = text.part.comments.add_comment(*map(printable, (comment.text, comment.author, comment.initials)))
        named = {W + "id": str(added.comment_id)}
        reference = OxmlElement("w:r")
        reference.append(OxmlElement("w:commentReference", named))
        runs[0].addprevious(OxmlElement("w:commentRangeStart", named))
        runs[-1].addnext(reference)
        runs[-1].addnext(OxmlElement("w:commentRangeEnd", named))
    return saved(text)


def _held_stretches(text: WordText) -> list[tuple[int, int]]:
    """Those of the shown text that runs of the body hold."""
    edges = pairwise(accumulate((len(words) for _, words in text.shown), initial=0))
    return [
        edge for edge, (element, words) in zip(edges, text.shown, strict=True) if words and not is_stand_in(element)
    ]


def _on_runs(start: int, end: int, held: list[tuple[int, int]]) -> tuple[int, int]:
    """What no run holds, such as a text box or a row of ornaments, takes the nearest character before it."""
    first, last = held[max(0, bisect_left(held, (end, 0)) - 1)]
    if max(start, first) < min(end, last):
        return start, end
    nearest = max(first + 1, min(end, last))
    return nearest - 1, nearest


def saved(text: WordText) -> bytes:
    file = io.BytesIO()
    text.part.package.save(file)
    return file.getvalue()


def comments_in(archive: Archive) -> list[FoundComment]:
    text = read_word(archive)
    shown = dict(text.shown)
    before: dict[str | None, str] = {}
    on: dict[str | None, str] = {}
    covering: set[str | None] = set()
    paragraph = ""
    for element in text.part.element.iter():
        words = " " if element.tag == W + "p" else shown.get(element, "")
        name = element.get(W + "id")
        paragraph = "" if element.tag == W + "p" else paragraph + words
        if element.tag in (W + "commentRangeStart", W + "commentReference") and name not in on:
            before[name] = paragraph
            on[name] = ""
            covering.add(name)
        if element.tag in (W + "commentRangeEnd", W + "commentReference"):
            covering.discard(name)
        for name in covering:
            on[name] += words
    return [
        FoundComment(
            author=comment.get(W + "author", ""),
            text=_words_of(comment),
            on=on.get(comment.get(W + "id"), ""),
            before=before.get(comment.get(W + "id"), ""),
        )
        for comment in comments_of(text.part)
    ]
