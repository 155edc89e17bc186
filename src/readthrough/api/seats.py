"""`seats` and `seat`: how an agent plays a part in a run."""

import json
import time
from typing import Any

from pydantic import BaseModel, Field

from ..driving.driver import journal_of, pending_turns, waiting_for
from ..driving.running import refuse_if_abandoned
from ..errors import Action, InputError
from ..minds.faults import InvalidAnswer
from ..minds.usage import Usage, guess_tokens
from ..runs.folders import Run, RunRecord
from ..runs.journal import Entry, Journal
from ..runs.mind import Turn
from ..runs.stored import stored_inputs
from ..runs.tokens import redeem, tokens_for
from ..runs.waiting import Waiting
from ..storage import Stored, read_record
from .jobs import job_of
from .runs import run_to_resume

PACE = 0.08
_MOMENT = 30
_CONDUCT = (
    "You have one seat in a Readthrough run, and everything you need is in this brief. Run nothing but `seat` with "
    "a token that you are given: open no file, search nothing and look at no other seat, since the result depends on "
    "what you have not seen. Answer each turn as it comes, until you are told that the seat is done."
)
_SOLO_CONDUCT = (
    "You are playing every seat of this run in turn. For this one, set aside what you saw in the others, and answer "
    "from this brief alone. Run nothing but `seat` until it is done, and open no file."
)


class SeatTurn(BaseModel):
    """`turn`, `brief` and `schema` are None once the seat is done."""

    done: bool
    turn: int | None = None
    brief: str | None = None
    shape: dict[str, Any] | None = Field(default=None, serialization_alias="schema")
    same_shape: bool = Field(default=False, exclude=True)
    notice: str | None = None
    next: str | None = None
    """When it is done, the token of a seat that the same agent is to play too."""

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(by_alias=True)


def seats(run: str | None = None) -> Waiting:
    """The seats that `run`, or the latest unfinished run, waits for."""
    found = run_to_resume(run)
    refuse_if_abandoned(found)
    if found.record.state != "unfinished":
        return Waiting(found.id, [])
    job = job_of(found)
    return waiting_for(job, found, pending_turns(job, found, stored_inputs(job.inputs, found), journal_of(found)))


def seat(
    token: str,
    turn: int | None = None,
    answer: str | dict[str, Any] | None = None,
    *,
    close: bool = False,
    answered_by: str | None = None,
    pace: float | None = None,
) -> SeatTurn:
    """Give a seat's whole brief; or take its `answer` to `turn`, and give what is new."""
    if (turn is None) != (answer is None) or (close and answer is not None):
        raise InputError("Give a turn and its answer together, or neither. To close the seat, give neither.")
    ticket = redeem(token)
    try:
        run = Run(ticket.folder, read_record(ticket.folder / "run.json", RunRecord))
        if run.record.state != "unfinished":
            return SeatTurn(done=True)
        job = job_of(run)
        journal = journal_of(run)
        inputs = stored_inputs(job.inputs, run)
    except FileNotFoundError:
        return SeatTurn(done=True)

    def current() -> Turn | None:
        return pending_turns(job, run, inputs, journal).get(ticket.seat)

    now = current()
    notice = None
    if now and close:
        journal.append(Entry(kind="closed", seat=ticket.seat))
        return SeatTurn(done=True, notice="The seat is closed, and will be reported as failed.")
    if turn is not None and now and not 0 < turn <= now.number:
        raise InputError(f"This seat is at turn {now.number}, not {turn}.", Action("To see that", "seat", "TOKEN"))
    if now and turn == now.number:
        text = answer if isinstance(answer, str) else json.dumps(answer)
        by = answered_by or run.record.relay.answered_by
        speed = next(given for given in (pace, run.record.relay.pace, PACE) if given is not None)
        taken = _take(text, now, journal, by, speed)
        now = current()
        notice = None if taken else _already(turn)
    elif turn is not None:
        notice = _already(turn)
    if now is None:
        return SeatTurn(done=True, notice=notice, next=None if close else _sequel(run, inputs, ticket.seat))
    if not now.brief.prompt and (ticket.seat, now.number) not in journal.shown:
        journal.append(Entry(kind="shown", seat=ticket.seat, turn=now.number, at=time.time()))
    return _shown(now, notice, whole=turn is None, solo=bool(run.record.relay.solo))


def _sequel(run: Run, inputs: Stored, seat: str) -> str | None:
    """It may need the answer of an agent who is at work, and who is given a moment to finish."""
    job = job_of(run)
    until = time.time() + _MOMENT
    while seat in job.sequels:
        journal = journal_of(run)
        pending = pending_turns(job, run, inputs, journal)
        if ready := [later for later in job.sequels[seat] if later in pending]:
            return tokens_for(run, ready[:1])[0]
        if time.time() > until or not any((other, turn.number) in journal.shown for other, turn in pending.items()):
            break
        time.sleep(1)
    return None


def _already(turn: int) -> str:
    return f"Turn {turn} was already answered, so nothing changed."


def _take(text: str, turn: Turn, journal: Journal, by: str | None, pace: float) -> bool:
    brief = turn.brief
    try:
        answer = brief.accept(text.encode(errors="replace").decode().removeprefix("\ufeff"))
    except InvalidAnswer as invalid:
        raise InputError(
            f"The answer was refused: {invalid}.\nMend it, and send turn {turn.number} again."
        ) from invalid
    if not getattr(answer, "quit", False):
        spent = time.time() - journal.shown.get((brief.seat, turn.number), time.time())
        time.sleep(max(0.0, brief.words_to_read * pace - max(0.0, spent)))
    if brief.prompt:
        by = None
        usage = None
    else:
        usage = Usage(calls=1, input_tokens=guess_tokens(brief.text), output_tokens=guess_tokens(text))
    return bool(journal.record(brief, turn.number, answer, usage, by).answer == answer.model_dump(mode="json"))


def _shown(turn: Turn, notice: str | None, *, whole: bool, solo: bool) -> SeatTurn:
    brief = turn.brief
    previous = None if whole else turn.previous
    if previous:
        text = "\n\n".join(filter(None, (brief.standing if brief.standing != previous.standing else "", brief.new)))
    else:
        text = brief.new if brief.prompt else f"{_SOLO_CONDUCT if solo else _CONDUCT}\n\n{brief.text}"
    shape = brief.schema
    same = bool(previous and previous.schema == shape)
    return SeatTurn(done=False, turn=turn.number, brief=text, shape=shape, same_shape=same, notice=notice)
