"""Put real Word comments on the words that they are about."""

import io
from collections.abc import Sequence

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.parser import OxmlElement

from ...text.comment import Comment, FoundComment
from ...text.document import Document
from ...text.printable import printable
from ..parts.archive import Archive
from .copy import word_copy
from .reader import WordText, read_word, related_xml
from .runs import cut_runs, shows, typed_offsets
from .styles import W


def comment_on_original(original: bytes, document: Document, comments: Sequence[Comment]) -> bytes | None:
    """The author's own file with `comments` added, or None if its words are no longer `document`'s."""
    text = read_word(Archive(original, "The draft"))
    return _commented(text, document, comments) if shows(text.shown, document) else None


def comment_on_copy(document: Document, comments: Sequence[Comment]) -> bytes:
    return _commented(word_copy(document), document, comments)


def _commented(text: WordText, document: Document, comments: Sequence[Comment]) -> bytes:
    starts, ends = typed_offsets(text.shown, document)
    stretches = [(starts[comment.span.start], ends[comment.span.end - 1]) for comment in comments]
    # A span that the file spells otherwise, such as a row of ornaments, takes the character before it.
    places = cut_runs(
        text.shown, [(start, end) if start < end else (max(0, end - 1), max(1, end)) for start, end in stretches]
    )
    for comment, runs in zip(comments, places, strict=True):
        added = text.part.comments.add_comment(*map(printable, (comment.text, comment.author, comment.initials)))
        named = {W + "id": str(added.comment_id)}
        reference = OxmlElement("w:r")
        reference.append(OxmlElement("w:commentReference", named))
        runs[0].addprevious(OxmlElement("w:commentRangeStart", named))
        runs[-1].addnext(reference)
        runs[-1].addnext(OxmlElement("w:commentRangeEnd", named))
    return saved(text)


def saved(text: WordText) -> bytes:
    file = io.BytesIO()
    text.part.package.save(file)
    return file.getvalue()


def comments_in(archive: Archive) -> list[FoundComment]:
    text = read_word(archive)
    comments, shown = related_xml(text.part, RELATIONSHIP_TYPE.COMMENTS), dict(text.shown)
    before: dict[str | None, str] = {}
    on: dict[str | None, str] = {}
    covering: set[str | None] = set()
    paragraph = ""
    for element in text.part.element.iter():
        words, name = " " if element.tag == W + "p" else shown.get(element, ""), element.get(W + "id")
        paragraph = "" if element.tag == W + "p" else paragraph + words
        if element.tag in (W + "commentRangeStart", W + "commentReference") and name not in on:
            before[name], on[name] = paragraph, ""
            covering.add(name)
        if element.tag in (W + "commentRangeEnd", W + "commentReference"):
            covering.discard(name)
        for name in covering:
            on[name] += words
    return [
        FoundComment(
            author=comment.get(W + "author", ""),
            text=" ".join("".join(t.text or "" for t in part.iter(W + "t")) for part in comment.iter(W + "p")).strip(),
            on=on.get(comment.get(W + "id"), ""),
            before=before.get(comment.get(W + "id"), ""),
        )
        for comment in (() if comments is None else comments.iterchildren(W + "comment"))
    ]
