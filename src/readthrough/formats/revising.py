"""Write changes into a draft's own format, and check by reading it back that only they were made."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from ..errors import InputError
from ..text.changes import HEADING, Change, Unwritable, applied
from ..text.document import Document
from .files import document_in
from .markdown.copy import markdown_copy
from .markdown.edits import with_changes
from .markdown.typed import MARKDOWN, PLAIN


@dataclass(frozen=True)
class Original:
    """A draft as it can be revised: its own file if that is Markdown, text or Word, or else a Markdown copy."""

    data: bytes
    suffix: str
    document: Document
    is_copy: bool = False


def revisable(document: Document, name: str | None, data: bytes | None) -> Original:
    suffix = PurePath(name or "").suffix.lower()
    if data is not None and suffix in (*MARKDOWN, *PLAIN, ".docx") and not data.startswith(b"{\\rtf"):
        return Original(data, suffix, document)
    copy = markdown_copy(document).encode()
    return Original(copy, ".md", _read(copy, ".md", document.language), is_copy=True)


def revise(original: Original, changes: Sequence[Change]) -> tuple[bytes, dict[Change, str]]:
    """The revised file, and why each change that had to be left out was."""
    try:
        return _written(original, changes), {}
    except Unwritable as error:
        if len(changes) == 1:
            return original.data, {changes[0]: str(error)}
    half = len(changes) // 2
    left_out = revise(original, changes[:half])[1] | revise(original, changes[half:])[1]
    try:
        return _written(original, [change for change in changes if change not in left_out]), left_out
    except Unwritable as error:
        return original.data, dict.fromkeys(changes, str(error)) | left_out


def _read(data: bytes, suffix: str, language: str) -> Document:
    return document_in(data, f"draft{suffix}", language)


def _written(original: Original, changes: Sequence[Change]) -> bytes:
    before = original.document
    if not changes:
        return original.data
    placed = [_placed(change, before) for change in changes]
    if original.suffix == ".docx":
        from .word.edits import with_tracked_changes

        data = with_tracked_changes(original.data, before, placed)
    else:
        data = with_changes(original.data, before, placed, plain=original.suffix in PLAIN)
    try:
        after = _read(data, original.suffix, before.language)
    except InputError as error:
        raise Unwritable("the file could not be read back with it") from error
    wanted = applied(before.text, [Change(c.span, HEADING.sub("", c.replacement)) for c in placed])
    if after.text.split() != wanted.split():
        raise Unwritable("it would not read back as written, for the markup around it")
    if _protected(after) != _protected(before):
        raise Unwritable("it would disturb a link, code or a footnote")
    return data


def _placed(change: Change, document: Document) -> Change:
    """A Markdown copy can differ from its source by a character here and there, which moves every offset."""
    span = change.span
    if document.text[span.start : span.end] == span.text:
        return change
    places = (found.start() for found in re.finditer(re.escape(span.text), document.text))
    at = min(places, key=lambda place: abs(place - span.start), default=None)
    if at is None:
        raise Unwritable("its place in the file cannot be found")
    return Change(document.span(at, at + len(span.text)), change.replacement)


def _protected(document: Document) -> list[tuple[str, str, str]]:
    marks = (mark for mark in document.marks if mark.kind in ("link", "code", "footnote"))
    return sorted((mark.kind, mark.target, document.text[mark.start : mark.end]) for mark in marks)
