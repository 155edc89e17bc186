"""The mind that jobs are given: the journal answers what it knows, and a model the rest."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..minds.brief import A, Brief, Prompt, Typed
from ..minds.faults import InvalidAnswer, SeatFailed, Stopped, Transient, Unusable
from ..minds.model import Models, Reply
from ..minds.usage import Usage
from .budget import Budget
from .journal import Entry, Journal
from .line import Crowded, Line, Lines

_TRIES_AT_A_SERVER = 5
_TRIES_WHEN_OVERLOADED = 9
"""With the waits doubling, these take about 100 seconds."""
_TRIES_AT_AN_ANSWER = 3
_FIRST_WAIT = 0.4
_LONGEST_WAIT = 120


class Pending(Exception):
    """This branch of a job waits for an answer from outside."""


@dataclass(frozen=True)
class Turn:
    number: int
    brief: Brief[Any]
    previous: Brief[Any] | None


@dataclass(frozen=True)
class Exchange:
    prompt: Prompt
    said: str | None
    """None for the question that the run is waiting on."""


def _stop(brief: Brief[Any], why: str) -> Stopped | SeatFailed:
    return SeatFailed(why) if brief.can_be_passed else Stopped(why)


class JournalledMind:
    def __init__(
        self,
        journal: Journal,
        models: Models,
        budget: Budget,
        heed: Callable[[], None] = lambda: None,
        lines: Lines | None = None,
    ) -> None:
        """A seat without a model waits as the user's does. `heed` may raise Stopped before any call."""
        self.pending: dict[str, Turn] = {}
        self.kept_older_answers = False
        """Whether any answer was given to a brief that has since been reworded."""
        self.failures: dict[str, str] = {}
        self.exchanges: list[Exchange] = []
        """What has been put to the user since the job's start."""
        self._journal = journal
        self._models = models
        self._budget = budget
        self._heed = heed
        self._turns: Counter[str] = Counter()
        self._lines = {} if lines is None else lines
        for model in filter(None, (models.main, *models.judges)):
            self._lines.setdefault(model, Line(model))
        self._last: dict[str, Brief[Any]] = {}
        self._not_before = 0.0
        self._stopped: Stopped | None = None

    async def ask(self, brief: Brief[A], *, turn: int | None = None) -> A:
        """`turn` is the seat's next, unless the caller numbers them itself."""
        if brief.prompt:
            self.exchanges.append(Exchange(brief.prompt, None))
        answer = await self._answer(brief, turn)
        if brief.prompt and isinstance(answer, Typed):
            self.exchanges[-1] = Exchange(brief.prompt, answer.text)
        return answer

    async def _answer(self, brief: Brief[A], turn: int | None) -> A:
        self._turns[brief.seat] += 1
        turn = turn or self._turns[brief.seat]
        known = self._journal.answer(brief.seat, turn)
        previous = self._last.get(brief.seat)
        self._last[brief.seat] = brief
        if known:
            if answer := self._recall(brief, known):
                return answer
            self._journal.set_aside(known)
        if brief.seat in self._journal.closed:
            self.failures[brief.seat] = "The seat was closed before it answered."
        if (brief.seat, turn) in self._journal.passed_over:
            self.failures[brief.seat] = self._journal.passed_over[brief.seat, turn]
        if brief.can_be_passed and (brief.seat, turn) in self._journal.failures:
            self.failures[brief.seat] = self._journal.failures[brief.seat, turn]
        if brief.seat in self.failures:
            raise SeatFailed(self.failures[brief.seat])
        if brief.prompt or self._models.answering(brief) is None:
            self.pending[brief.seat] = Turn(turn, brief, previous)
            raise Pending
        try:
            answer, usage = await self._valid_answer(brief, turn)
        except Stopped as stop:
            self._stopped = self._stopped or stop
            raise
        except SeatFailed as failure:
            self.failures[brief.seat] = str(failure)
            self._note("failure", brief, turn, failure)
            raise
        return brief.accept(json.dumps(self._journal.record(brief, turn, answer, usage).answer))

    def rewind(self) -> None:
        """Make ready for the job to be run again from its start."""
        self._turns = Counter()
        self._last = {}
        self.pending = {}
        self.exchanges = []

    def _recall(self, brief: Brief[A], known: Entry) -> A | None:
        differs = known.brief != brief.digest
        if differs and brief.is_consent:
            return None
        if differs and not brief.prompt and self._journal.predates_reopening(known.seat, known.turn):
            return None  # it was asked without what a failed seat has now given
        try:
            answer = brief.accept(json.dumps(known.answer))
        except InvalidAnswer:
            return None
        self.kept_older_answers |= differs
        return answer

    async def _valid_answer(self, brief: Brief[A], turn: int) -> tuple[A, Usage]:
        asked = brief
        for _ in range(_TRIES_AT_AN_ANSWER):
            reply = await self._reply(asked, turn)
            if reply.failure:
                self._note("unusable", brief, turn, reply.failure, reply.usage)
                raise Unusable(reply.failure)
            try:
                return brief.accept(reply.answer), reply.usage
            except InvalidAnswer as invalid:
                fault = str(invalid)
            self._note("unusable", brief, turn, fault, reply.usage)
            asked = replace(brief, new=f"{brief.new}\n\nYour last answer was refused ({fault}). Answer again.")
        raise Unusable(f"The model gave no usable answer in {_TRIES_AT_AN_ANSWER} tries ({fault}).", reply.answer)

    async def _reply(self, brief: Brief[Any], turn: int) -> Reply:
        tries = 0
        while True:
            try:
                return await self._call(brief)
            except Crowded as fault:
                self._note("retry", brief, turn, fault)
            except Transient as fault:
                tries += 1
                self._note("retry", brief, turn, fault)
                if fault.wait and fault.wait > _LONGEST_WAIT:
                    raise _stop(brief, f"{fault} It asks for a wait of {fault.wait / 60:.0f} minutes.") from fault
                if tries >= (_TRIES_WHEN_OVERLOADED if fault.overloaded else _TRIES_AT_A_SERVER):
                    raise (_stop(brief, str(fault)) if fault.unreachable else SeatFailed(str(fault))) from fault
                if fault.wait is None:
                    await asyncio.sleep(_FIRST_WAIT * 2 ** (tries - 1) * random.uniform(0.75, 1.25))
                else:
                    # The limit is the account's, so every seat waits.
                    self._not_before = max(self._not_before, time.monotonic() + fault.wait)

    async def _call(self, brief: Brief[Any]) -> Reply:
        model = self._models.answering(brief)
        assert model
        line = self._lines[model]
        async with line.place():
            while not self._stopped and (wait := self._not_before - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            if self._stopped:
                raise self._stopped
            self._heed()
            with self._budget.allow(brief):
                try:
                    reply = await line.reply(brief)
                except Stopped as stop:
                    if brief.can_be_passed:
                        raise SeatFailed(stop.notice.text) from stop
                    raise
            self._budget.spent += reply.usage
            return reply

    def _note(
        self,
        kind: Literal["retry", "unusable", "failure"],
        brief: Brief[Any],
        turn: int,
        why: object,
        usage: Usage | None = None,
    ) -> None:
        self._journal.append(
            Entry(kind=kind, seat=brief.seat, turn=turn, brief=brief.digest, reason=str(why), usage=usage)
        )
