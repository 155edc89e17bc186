"""`runs` and `resume`."""

from pathlib import Path

from ..driving import running
from ..driving.settings import Options
from ..errors import InputError
from ..runs.folders import STORE, Run, find_run, known_runs
from ..runs.remedies import START_READING
from ..runs.result import Result
from ..runs.stored import stored_result
from .jobs import job_of


def list_runs(place: Path | None = None) -> list[Run]:
    """Every known run, or those of one folder or draft, newest first."""
    if place is None:
        return known_runs()
    if not place.exists():
        raise InputError(f"There is no folder or draft {place}.")
    place = place.resolve()
    runs = known_runs(place / STORE, place.parent / STORE)
    return [run for run in runs if (run.source or run.store).is_relative_to(place)]


def run_to_resume(name: str | None) -> Run:
    if name:
        return find_run(name)
    runs = known_runs()
    runs = [run for run in runs if run.near] or runs
    if not runs:
        raise InputError("There is no run to resume.", START_READING)
    return next((run for run in runs if run.open), runs[0])


def resume(run: str | None = None, *, options: Options | None = None) -> Result:
    """Go on with `run`, or with the latest unfinished one. A finished run gives its stored result."""
    found = run_to_resume(run)
    result: Result = running.resume(job_of(found), found, options or Options())
    return result


def result_of(run: str) -> Result:
    found = find_run(run)
    if not found.has_result:
        raise InputError(f"Run {found.id} has no result yet.")
    result: Result = stored_result(job_of(found).result, found)
    return result
