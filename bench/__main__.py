"""The benchmarks' command line."""

import json as json_module
import sys
from dataclasses import asdict
from importlib import import_module
from inspect import iscoroutinefunction
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import App, Parameter

from readthrough.errors import InputError, ReadthroughError
from readthrough.runs.waiting import Waiting

from .answering import measure, play
from .figures import Request

Name = Literal[
    "planted",
    "letter",
    "control",
    "criteria",
    "continuity",
    "guesses",
    "thread",
    "questions",
    "headlines",
    "recall",
    "engagement",
    "steadiness",
    "meaning",
    "alarms",
    "edits",
    "ease",
    "answers",
    "turns",
    "hints",
    "dull",
    "sentences",
    "speed",
    "scale",
    "thrift",
    "pages",
]
app = App(name="python -m bench", result_action="return_value")


def _benchmark(name: str) -> Any:
    return import_module(f"bench.{name}").run


@app.default
def bench(
    name: Name,
    /,
    *,
    data: Path | None = None,
    model: str | None = None,
    base_url: str | None = None,
    limit: int | None = None,
    tuning: bool = False,
    judge: str | None = None,
    json: bool = False,
) -> int:
    """Run one benchmark.

    Parameters
    ----------
    data
        Its rows, as JSON Lines.
    model
        The model to measure, as for `readthrough read`.
    limit
        Use no more than this many rows.
    tuning
        Use the part of the data that is for tuning.
    judge
        For `letter`, the model that marks the letters of one that can neither chat nor judge.
    """
    if judge and (name != "letter" or model == "relay"):
        raise InputError("--judge is only for `letter`, and the relay does its own judging.")
    run = _benchmark(name)
    request = Request(data, model, base_url, limit, tuning, judge)
    try:
        figure = _rounded(asdict(measure(name, run, request) if iscoroutinefunction(run) else run(request)))
    except Waiting as waiting:
        seats = "".join(f"\n  {seat.seat}: python -m bench seat {seat.token}" for seat in waiting.waiting)
        told = f"Have a fresh agent run and follow each of these, then run this again.{seats}"
        print(json_module.dumps(waiting.as_data()) if json else told)
        return waiting.exit_code
    if json:
        print(json_module.dumps(figure, indent=1))
        return 0
    details = figure.pop("details")
    for label, value in (figure | details).items():
        print(f"{label}: {value}")
    return 0


@app.command
def seat(token: str, /, *, answer: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None) -> None:
    """Play one part of a benchmark that runs on --model relay."""
    print(play(token, sys.stdin.read() if answer == "-" else answer, _benchmark))


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(inner) for inner in value]
    return round(value, 3) if isinstance(value, float) else value


if __name__ == "__main__":
    try:
        sys.exit(app())
    except ReadthroughError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
