"""Each question that readers carried, from where it opened to what became of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ..readers.questions import Question
from .book import Book
from .results import PanelReader, Thread


@dataclass(frozen=True)
class Carried:
    reader: PanelReader
    question: Question


def carried_by(panel: Sequence[PanelReader]) -> list[Carried]:
    """One who failed never reached the answers."""
    found = [Carried(reader, question) for reader in panel if reader.reaction for question in reader.questions]
    return sorted(found, key=lambda one: one.question.raised)


def thread_of(same: Sequence[Carried], book: Book) -> Thread:
    questions = [one.question for one in same]
    first = min(questions, key=lambda one: one.raised)
    answer = min((one for one in questions if one.fate == "answered"), key=lambda one: one.closed or 0, default=None)
    answered = answer.closed if answer else None
    minded = {one.reader.persona.name: one.question.let_down for one in same if one.question.let_down}
    end = answered or len(book.document.passages) + 1
    thought_of = sorted({chapter for one in questions for chapter in (one.raised, *one.thought_of) if chapter < end})
    gap = max(pairwise([*thought_of, end]), key=lambda pair: pair[1] - pair[0], default=(0, 0))
    fate: Literal["answered", "dropped", "open", "faded"] = "faded"
    if answered:
        fate = "answered"
    elif minded:
        fate = "dropped"
    elif any(one.fate == "open" for one in questions):
        fate = "open"
    return Thread(
        words=first.words,
        is_promise=any(one.is_promise for one in questions),
        readers=list(dict.fromkeys(one.reader.persona.name for one in same)),
        opened=first.raised,
        place=book.place(first.raised, first.span),
        answered=answered,
        answer=book.place(answered, answer.answer) if answered and answer else None,
        thought_of=thought_of,
        quiet=(gap[0] + 1, gap[1] - 1) if gap[1] - gap[0] > 1 else None,
        fate=fate,
        minded=minded,
    )
