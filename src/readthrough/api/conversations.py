"""What a run and its user have said to each other."""

from ..driving.driver import journal_of, replay
from ..readers.progress import Watcher
from ..runs.folders import Run
from ..runs.mind import Exchange
from ..runs.stored import stored_inputs
from .jobs import job_of


def conversation(run: Run) -> list[Exchange]:
    """All that a run has put to the user, and what they said. No model is called."""
    job = job_of(run)
    return replay(job, run, stored_inputs(job.inputs, run), journal_of(run), Watcher()).exchanges
