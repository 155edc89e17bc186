"""Write changes into a draft's own format, and check by reading it back that only they were made."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from ..errors import InputError
from ..text.builder import revised_document
from ..text.changes import Change, Unwritable
from ..text.comment import Comment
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
    source: Document
    """The draft that changes were made for."""
    is_copy: bool = False


def revisable(document: Document, name: str | None, data: bytes | None) -> Original:
    suffix = PurePath(name or "").suffix.lower()
    if data is not None and suffix in (*MARKDOWN, *PLAIN, ".docx") and not data.startswith(b"{\\rtf"):
        return Original(data, suffix, document, document)
    copy = markdown_copy(document).encode()
    return Original(copy, ".md", _read(copy, ".md", document.language), document, is_copy=True)


def with_comments(original: Original, comments: Sequence[Comment], outdated: Sequence[str]) -> Original:
    """Only a Word file takes them. Those of the editor's that read as `outdated` go, and none is there twice."""
    if not ((comments or outdated) and original.suffix == ".docx"):
        return original
    from .word.comments import with_comments_renewed

    return replace(original, data=with_comments_renewed(original.data, original.document, comments, outdated))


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
    placed = [_placed(change, original.source, before) for change in changes]
    if original.suffix == ".docx":
        from .word.edits import with_tracked_changes

        data = with_tracked_changes(original.data, before, placed)
    else:
        data = with_changes(original.data, before, placed, plain=original.suffix in PLAIN)
    try:
        after = _read(data, original.suffix, before.language)
    except InputError as error:
        raise Unwritable("the file could not be read back with it") from error
    wanted = revised_document(before, placed)
    if after.text.split() != wanted.text.split() or len(after.blocks) != len(wanted.blocks):
        raise Unwritable("it would not read back as written, for the markup around it")
    if _protected(after) != _protected(before):
        raise Unwritable("it would disturb a link, code or a footnote")
    return data


def _placed(change: Change, source: Document, document: Document) -> Change:
    """A Markdown copy can differ from its source by a character here and there, which moves every offset."""
    span = change.span
    if document.text == source.text:
        return change
    if change.to is not None or not span.text.strip():
        return _by_its_block(change, source, document)
    places = (found.start() for found in re.finditer(re.escape(span.text), document.text))
    at = min(places, key=lambda place: abs(place - span.start), default=None)
    if at is None:
        raise Unwritable("its place in the file cannot be found")
    return Change(document.span(at, at + len(span.text)), change.replacement)


def _by_its_block(change: Change, source: Document, document: Document) -> Change:
    """For one that has no words to be found by."""

    def moved(offset: int) -> int:
        for was, now in zip(source.blocks, document.blocks, strict=False):
            if was.start <= offset <= was.end and was.text == now.text:
                return offset - was.start + now.start
        raise Unwritable("its place in the file cannot be found")

    span = document.span(moved(change.span.start), moved(change.span.end))
    return Change(span, change.replacement, None if change.to is None else moved(change.to))


def _protected(document: Document) -> list[tuple[str, str, str]]:
    marks = (mark for mark in document.marks if mark.kind in ("link", "code", "footnote"))
    return sorted((mark.kind, mark.target, document.text[mark.start : mark.end]) for mark in marks)
