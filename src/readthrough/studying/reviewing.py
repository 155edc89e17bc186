"""What is due, by FSRS. The schedule is worked out afresh from every grade, so there is no state to lose."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from ..readers.progress import Watcher
from ..storage import Stored
from .dialogue import Asking, Dialogue
from .lines import Line
from .results import Attempt, Grader, Notebook, Question
from .sections import Source
from .steps import Steps


@dataclass(frozen=True)
class Card:
    question: Question
    session: str
    title: str
    due: datetime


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


async def review(inputs: ReviewInputs, steps: Steps, watcher: Watcher) -> Notebook:
    talk = Dialogue(steps, watcher, Notebook(title="Review"), onward="Say next or redo.")
    for number, card in enumerate(inputs.cards, 1):
        talk.grader = inputs.graders.get(card.session)
        sources = inputs.sources[card.session]
        lead = f"{number} of {len(inputs.cards)}, from {card.title}: {card.question.section.title}"
        command = await talk.put(Asking(card.question, sources), [Line(lead)])
        while command in ("more", "harder"):
            lead = "A review asks only what is due. Say next or redo."
            command = await talk.put(Asking(card.question, sources, is_graded=True), [Line(lead)])
        if command == "synthesize":
            break
    return talk.notebook
