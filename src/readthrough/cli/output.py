"""Results, on standard output."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import Setting
from ..minds.usage import dollars
from ..runs.result import Result
from ..runs.waiting import Waiting, WaitingSeat
from ..text.printable import printable
from .terminal import open_in_browser, print_prose
from .wording import FLAGGED


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=1, ensure_ascii=False))


def show(result: Result, *, json: bool, browser: bool) -> int:
    """Print any job's result, and give the exit code."""
    result = _with_the_way_up(result)
    if json:
        print_json(result.as_data())
    else:
        from .results.showing import show_result

        show_result(result)
        show_provenance(result)
        if result.page and sys.stdout.isatty() and browser:
            open_in_browser(Path(result.page).as_uri())
    reasons: dict[str, list[str]] = {}
    for seat, why in result.failures.items():
        reasons.setdefault(why, []).append(seat)
    for why, seats in reasons.items():
        print(printable(f"No answer from {', '.join(seats)}: {why}"), file=sys.stderr)
    if reasons and result.can_be_retried:
        print(f"`readthrough resume {result.run}` tries again.", file=sys.stderr)
    return result.exit_code or int(bool(reasons))


def _with_the_way_up(result: Result) -> Result:
    """The first caveat of a rough model's result says that it is one."""
    advice = f" For a better one {FLAGGED.setting(Setting('', 'model'))}."
    if not (result.model and result.model.rough and result.caveats) or result.caveats[0].endswith(advice):
        return result
    return result.but(caveats=[result.caveats[0] + advice, *result.caveats[1:]])


def show_waiting(waiting: Waiting, *, json: bool) -> None:
    resume = f"readthrough resume {waiting.run}"
    if json:
        print_json(waiting.as_data())
    elif waiting.left:
        print(f"All so far is kept. To go on: {resume}")
    elif waiting.prompt:
        print_prose(waiting.prompt.text)
        print(f"\nTo answer: {resume} --say TEXT")
    elif waiting.waiting:
        print(f"Run {waiting.run} waits for these seats:\n")
        show_seats(waiting.waiting, resume, solo=waiting.solo)
    else:
        print(f"No seat is waiting. `{resume}` gives the result.")


def show_seats(seats: Sequence[WaitingSeat], then: str, *, solo: bool) -> None:
    width = max(len(seat.seat) for seat in seats)
    print(printable("\n".join(f"  {seat.seat:{width}}  {seat.token}" for seat in seats)))
    who = "Take each seat in turn, and run" if solo else "For each, tell a fresh agent nothing but to run, and follow,"
    print(f"\n{who} `readthrough seat TOKEN`.\nWhen all are done: {then}")


def show_provenance(result: Result) -> None:
    for caveat in result.caveats:
        print_prose(caveat)
    if result.model is None:
        return
    used = result.usage
    cost = dollars(used.cost) if used.cost else "no charge"
    if used.cost is None:
        cost = "price unknown"
    name = result.model.name
    relayed = result.model.relayed
    print_prose(
        f"Model: {name}."
        + ("" if relayed else f" {used.input_tokens:,} tokens in, {used.output_tokens:,} out, {cost}.")
    )
    for label, path in (("Report", result.report), ("Page", result.page)):
        if path:
            print(printable(f"{label}: {shortest(Path(path))}"))


def shortest(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
