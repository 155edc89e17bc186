"""Every job. Loading them all would double the time that a relay's turn takes, so each family loads when reached."""

from collections.abc import Iterator
from typing import Any

from ..driving.job import Job
from ..errors import InputError
from ..runs.folders import Run


def all_jobs() -> Iterator[Job[Any, Any]]:
    from ..reading.commands import reading

    yield reading.READ

    from ..reading.commands import asking, comparing, interviewing

    yield from (asking.ASK, comparing.COMPARE, interviewing.INTERVIEW)

    from ..studying.commands import decks, studying

    yield from (studying.STUDY, studying.REVIEW, decks.DECK)

    from ..rounds.commands import beta, between_rounds, continuity, personas

    yield from (beta.BETA, beta.ASK_PANEL, personas.PERSONAS, between_rounds.CONVERGE, between_rounds.CALIBRATE)
    yield continuity.CONTINUITY

    from ..editing.commands import editing, meaning

    yield from (editing.EDIT, meaning.MEANING)


def job_of(run: Run) -> Job[Any, Any]:
    for job in all_jobs():
        if job.name == run.record.job:
            return job
    raise InputError(f"Run {run.id} is of a job, {run.record.job}, that needs a newer Readthrough.")
