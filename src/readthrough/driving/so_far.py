"""What an unfinished conversation has come to."""

from contextlib import suppress

from ..errors import InputError
from ..readers.progress import Watcher
from ..runs.folders import Run
from ..runs.result import Result
from ..runs.stored import stored_inputs
from ..storage import as_json, read_record, write_atomically
from .driver import journal_of, replay
from .job import I, Job, R


class _Latest(Watcher):
    result: Result | None = None

    def so_far(self, result: Result) -> None:
        self.result = result


def result_so_far(job: Job[I, R], run: Run) -> R | None:
    """Replaying is slow, so its outcome is kept until the journal grows, under a name that has the journal's size."""
    journal = run.folder / "journal.jsonl"
    kept = run.folder / f"so-far-{journal.stat().st_size if journal.exists() else 0}.cache"
    if kept.exists():
        with suppress(InputError):
            return read_record(kept, job.result)
    latest = _Latest()
    replay(job, run, stored_inputs(job.inputs, run), journal_of(run), latest)
    if not isinstance(latest.result, job.result):
        return None
    with suppress(OSError):
        for older in run.folder.glob("so-far-*.cache"):
            older.unlink()
        write_atomically(kept, as_json(latest.result))
    return latest.result
