"""What is due, by FSRS. The schedule is worked out afresh from every grade, so there is no state to lose."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from ..minds.brief import Mind
from ..storage import Stored
from .dialogue import Dialogue
from .results import Attempt, Notebook, Question
from .sections import Source


@dataclass(frozen=True)
class Card:
    question: Question
    session: str
    title: str
    due: datetime


@dataclass(frozen=True)
class Grader:
    judge: int | None
    """Which of the run's models, from 1. None if the learner judges their own answers."""


class ReviewInputs(Stored):
    cards: list[Card]
    sources: dict[str, list[Source]]
    """By session."""
    graders: dict[str, Grader] = {}
    """By session. One that is not here is graded by the run's own model."""


def due_at(attempts: Sequence[Attempt], otherwise: datetime) -> datetime:
    """Only a complete answer lengthens the wait. One that nobody judged leaves the question due."""
    import fsrs

    scheduler = fsrs.Scheduler(learning_steps=(timedelta(minutes=10),), enable_fuzzing=False)
    card = fsrs.Card(card_id=1, due=otherwise.astimezone(UTC))
    last = None
    for attempt in sorted(attempts, key=lambda attempt: attempt.at or otherwise):
        if not attempt.grade.stands:
            continue
        at = (attempt.at or otherwise).astimezone(UTC)
        # A redo straight after reading the grade shows nothing of memory.
        if last is None or at - last >= timedelta(minutes=5):
            # To FSRS, Hard is a success, and so the wait would grow for a question that was never answered whole.
            rating = fsrs.Rating.Good if attempt.grade.verdict == "complete" else fsrs.Rating.Again
            card, _ = scheduler.review_card(card, rating, at)
        last = at
    return card.due


async def review(inputs: ReviewInputs, mind: Mind, notebook: Notebook, *, rough: bool) -> Notebook:
    talk = Dialogue(mind, notebook, rough, onward="Say next or redo.")
    notebook.title = "Review"
    for number, card in enumerate(inputs.cards, 1):
        if grader := inputs.graders.get(card.session):
            talk.rough = grader.judge is None
            talk.judge = grader.judge
        sources = inputs.sources[card.session]
        lead = f"{number} of {len(inputs.cards)}, from {card.title}: {card.question.section.title}"
        command = await talk.put(card.question, sources, lead)
        while command in ("more", "harder"):
            lead = "A review asks only what is due. Say next or redo."
            command = await talk.put(card.question, sources, lead, graded=True)
        if command == "synthesize":
            break
    return notebook
