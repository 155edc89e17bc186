"""Every job, by the name that its runs are stored under."""

from typing import Any

from ..driving.job import Job
from ..editing.commands.editing import EDIT
from ..editing.commands.meaning import MEANING
from ..errors import InputError
from ..reading.commands.asking import ASK
from ..reading.commands.comparing import COMPARE
from ..reading.commands.interviewing import INTERVIEW
from ..reading.commands.reading import READ
from ..rounds.commands.beta import ASK_PANEL, BETA
from ..rounds.commands.between_rounds import CALIBRATE, CONVERGE
from ..rounds.commands.personas import PERSONAS
from ..runs.folders import Run
from ..studying.commands.studying import REVIEW, STUDY

_ALL: tuple[Job[Any, Any], ...] = (
    *(READ, ASK, COMPARE, INTERVIEW),
    *(EDIT, MEANING),
    *(BETA, ASK_PANEL, PERSONAS, CONVERGE, CALIBRATE),
    *(STUDY, REVIEW),
)
JOBS = {job.name: job for job in _ALL}


def job_of(run: Run) -> Job[Any, Any]:
    if run.record.job not in JOBS:
        raise InputError(f"Run {run.id} is of a job, {run.record.job}, that needs a newer Readthrough.")
    return JOBS[run.record.job]
