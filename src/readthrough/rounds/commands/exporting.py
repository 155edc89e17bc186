"""A round as a file to hand on: comments in Word, or its letter."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...driving.front import Front
from ...errors import InputError
from ...formats.files import document_in
from ...formats.parts.limits import read_file
from ...runs.folders import Run
from ...runs.stored import stored_inputs, stored_result
from ...text.comment import Comment
from ...text.document import Document
from ..book import Book
from ..pages.comments import round_comments
from ..pages.page import letter_text
from ..results import BetaInputs, BetaRound
from .on_record import readers_of
from .stories import results_of, story_of


def exported_round(run: Run, suffix: str, front: Front) -> str | bytes:
    result = stored_result(BetaRound, run)
    if suffix.lower() == ".md":
        if not result.letter:
            raise InputError(f"Round {result.round} has no letter. Export it as .docx, for its readers' notes.")
        return letter_text(result)
    book = book_of(run)
    readers = readers_of([result, *results_of(story_of(run))], result.round)
    return with_comments(book, run, round_comments(result, readers, book), front)


def book_of(run: Run) -> Book:
    inputs = stored_inputs(BetaInputs, run)
    return Book.of(inputs.chapters, inputs.title)


def with_comments(book: Book, run: Run, comments: Sequence[Comment], front: Front) -> bytes:
    from ...formats.word.comments import comment_on_copy

    story = story_of(run)
    frozen = story.round(stored_result(BetaRound, run).round).snapshot()
    if len(frozen) == 1 and frozen[0].suffix.lower() == ".docx":
        if commented := _on_manuscript(story.folder / frozen[0].name, book, comments):
            return commented
        if commented := _on_manuscript(frozen[0], book, comments):
            front.say(f"{frozen[0].name} has changed or moved, so the comments are on it as it was for that round.")
            return commented
    front.say("The story is not one Word file, so the comments are on a plain copy of the text that was read.")
    return comment_on_copy(book.document, comments)


def _on_manuscript(file: Path, book: Book, comments: Sequence[Comment]) -> bytes | None:
    """None if a chapter is not in that file just as it was read."""
    from ...formats.word.comments import comment_on_original

    with suppress(InputError, OSError):
        data = read_file(file)
        document = document_in(data, file.name, book.document.language)
        if shifts := _shifts(book, document):
            return comment_on_original(data, document, [_moved(one, book, shifts) for one in comments])
    return None


def _shifts(book: Book, document: Document) -> list[int] | None:
    """How far each chapter lies from where the book has it, since a title page is no chapter."""
    shifts = []
    at = 0
    for chapter in book.document.passages:
        at = document.text.find(chapter.text, at)
        if at < 0:
            return None
        shifts.append(at - chapter.start)
        at += len(chapter.text)
    return shifts


def _moved(comment: Comment, book: Book, shifts: list[int]) -> Comment:
    span = comment.span
    shift = shifts[book.document.passage_at(span.start).number - 1]
    return replace(comment, span=replace(span, start=span.start + shift, end=span.end + shift))
