"""Take a run as far as it can go, and commit it if that is the end."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from ..errors import InputError, ReadthroughError
from ..locks import Lock
from ..minds.brief import Brief, Prompt, Typed, as_command
from ..minds.choice import Choice, ModelInfo
from ..minds.faults import InvalidAnswer, SeatFailed, Stopped
from ..minds.model import Models
from ..minds.usage import dollars
from ..runs.budget import Budget
from ..runs.folders import Relay, Run
from ..runs.journal import Journal
from ..runs.mind import JournalledMind, Pending, Turn
from ..runs.tokens import tokens_for
from ..runs.waiting import Waiting, WaitingSeat
from ..storage import PRIVATE
from ..text.printable import one_line
from .committing import commit
from .front import Front
from .jobs import I, Job, R
from .models import OTHER_MODELS
from .settings import Options

T = TypeVar("T")

_SOLO = (
    "One agent played every seat, so each knew what the others had seen and said. "
    "This is the weaker experiment: a fresh agent for each seat is the real one."
)


class _Wait(Protocol):
    def __call__(self, work: Coroutine[Any, Any, T], /) -> T: ...


@contextmanager
def _event_loop() -> Iterator[_Wait]:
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


async def _attempt(job: Job[I, R], info: ModelInfo, inputs: I, mind: JournalledMind, front: Front) -> R | None:
    mind.rewind()
    try:
        return await job.run(inputs, mind, info, front)
    except Pending:
        return None


def pending_turns(job: Job[I, R], run: Run, inputs: I, journal: Journal) -> dict[str, Turn]:
    """What the run waits for, by seat. No model is called and nothing is written."""
    mind = JournalledMind(journal, Models(), Budget([], None))
    with _event_loop() as wait:
        try:
            wait(_attempt(job, run.record.model, inputs, mind, Front()))
        except SeatFailed:
            return {}
    info = run.record.model

    def from_outside(brief: Brief[Any]) -> bool:
        spec = info.judges[(brief.judge - 1) % len(info.judges)] if brief.judge and info.judges else info.spec
        return bool(brief.prompt) or Choice(spec=spec).provider == "relay"

    return {seat: turn for seat, turn in mind.pending.items() if from_outside(turn.brief)}


def waiting_for(run: Run, pending: dict[str, Turn]) -> Waiting:
    seats = [WaitingSeat(seat=s, token=t) for s, t in zip(pending, tokens_for(run, list(pending)), strict=True)]
    prompt = next((turn.brief.prompt for turn in pending.values() if turn.brief.prompt), None)
    return Waiting(run.id, seats, prompt, solo=bool(run.record.relay.solo))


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
    mind: JournalledMind = field(init=False)

    def __post_init__(self) -> None:
        self.mind = JournalledMind(self.journal, self.models, self.budget, self.front.heed)

    def go(self, said: str | None) -> R | None:
        """None if it waits for the seats in `mind.pending`."""
        with _event_loop() as wait:
            try:
                while (result := wait(_attempt(self.job, self.info, self.inputs, self.mind, self.front))) is None:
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
        prompt, refusal = turn.brief.prompt, None
        while (text := self._typed(prompt, refusal) if said is None else said) is not None:
            if as_command(text) in prompt.leave:
                break
            try:
                answer = turn.brief.accept(Typed(text=text.encode(errors="replace").decode()).model_dump_json())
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

    def sign(self, result: R, relay: Relay) -> None:
        info, job, journal = self.info, self.job, self.journal
        if info.relayed:
            names = list(journal.answerers) or [relay.answered_by or "an unnamed model"]
            name = one_line(f"{' and '.join(names)}, through the relay")
            info = ModelInfo(spec=info.spec, judges=info.judges, name=name)
            if relay.solo:
                result.caveats.append(_SOLO)
        result.model = info
        result.usage = journal.usage
        result.failures = self.mind.failures
        # A closed relay seat stays closed, and a conversation that went past a failure has moved on.
        result.can_be_retried = bool(result.failures) and not (info.relayed or journal.passed_over)
        if info.rough:
            result.caveats.insert(
                0, f"{info.name} is a rough {job.role}: {job.rough}. For a better one {OTHER_MODELS}."
            )
        elif info.small:
            result.caveats.insert(0, f"{info.name} is a small model, so take this as rough.")
        if info.judges:
            result.caveats.append(f"The judges were {', '.join(info.judges)}.")
        if self.mind.kept_older_answers:
            result.caveats.append("An upgrade reworded the briefs during this run. Answers given before it were kept.")


def drive(job: Job[I, R], run: Run, inputs: I, models: Models, budget: Budget, options: Options, lock: Lock) -> R:
    """`lock` keeps other commands off this run, but for the time that the user takes to answer."""
    journal, front, said = journal_of(run), options.front, options.say
    # While this file stands, an answer has been taken and what came of it has not been shown.
    unshown = run.folder / "unshown"
    if said is not None and said == journal.last_said and (unshown.exists() or lock.waited):
        front.say("That answer had been taken already.")
        said = None
    driver = Driver(
        job, inputs, run.record.model, journal, models, budget, front, lock.set_down, lambda: unshown.touch(PRIVATE)
    )
    front.begin(run.id)
    go_on = f"`readthrough resume {run.id}` goes on from here"
    try:
        result = driver.go(said)
    except (Stopped, SeatFailed) as stop:
        if isinstance(stop, SeatFailed) and run.record.model.relayed:
            run.abandon()
            raise ReadthroughError("A seat that this run cannot do without was closed. Start the run again.") from stop
        spent = f" ({dollars(journal.usage.cost)} spent so far)" if journal.usage.cost else ""
        raise ReadthroughError(f"{stop}\n{go_on}{spent}.") from stop
    except KeyboardInterrupt:
        front.say(f"Stopped. Every answer so far is kept: the same command, or {go_on}.")
        raise
    if result is None:
        waiting = waiting_for(run, driver.mind.pending)
        if waiting.prompt:
            # Someone who was asked and did not answer has stepped away.
            waiting.left = front.converses or as_command(said or "") in waiting.prompt.leave
        unshown.unlink(missing_ok=True)
        raise waiting
    result.run = run.id
    driver.sign(result, run.record.relay)
    result = commit(job, run.as_it_is_now(), inputs, result, front)
    unshown.unlink(missing_ok=True)
    return result
