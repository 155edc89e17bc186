"""Get a benchmark's briefs answered by any model, keeping every answer.

An answer is kept under its brief's hash, so a benchmark resumes where it stopped, and a reworded brief is asked
again. Through the relay, one agent has one part, such as the skeptic, in many unrelated items, and never a
second part in any of them.
"""

import asyncio
import hashlib
import json
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from inspect import getmodule
from pathlib import Path
from typing import Any

from readthrough.driving.front import Front
from readthrough.driving.models import open_models
from readthrough.driving.settings import Options, choose_model, limits
from readthrough.errors import InputError
from readthrough.minds.brief import A, Brief
from readthrough.minds.choice import ModelInfo
from readthrough.minds.faults import InvalidAnswer
from readthrough.minds.model import Models
from readthrough.runs.budget import Budget
from readthrough.runs.journal import Journal
from readthrough.runs.mind import JournalledMind, Pending
from readthrough.runs.waiting import Waiting, WaitingSeat
from readthrough.storage import home, write_atomically

from .figures import Figure, Request

_AT_ONCE = 26_000
"""How many characters of briefs a relay agent is shown in one turn."""
_CONDUCT = (
    "These briefs are unrelated. Answer each on its own merits, as the part it describes, by your own reading and "
    "with no script. Run nothing but this command, and open no file. A brief that goes on from one you have already "
    "answered has the same item number."
)


@dataclass
class Panel:
    """The minds of one benchmark run."""

    journalled: JournalledMind
    model: ModelInfo
    places: dict[str, tuple[str, int]]
    """By a brief's key, its part and its item."""
    _items: dict[str, int]
    marked: "Panel | None" = None
    """If these minds are only a judge's, those of the model that is measured."""

    @property
    def rough(self) -> bool:
        return self.model.rough

    def about(self, item: str) -> "ItemMind":
        return ItemMind(self, self._items.setdefault(item, len(self._items) + 1))


@dataclass(frozen=True)
class ItemMind:
    panel: Panel
    item: int

    async def ask(self, brief: Brief[A]) -> A:
        # The built-in model's answers are not sampled, so any seat's will do for another's.
        key = f"{'' if self.panel.rough else brief.seat}/{brief.digest}"
        self.panel.places[key] = (brief.seat, self.item)
        return await self.panel.journalled.ask(replace(brief, seat=key), turn=1)


Benchmark = Callable[[Request, Panel], Awaitable[Figure]]


def refuse_rough(panel: Panel, withheld: str) -> None:
    if panel.rough:
        raise InputError(f"The built-in mind withholds {withheld}, so there is nothing to measure.")


def _folder() -> Path:
    return home("data") / "bench"


def _seated(benchmark: Benchmark, options: Options) -> tuple[Panel, Journal, Models]:
    choice = choose_model(options)
    bounds = limits(options)
    info, models = open_models(choice, [], getattr(getmodule(benchmark), "NEEDS", {"chat"}), bounds, Front())
    _folder().mkdir(parents=True, exist_ok=True)
    journal = Journal(_folder() / f"{hashlib.sha256(choice.model_dump_json().encode()).hexdigest()[:12]}.jsonl")
    return Panel(JournalledMind(journal, models, Budget([choice], bounds.max_cost)), info, {}, {}), journal, models


def _attempt(benchmark: Benchmark, request: Request) -> tuple[Figure | None, Panel, Journal]:
    panel, journal, models = _seated(benchmark, Options(model=request.model or "local", base_url=request.base_url))
    opened = [models]
    if request.judge:
        marked = panel
        panel, journal, models = _seated(benchmark, Options(model=request.judge))
        panel.marked = marked
        opened.append(models)

    async def work() -> Figure | None:
        try:
            return await benchmark(request, panel)
        except Pending:
            return None
        finally:
            for one in opened:
                await one.close()

    return asyncio.run(work()), panel, journal


def measure(name: str, benchmark: Benchmark, request: Request) -> Figure:
    figure, panel, _ = _attempt(benchmark, request)
    if figure:
        return replace(figure, details=figure.details | {"failed briefs": len(panel.journalled.failures)})
    parts = sorted({panel.places[key][0] for key in panel.journalled.pending})
    seats = [WaitingSeat(seat=part, token=f"b{secrets.token_hex(6)}") for part in parts]
    for seat in seats:
        ticket = {"name": name, "part": seat.seat, "request": request.as_data()}
        write_atomically(_folder() / f"{seat.token}.json", json.dumps(ticket))
    raise Waiting(name, seats)


def play(token: str, answers: str | None, benchmarks: Callable[[str], Benchmark]) -> str:
    """Take a relay agent's answers, and give it the next briefs of its part."""
    if not (token.isalnum() and (_folder() / f"{token}.json").exists()):
        raise InputError("That is not a seat's token.")
    ticket = json.loads((_folder() / f"{token}.json").read_bytes())

    def waiting() -> tuple[dict[str, Brief[Any]], Journal]:
        _, panel, journal = _attempt(benchmarks(ticket["name"]), Request.from_data(ticket["request"]))
        mine = ((key, turn) for key, turn in panel.journalled.pending.items() if panel.places[key][0] == ticket["part"])
        return {f"{panel.places[key][1]}-{key[-4:]}": turn.brief for key, turn in mine}, journal

    briefs, journal = waiting()
    refusals = []
    if answers is not None:
        try:
            given = dict(json.loads(answers))
        except (ValueError, TypeError) as error:
            raise InputError(f"That is not one JSON object: {error}.") from error
        for name in given.keys() & briefs.keys():
            try:
                journal.record(briefs[name], 1, briefs[name].accept(json.dumps(given[name])))
            except InvalidAnswer as invalid:
                refusals.append(f"The answer to {name} was refused: {invalid}.")
        briefs, _ = waiting()
    return "\n".join([*refusals, _batch(token, briefs) if briefs else "This seat is done."])


def _batch(token: str, briefs: dict[str, Brief[Any]]) -> str:
    parts = [_CONDUCT]
    standing = ""
    shape = {}
    for name, brief in briefs.items():
        if len(parts) > 1 and sum(map(len, parts)) + len(brief.text) > _AT_ONCE:
            break
        parts.append(f"===== Brief {name} =====")
        before = set(standing.splitlines())
        own = [line for line in brief.standing.splitlines() if line not in before]
        if own:
            parts.append(
                "\n".join(["(As the brief above, but for these lines.)", *own]) if standing else brief.standing
            )
        parts.append(brief.question)
        if shape != (own_shape := brief.schema):
            parts.append(f"The schema of the answer, from here on: {json.dumps(own_shape)}")
        standing = brief.standing
        shape = own_shape
    command = f"python -m bench seat {token} --answer - <<'EOF'"
    return "\n".join(
        [*parts, f'\nSend all the answers as one JSON object, by brief:\n{command}\n{{"BRIEF": {{…}}, …}}\nEOF']
    )
