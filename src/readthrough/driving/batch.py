"""One job on many pieces: a run for each, after one estimate, under one limit and several at a time."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic

from ..errors import Notice, ReadthroughError, notice_of
from ..locks import POLL
from ..minds.choice import Choice, ModelInfo
from ..minds.faults import Stopped
from ..minds.model import Models
from ..minds.usage import Usage
from ..runs.budget import Budget
from ..runs.folders import Run, known_runs, store_for
from ..runs.line import Lines
from ..runs.stored import stored_result
from ..runs.waiting import Waiting
from .committing import commit, finish
from .drafts import Place
from .driver import Driver, event_loop, journal_of, waiting_for
from .front import Front
from .job import I, Job, R
from .models import announce, open_models
from .running import check_relay, fingerprint_of, lock_on, new_run
from .settings import Options, choose_judges, limits


@dataclass
class _Aside(Front):
    """What one piece has to tell is in its result. Only a wish to stop gets through."""

    front: Front

    def heed(self) -> None:
        self.front.heed()


@dataclass
class _Batch(Generic[I, R]):
    job: Job[I, R]
    choices: Sequence[Choice]
    info: ModelInfo
    models: Models
    budget: Budget
    options: Options
    lines: Lines = field(default_factory=dict)
    stopped: Notice | None = None
    """What stopped one run would stop any other."""

    async def outcome(self, inputs: I, place: Place, fingerprint: str, same: Run | None) -> R | Waiting | Notice:
        if self.stopped:
            return self.stopped
        lock = lock_on(store_for(place.path), fingerprint, self.options.front)
        try:
            while not lock.take():
                await asyncio.sleep(POLL)
            if lock.waited:
                same = _by_piece([place]).get((place, fingerprint))
            if same and same.has_result and not same.open:
                return stored_result(self.job.result, same)
            return await self._driven(inputs, place, fingerprint, same if same and same.open else None)
        except Stopped as stop:
            self.stopped = stop.notice
            return stop.notice
        except (ReadthroughError, OSError) as error:
            return notice_of(error)
        finally:
            lock.release()

    async def _driven(self, inputs: I, place: Place, fingerprint: str, run: Run | None) -> R | Waiting:
        job = self.job
        front = _Aside(self.options.front)
        if run and run.ending.exists():
            return finish(job, run, inputs, front)
        store = store_for(place.path)
        run = run or new_run(job, inputs, place, store, self.choices, self.info, self.options, fingerprint)
        journal = journal_of(run)
        if run.record.state == "incomplete":
            journal.reopen()
        driver = Driver(job, inputs, run.record.model, journal, self.models, self.budget, front, lines=self.lines)
        result = await driver.attempt()
        if result is None:
            return waiting_for(job, run, driver.mind.pending)
        return commit(job, run.as_it_is_now(), inputs, driver.signed(result, run.record.relay).but(run=run.id), front)


def _by_piece(places: Sequence[Place]) -> dict[tuple[Place, str], Run]:
    """The latest run of each piece with each fingerprint. They are listed once, however many pieces there are."""
    runs = known_runs(*{store_for(place.path) for place in places})
    return {(Place(run.source, run.record.address), run.record.fingerprint): run for run in reversed(runs)}


def start_each(
    job: Job[I, R],
    pieces: Sequence[tuple[I, Place]],
    choice: Choice,
    options: Options,
    take: Callable[[int, R | Waiting | Notice], None],
) -> Usage:
    """`take` is given each piece's place in the list, and its result, its wait or why it failed.

    Gives what this command spent. A piece's run with the same inputs is gone on with, or taken as it ended.
    """
    check_relay(options.relay, choice)
    bounds = limits(options)
    choices = [choice, *choose_judges(options, choice)]
    budget = Budget(choices, bounds.max_cost)
    estimates = [job.tokens(inputs) for inputs, _ in pieces]
    tokens = (sum(read for read, _ in estimates), sum(written for _, written in estimates))
    for model in {model.spec: model for model in choices}.values():
        announce(model, tokens, Usage(), options.front, allowed=options.yes or bounds.max_cost is not None)
    needs = {need for inputs, _ in pieces for need in job.needs(inputs)}
    info, models = open_models(choice, choices[1:], needs, bounds, options.front)
    batch = _Batch(job, choices, info, models, budget, options)
    earlier = {} if options.fresh else _by_piece([place for _, place in pieces])
    left = list(reversed(range(len(pieces))))
    done = 0

    async def work() -> None:
        nonlocal done
        while left:
            at = left.pop()
            inputs, place = pieces[at]
            fingerprint = fingerprint_of(job, inputs, choice, options)
            take(at, await batch.outcome(inputs, place, fingerprint, earlier.get((place, fingerprint))))
            done += 1
            if not info.relayed:
                options.front.advance("Pieces done", done, len(pieces))

    async def work_together() -> None:
        # A piece keeps two calls in flight. With more begun, a limit on cost would leave them all half done.
        await asyncio.gather(*(work() for _ in range(max(1, models.main.parallel // 2) if models.main else 1)))

    with event_loop() as wait:
        try:
            wait(work_together())
        finally:
            wait(models.close())
    return budget.spent
