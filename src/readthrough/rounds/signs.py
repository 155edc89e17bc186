"""A panel's notes, as findings are made from them."""

from collections.abc import Sequence

from ..findings.finding import Felt, Voice
from ..findings.gathering import Sign
from ..readers.notes import ChapterNote, MomentKind
from .book import Book
from .results import PanelReader

_FELT: dict[MomentKind, Felt] = {"loved": "landed", "drifted": "bored", "doubted": "doubted", "lost": "lost"}


def signs_in(panel: Sequence[PanelReader], book: Book) -> list[Sign]:
    signs = []
    for reader in panel:
        put_down = next((note for note in reader.notes if note.put_down), None)
        for note in reader.notes:
            signs += _of_note(note, reader.persona.name, book, puts_it_down=note is put_down)
        for question in reader.questions:
            if question.let_down:
                voice = Voice(
                    name=reader.persona.name, words=question.let_down, passage=question.raised, expected=question.words
                )
                span = book.span(question.raised, question.span) if question.span else book.opening(question.raised)
                signs.append(Sign("let_down", voice, span, 1))
    return sorted(signs, key=lambda sign: sign.span.start)


def _of_note(note: ChapterNote, name: str, book: Book, *, puts_it_down: bool) -> list[Sign]:
    """A chapter that lost them, with nothing marked in it, is a trouble at its opening."""
    signs = []
    for moment in note.moments:
        if span := book.quoted(note.chapter, moment.quote, moment.start):
            voice = Voice(name=name, words=moment.said, passage=note.chapter)
            agrees = (moment.kind == "loved") == (note.needle > 0)
            signs.append(Sign(_FELT[moment.kind], voice, span, 1 + (abs(note.needle) if agrees else 0)))
    troubles = [sign for sign in signs if sign.kind != "landed"]
    if not troubles and (note.needle < 0 or puts_it_down):
        voice = Voice(name=name, words=note.note, passage=note.chapter)
        troubles.append(Sign("bored", voice, book.opening(note.chapter), 1 + abs(note.needle)))
        signs += troubles
    if puts_it_down:
        troubles[-1].voice.would_have_left = True
        troubles[-1].voice.stopped_at = note.chapter
    return signs
