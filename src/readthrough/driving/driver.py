"""Take a run as far as it can go, and commit it if that is the end."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from ..errors import Action, InputError, ReadthroughError
from ..locks import Lock
from ..minds.brief import Brief, Prompt, Typed, as_command
from ..minds.choice import Choice, ModelInfo
from ..minds.faults import InvalidAnswer, SeatFailed, Stopped
from ..minds.model import Models
from ..minds.usage import dollars
from ..readers.progress import Progress, Watcher
from ..runs.budget import Budget
from ..runs.folders import Relay, Run
from ..runs.journal import Journal
from ..runs.line import Lines
from ..runs.mind import JournalledMind, Pending, Turn
from ..runs.tokens import tokens_for
from ..runs.waiting import Waiting, WaitingSeat
from ..storage import FORMAT, PRIVATE
from ..text.printable import one_line
from .committing import commit
from .front import Front
from .job import I, Job, R
from .settings import Options

T = TypeVar("T")

_SOLO = (
    "One agent played every seat, so each knew what the others had seen and said. "
    "This is the weaker experiment: a fresh agent for each seat is the real one."
)


class _Wait(Protocol):
    def __call__(self, work: Coroutine[Any, Any, T], /) -> T: ...


@contextmanager
def event_loop() -> Iterator[_Wait]:
    """One loop that can be left and entered again, since the user is asked from outside it."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        # A notebook or a server has a loop of its own running on this thread.
        with ThreadPoolExecutor(1) as pool:
            runner = asyncio.Runner()
            try:
                yield lambda work: pool.submit(runner.run, work).result()
            finally:
                pool.submit(runner.close).result()
        return
    with asyncio.Runner() as runner:
        yield runner.run


def journal_of(run: Run) -> Journal:
    return Journal(run.folder / "journal.jsonl")


async def _attempt(job: Job[I, R], info: ModelInfo, inputs: I, mind: JournalledMind, watcher: Watcher) -> R | None:
    mind.rewind()
    try:
        return await job.work(inputs, mind, info, watcher)
    except Pending:
        return None


def replay(job: Job[I, R], run: Run, inputs: I, journal: Journal, watcher: Watcher) -> JournalledMind:
    """Run the job as far as its journal takes it. No model is called and nothing is written."""
    mind = JournalledMind(journal, Models(), Budget([], None))
    with event_loop() as wait:
        try:
            wait(_attempt(job, run.record.model, inputs, mind, watcher))
        except SeatFailed:
            mind.pending.clear()
    return mind


def pending_turns(job: Job[I, R], run: Run, inputs: I, journal: Journal) -> dict[str, Turn]:
    """What the run waits for, by seat."""
    mind = replay(job, run, inputs, journal, Watcher())
    info = run.record.model

    def from_outside(brief: Brief[Any]) -> bool:
        spec = info.judges[(brief.judge - 1) % len(info.judges)] if brief.judge and info.judges else info.spec
        return bool(brief.prompt) or Choice(spec=spec).provider == "relay"

    return {seat: turn for seat, turn in mind.pending.items() if from_outside(turn.brief)}


def waiting_for(job: Job[I, R], run: Run, pending: dict[str, Turn]) -> Waiting:
    """For an agent that plays them in turn: timed readers come before any that sees all, and a sequel's seat last."""
    names = sorted(pending, key=lambda seat: (seat in job.sequels, not pending[seat].brief.words_to_read))
    seats = [WaitingSeat(seat=name, token=token) for name, token in zip(names, tokens_for(run, names), strict=True)]
    prompt = next((turn.brief.prompt for turn in pending.values() if turn.brief.prompt), None)
    return Waiting(run.id, seats, prompt, solo=bool(run.record.relay.solo))


@dataclass
class _Replayed(Watcher):
    """A relay's job is only replayed here. Its readers have a place to show, but no task is under way."""

    front: Front

    def watch(self, progress: Progress) -> None:
        self.front.watch(progress)


@dataclass
class Driver(Generic[I, R]):
    """Runs a job, and asks the user whatever it puts to them, until it ends or must wait."""

    job: Job[I, R]
    inputs: I
    info: ModelInfo
    journal: Journal
    models: Models
    budget: Budget
    front: Front
    at_a_prompt: Callable[[], AbstractContextManager[None]] = nullcontext
    on_hearing: Callable[[], None] = lambda: None
    """Called just before an answer that came with the command is journalled."""
    lines: Lines = field(default_factory=dict)
    mind: JournalledMind = field(init=False)

    def __post_init__(self) -> None:
        self.mind = JournalledMind(self.journal, self.models, self.budget, self.front.heed, self.lines)

    async def attempt(self) -> R | None:
        watcher = _Replayed(self.front) if self.info.relayed else self.front
        return await _attempt(self.job, self.info, self.inputs, self.mind, watcher)

    def go(self, said: str | None) -> R | None:
        """None if it waits for the seats in `mind.pending`."""
        with event_loop() as wait:
            try:
                while (result := wait(self.attempt())) is None:
                    wait(self.models.rest())
                    if not self._hear_user(said):
                        return None
                    said = None
                return result
            finally:
                wait(self.models.close())

    def _hear_user(self, said: str | None) -> bool:
        """Journal the user's answer, if the run waits for one and there is one to be had."""
        turn = next((turn for turn in self.mind.pending.values() if turn.brief.prompt), None)
        if turn is None or turn.brief.prompt is None:
            if said is not None:
                self.front.say("What you said was not used: the run is not waiting for you yet.")
            return False
        prompt = turn.brief.prompt
        refusal = None
        while (text := self._typed(prompt, refusal) if said is None else said) is not None:
            if as_command(text) in prompt.leave:
                break
            try:
                typed = Typed(text=text.encode(errors="replace").decode(), format=FORMAT)
                answer = turn.brief.accept(typed.model_dump_json())
            except InvalidAnswer as invalid:
                refusal = f"{invalid}."
                if said is not None:
                    raise InputError(refusal) from invalid
                continue
            if said is not None:
                self.on_hearing()
            self.journal.record(turn.brief, turn.number, answer)
            return True
        return False

    def _typed(self, prompt: Prompt, refusal: str | None) -> str | None:
        if not self.front.converses:
            return None
        with self.at_a_prompt():
            return self.front.converse(prompt, refusal)

    def signed(self, result: R, relay: Relay) -> R:
        """With the model that gave it, what that cost, and how far to trust it."""
        info = self.info
        if info.relayed:
            names = list(self.journal.answerers) or [relay.answered_by or "an unnamed model"]
            info = ModelInfo(
                spec=info.spec, judges=info.judges, name=one_line(f"{' and '.join(names)}, through the relay")
            )
        caveats = [*self._trust_in(info), *result.caveats]
        if info.relayed and relay.solo:
            caveats.append(_SOLO)
        if info.judges:
            caveats.append(f"The judges were {', '.join(info.judges)}.")
        if self.mind.kept_older_answers:
            caveats.append("An upgrade reworded the briefs during this run. Answers given before it were kept.")
        failures = self.mind.failures
        # A closed relay seat stays closed, and a conversation that went past a failure has moved on.
        can_be_retried = bool(failures) and not (info.relayed or self.journal.passed_over)
        return result.but(
            model=info, usage=self.journal.usage, failures=failures, can_be_retried=can_be_retried, caveats=caveats
        )

    def _trust_in(self, info: ModelInfo) -> list[str]:
        if info.rough:
            return [f"{info.name} is a rough {self.job.role}: {self.job.when_rough}."]
        return [f"{info.name} is a small model, so take this as rough."] if info.small else []


def drive(job: Job[I, R], run: Run, inputs: I, models: Models, budget: Budget, options: Options, lock: Lock) -> R:
    """`lock` keeps other commands off this run, but for the time that the user takes to answer."""
    journal = journal_of(run)
    front = options.front
    said = options.say
    # While this file stands, an answer has been taken and what came of it has not been shown.
    unshown = run.folder / "unshown"
    if said is not None and said == journal.last_said and (unshown.exists() or lock.waited):
        front.say("That answer had been taken already.")
        said = None
    driver = Driver(
        job, inputs, run.record.model, journal, models, budget, front, lock.set_down, lambda: unshown.touch(PRIVATE)
    )
    front.begin(run.id)
    go_on = Action("To go on from here", "resume", run.id)
    try:
        result = driver.go(said)
    except (Stopped, SeatFailed) as stop:
        if isinstance(stop, SeatFailed) and run.record.model.relayed:
            run.abandon()
            raise ReadthroughError("A seat that this run cannot do without was closed. Start the run again.") from stop
        spent = f" So far, {dollars(journal.usage.cost)} is spent." if journal.usage.cost else ""
        raise ReadthroughError(
            stop.notice.text + spent, *stop.notice.remedies, go_on, about=stop.notice.about
        ) from stop
    except KeyboardInterrupt:
        front.say("Stopped. Every answer so far is kept, and the same command would use them.", go_on)
        raise
    if result is None:
        waiting = waiting_for(job, run, driver.mind.pending)
        if waiting.prompt:
            # Someone who was asked and did not answer has stepped away.
            waiting.left = front.converses or as_command(said or "") in waiting.prompt.leave
        unshown.unlink(missing_ok=True)
        raise waiting
    signed = driver.signed(result, run.record.relay).but(run=run.id)
    result = commit(job, run.as_it_is_now(), inputs, signed, front)
    unshown.unlink(missing_ok=True)
    return result
