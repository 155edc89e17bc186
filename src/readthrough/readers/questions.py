"""What a reader is waiting for. Code keeps the list, so that a promise outlasts their memory of its passage."""

from collections.abc import Mapping, Sequence
from typing import Literal

from ..text.document import Span
from .notes import Pointing

MOST_CARRIED = 5


class Question(Pointing):
    """`span` is what raised it. Its number is its place in its reader's list, from 1."""

    words: str
    is_promise: bool
    raised: int
    fate: Literal["open", "answered", "dropped", "forgotten"] = "open"
    closed: int | None = None
    """The passage at which it stopped being open."""
    answer: Span | None = None
    let_down: str | None = None
    """What its reader said, if they minded that it was never met."""
    thought_of: list[int] = []
    """In a book: the chapters that brought it back to mind."""


def carried(questions: Sequence[Question]) -> dict[int, Question]:
    return {number: question for number, question in enumerate(questions, 1) if question.fate == "open"}


def never_met(questions: Sequence[Question]) -> dict[int, Question]:
    """What could be a let-down: all that is open, and the last promises that the reader gave up on."""
    given_up = [(n, one) for n, one in enumerate(questions, 1) if one.is_promise and one.fate == "dropped"]
    return dict(given_up[-MOST_CARRIED:]) | carried(questions)


def after_passage(
    questions: Sequence[Question],
    passage: int,
    answered: Mapping[int, Span | None],
    dropped: Sequence[int],
    raised: Question | None,
    most: int = MOST_CARRIED,
) -> list[Question]:
    """A number that is not carried is ignored. When there are too many, a promise is the last to be forgotten."""
    kept = list(questions)

    def close(number: int, fate: str) -> None:
        changes = {"fate": fate, "closed": passage, "answer": answered.get(number)}
        kept[number - 1] = kept[number - 1].model_copy(update=changes)

    for number in carried(questions):
        if number in answered:
            close(number, "answered")
        elif number in dropped:
            close(number, "dropped")
    waiting = carried(kept)
    if raised is None or any(question.words == raised.words for question in waiting.values()):
        return kept
    if len(waiting) >= most:
        close(min(waiting, key=lambda number: waiting[number].is_promise), "forgotten")
    return [*kept, raised]


def as_they_stood(questions: Sequence[Question], passage: int) -> list[Question]:
    """Just after that passage."""
    reopened = {"fate": "open", "closed": None, "answer": None}
    kept = [one.model_copy(update={"let_down": None}) for one in questions if one.raised <= passage]
    return [one.model_copy(update=reopened) if (one.closed or 0) > passage else one for one in kept]
