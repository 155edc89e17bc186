"""What readers have been asked since a reading or a round."""

from ..readers.answers import Answers
from ..runs.folders import Run, known_runs
from ..runs.stored import stored_result


def answers_about(run: Run) -> list[Answers]:
    """Oldest first."""
    asks = (one for one in known_runs(run.store) if one.record.job in ("ask", "ask_panel") and one.store == run.store)
    given = [stored_result(Answers, one) for one in asks if one.has_result]
    return [answers for answers in reversed(given) if answers.reading == run.id]


def asked_about(asking: Run, answers: Answers) -> tuple[Run, list[Answers]] | None:
    """The run that these new answers are about, with all that it has had. None if it has been removed."""
    run = next(
        (one for one in known_runs(asking.store) if (one.id, one.store) == (answers.reading, asking.store)), None
    )
    return (run, [*(one for one in answers_about(run) if one.run != answers.run), answers]) if run else None
