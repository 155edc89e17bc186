"""What is due, by FSRS. The schedule is worked out afresh from every grade, so there is no state to lose."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from ..readers.progress import Watcher
from ..runs.branches import unless_failed
from ..storage import Stored
from .asking import Asking
from .dialogue import Dialogue
from .phrases import Phrases
from .results import Attempt, Grader, Notebook, Question, Setting
from .rough.steps import RoughSteps
from .sections import Source
from .steps import Steps


@dataclass(frozen=True)
class Card:
    question: Question
    session: str
    title: str
    due: datetime
    mistakes: Sequence[str] = ()
    """What its last answer got wrong. Then it is asked in a new form."""
    own_answer: str | None = None
    """Their last that was graded as complete."""


class ReviewInputs(Stored):
    cards: list[Card]
    sources: dict[str, list[Source]]
    """By session."""
    graders: dict[str, Grader] = {}
    """By session. One that is not here is graded by the run's own model."""
    languages: dict[str, str] = {}
    """The learner's, by the sessions in which they named one."""


def due_at(attempts: Sequence[Attempt], otherwise: datetime) -> datetime:
    """Only a complete, unaided answer lengthens the wait. One that nobody judged leaves the question due."""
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
            rating = fsrs.Rating.Good if attempt.is_known else fsrs.Rating.Again
            card, _ = scheduler.review_card(card, rating, at)
        last = at
    return card.due


async def review(inputs: ReviewInputs, steps: Steps, watcher: Watcher) -> Notebook:
    talk = Dialogue(steps, watcher, Notebook(title="Review"), Setting((), "en"))
    phrases: dict[str | None, Phrases] = {None: Phrases()}
    for number, card in enumerate(inputs.cards, 1):
        grader = inputs.graders.get(card.session)
        # A source that was studied on this machine alone goes to no other session's model.
        own = RoughSteps(steps.mind) if grader and grader.judge is None else steps
        sources = inputs.sources[card.session]
        language = inputs.languages.get(card.session)
        talk.setting = Setting(sources, language or sources[0].document.language, grader.judge if grader else None)
        if language and language not in phrases:
            phrases[language] = await own.phrases_in(language, talk.setting.judge)
        talk.words = phrases[language]
        anew = (
            await unless_failed(own.helper.new_form(card.question, card.mistakes, talk.setting))
            if card.mistakes
            else None
        )
        asking = Asking(anew or card.question, talk, own, onward="onward_in_a_review")
        count = len(inputs.cards)
        command = await asking.put(
            talk.line("card", number=number, count=count, source=card.title, title=card.question.section.title)
        )
        while command in ("more", "harder"):
            command = await asking.put(talk.line("only_what_is_due"))
        if command == "synthesize":
            break
    return talk.notebook
