"""`review`, and its questions as an Anki deck."""

from datetime import UTC, datetime
from pathlib import Path

from ...driving.drafts import Place
from ...driving.front import Front
from ...driving.models import is_rough
from ...driving.running import conducted_as, known_model, resume, start
from ...driving.settings import Options, choose_model, model_of_run
from ...driving.writing import write_for_user
from ...errors import InputError
from ...minds.choice import Choice
from ...runs.folders import Run
from ...runs.stored import stored_inputs
from ..pages.notes import anki_deck
from ..results import Attempt, Grader, Notebook, StudyInputs
from ..reviewing import Card, ReviewInputs, due_at
from .decks import check_deck_name
from .studying import REVIEW, START, STUDY, notebook_of, session_store, sessions_of

_CARDS_A_REVIEW = 20


def cards() -> list[Card]:
    """Every question that has been graded, soonest due first."""
    attempts: dict[str, list[Attempt]] = {}
    firsts: dict[str, tuple[Attempt, Run, str]] = {}
    for run in reversed(sessions_of(STUDY.name, REVIEW.name)):
        notebook = notebook_of(run)
        for attempt in notebook.attempts:
            attempts.setdefault(attempt.question.id, []).append(attempt)
            if run.record.job == STUDY.name:
                firsts.setdefault(attempt.question.id, (attempt, run, notebook.title))
    found = []
    for key, (first, run, title) in firsts.items():
        judged = [attempt for attempt in attempts[key] if attempt.grade.stands]
        complete = [one.answer for one in judged if one.grade.verdict == "complete" and one.question == first.question]
        due = due_at(attempts[key], run.record.started)
        mistakes = judged[-1].mistakes if judged and judged[-1].grade.verdict == "wrong" else []
        found.append(Card(first.question, run.id, title, due, mistakes, next(reversed(complete), None)))
    return sorted(found, key=lambda card: card.due)


def unfinished_review() -> Run | None:
    return next((run for run in sessions_of(REVIEW.name)[:1] if run.unfinished), None)


def review(*, everything: bool = False, options: Options | None = None) -> Notebook:
    """Ask what is due, or with `everything` what is not yet. Raises Waiting for each of the learner's turns."""
    options = options or Options()
    if not options.fresh and (begun := unfinished_review()):
        return resume(REVIEW, begun, options)
    known = cards()
    due = [card for card in known if everything or card.due <= datetime.now(UTC)][:_CARDS_A_REVIEW]
    if not due:
        when = (
            f"The next is due on {known[0].due.astimezone():%d %B at %H:%M}."
            if known
            else "No question has been graded yet."
        )
        return Notebook(title="Review", caveats=[f"Nothing is due. {when}"])
    studied = {run.id: run for run in sessions_of(STUDY.name)}
    sessions = {card.session: studied[card.session] for card in due}
    models = {name: _model_for(run, options) for name, run in sessions.items()}
    able: list[Choice] = []
    for model in sorted(models.values(), key=lambda model: model.provider != "relay"):
        if model not in able and not is_rough(model, options.front):
            able.append(model)
    asked = {name: stored_inputs(StudyInputs, run) for name, run in sessions.items()}
    inputs = ReviewInputs(
        cards=due,
        sources={name: one.sources for name, one in asked.items()},
        languages={name: one.language for name, one in asked.items() if one.language},
        graders={name: Grader(able.index(model) + 1 if model in able else None) for name, model in models.items()},
    )
    main = able[0] if able else models[due[0].session]
    led_by = next(sessions[name] for name, model in models.items() if model == main)
    return start(
        REVIEW,
        inputs,
        Place(called="what is due"),
        main,
        conducted_as(led_by, main, options),
        store=session_store(),
        judges=able if len(able) > 1 else None,
    )


def _model_for(session: Run, options: Options) -> Choice:
    """A source goes only to the model that it was studied with, unless this very command names another."""
    earlier = known_model(session)
    if options.model:
        return choose_model(options, earlier)
    return model_of_run(earlier, options) if earlier else Choice()


def export_deck(file: Path, front: Front) -> int:
    """Write every graded question as an Anki deck, and give their number."""
    check_deck_name(file)
    if not (known := cards()):
        raise InputError("No question has been graded yet.", START)
    write_for_user(file, anki_deck(known), front)
    return len(known)
