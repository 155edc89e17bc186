"""Find the reading that a follow-up is about."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from ...driving.drafts import Opened, Place
from ...errors import Action, InputError, Setting
from ...runs.folders import Run, find_run, known_runs, store_for
from ...runs.remedies import LIST_RUNS, START_READING
from ...runs.stored import stored_inputs, stored_result
from ...text.alignment import is_version_of
from ..contexts import Context
from ..inputs import ReadInputs
from ..results import Reading

_CANDIDATES = 40


def past_reading(run: str | None) -> Reading:
    return stored_result(Reading, reading_run(run))


def readings(*stores: Path, jobs: Sequence[str] = ("read",)) -> list[Run]:
    return [run for run in known_runs(*stores) if run.record.job in jobs and run.has_result]


def _has_readers(run: Run) -> bool:
    return not stored_inputs(ReadInputs, run).quick


def reading_run(name: str | None, *, skims: bool = False, panels: bool = False) -> Run:
    """The named reading, or the latest. One from elsewhere is taken only if there is none near the working folder."""
    jobs = ("read", "beta") if panels else ("read",)
    if name:
        run = find_run(name)
        if run.record.job not in jobs or not run.has_result:
            raise InputError(f"Run {run.id} is not a finished reading.", LIST_RUNS)
        return run
    known = readings(jobs=jobs)
    for run in [run for run in known if run.near] or known:
        if skims or _has_readers(run):
            return run
    raise InputError("There is no reading to follow up yet.", START_READING)


def readings_of(place: Place) -> list[Run]:
    """Those of this file or address, newest first. For typed or piped text, those of any such text."""
    runs = readings(store_for(place.path))
    return [run for run in runs if (run.source, run.record.address) == (place.path, place.address)]


class Past:
    """The readings in some stores. They are listed once, however many pieces are asked about."""

    def __init__(self, *stores: Path) -> None:
        self._stores = stores
        self._contexts: dict[Path, set[Context]] = {}

    @cached_property
    def _by_piece(self) -> dict[Place, list[Run]]:
        found: dict[Place, list[Run]] = {}
        for run in readings(*self._stores):
            found.setdefault(Place(run.source, run.record.address), []).append(run)
        return found

    def of(self, place: Place) -> list[Run]:
        """Newest first. A text that is in no file has none."""
        return self._by_piece.get(place, []) if place != Place() else []

    def contexts_of_casts(self, store: Path) -> set[Context]:
        """Those of the readings for which people were cast."""
        if store not in self._contexts:
            runs = (run for runs in self._by_piece.values() for run in runs if run.store == store)
            casts = (run for run in runs if not stored_inputs(ReadInputs, run).saved_audience)
            self._contexts[store] = {stored_result(Reading, run).context for run in casts}
        return self._contexts[store]


def is_same_piece(opened: Opened, run: Run) -> bool:
    place = opened.place
    if place != Place() and (run.source, run.record.address) == (place.path, place.address):
        return True
    return is_version_of(opened.document, stored_result(Reading, run).document)


def earlier_version(opened: Opened) -> Run:
    """The latest reading of this file or, if it is a new name, of the draft that it was made from."""
    if opened.place != Place() and (own := next(filter(_has_readers, readings_of(opened.place)), None)):
        return own
    store = store_for(opened.place.path)
    latest: dict[object, Run] = {}
    for run in sorted(readings(store), key=lambda run: (run.store != store, not run.near)):
        piece = run.source or run.record.address or run.id
        if len(latest) < _CANDIDATES and piece not in latest and _has_readers(run):
            latest[piece] = run
    versions = [run for run in latest.values() if is_same_piece(opened, run)]
    if not versions:
        raise InputError(
            f"{opened.place.name} has not been read, and is not a version of anything that has.",
            Action("To read it", "read", "DRAFT"),
            Setting("If it is a rewrite of an earlier draft", "run", "ID"),
        )
    # Of several versions, the newest is the one that was revised.
    return max(versions, key=lambda run: (run.store == store, run.record.started))
