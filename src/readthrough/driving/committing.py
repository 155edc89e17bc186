"""Write a run's files: once, and to the end even if a crash comes between two of them."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from ..runs.folders import Run, known_runs
from ..runs.stored import store_result, stored_result
from ..storage import as_json, read_record, write_atomically
from .front import Front
from .job import I, Job, R
from .settings import Options


def commit(job: Job[I, R], run: Run, inputs: I, result: R, front: Front) -> R:
    write_atomically(run.ending, as_json(result))
    return _write_files(job, run, inputs, result, front)


def finish(job: Job[I, R], run: Run, inputs: I, front: Front) -> R:
    """Take up a commit that was cut short. No model is needed."""
    front.say(f"Run {run.id} had all its answers when it stopped. Finishing it, at no cost.")
    front.begin(run.id)
    return _write_files(job, run, inputs, read_record(run.ending, job.result), front)


def _write_files(job: Job[I, R], run: Run, inputs: I, result: R, front: Front) -> R:
    run.release()
    with run.changing():
        if run.record.state == "finished":
            result = stored_result(job.result, run)
        else:
            if job.commit:
                result = job.commit(run, inputs, result, front)
            store_result(run, result)
            run.record.state = "incomplete" if result.can_be_retried else "finished"
            run.save()
        run.ending.unlink(missing_ok=True)
    return result


def command_of(job: Job[I, R], source: Path | None, options: Options, *asked: object) -> str:
    """What the user asked for, apart from all that is then looked up in files which the job itself writes."""
    words = repr((job.name, source and source.name, options.model, list(options.judges), asked))
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:24]


def latest_run_of(command: str, store: Path) -> Run | None:
    return next((run for run in known_runs(store) if run.store == store and run.record.command == command), None)


def cut_short(
    command: str, store: Path, options: Options, still_wanted: Callable[[Run], bool] = lambda _: True
) -> Run | None:
    """The run of this same command that stopped while writing its files."""
    if options.fresh:
        return None
    latest = latest_run_of(command, store)
    return latest if latest and latest.ending.exists() and still_wanted(latest) else None
