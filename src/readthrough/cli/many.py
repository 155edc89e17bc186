"""`read`, `measure` and `meaning` on many pieces."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import readthrough

from ..driving.pieces import pieces_of
from ..editing.commands.on_many import meaning_since, measure_each
from ..editing.meaning import Meaning
from ..editing.signs import SignKind
from ..errors import InputError, Notice
from ..findings.finding import Checked, Felt
from ..runs.waiting import Waiting, WaitingSeat
from ..text.printable import printable
from .flags import DEFAULTS, Flags, Many
from .output import print_json, show_provenance, show_seats
from .results.many import of_counts, of_meanings, of_readings
from .sheets import check_kinds, logged_for, report
from .terminal import open_in_browser
from .wording import FLAGGED

_OF_A_READING = (*get_args(Felt)[1:], *get_args(Checked), "major", "absent")


def read_many(drafts: Sequence[str], asked: dict[str, Any], many: Many, flags: Flags) -> int:
    form = many.form(json=flags.json)
    fail_on = check_kinds(many.fail_on, _OF_A_READING)
    with logged_for(form), flags.options() as options:
        table = readthrough.read_each(drafts, each=many.each, since=many.since, **asked, options=options)
    if table.waiting:
        return _wait(table.waiting, table.as_data(), form)
    code = report(of_readings(table, is_of_changes=many.since is not None), form, fail_on)
    if form == "text" and table.rows:
        print()
        show_provenance(table)
        if table.page and sys.stdout.isatty() and not flags.no_open:
            open_in_browser(Path(table.page).as_uri())
    return table.exit_code or code


def _wait(seats: Sequence[WaitingSeat], data: object, form: str) -> int:
    if form == "json":
        print_json(data)
    else:
        print("The pieces wait for these seats:\n")
        show_seats(seats, "give this same command again", solo=False)
    return Waiting.exit_code


def measure_many(drafts: Sequence[Any], many: Many, asked: dict[str, Any], *, json: bool) -> int:
    form = many.form(json=json)
    fail_on = check_kinds(many.fail_on, get_args(SignKind))
    with logged_for(form), DEFAULTS.options() as options:
        pieces = pieces_of(drafts, options.front, each=many.each, since=many.since)
        measured = measure_each(pieces, **asked)
        failures = [one.counts for one in measured if isinstance(one.counts, Notice)]
        for failure in failures:
            print(printable(failure.worded(FLAGGED)), file=sys.stderr)
    code = report(of_counts(measured, is_of_changes=many.since is not None), form, fail_on)
    return InputError.exit_code if failures else code


def meaning_many(drafts: Sequence[str], asked: dict[str, Any], judges: Sequence[str], many: Many, flags: Flags) -> int:
    assert many.since is not None
    form = many.form(json=flags.json)
    fail_on = check_kinds(many.fail_on, ("drift", "escalate"))
    if "escalate" in fail_on:
        fail_on.add("drift")
    with logged_for(form), flags.options() as options:
        compared = meaning_since(drafts, many.since, **asked, options=replace(options, judges=judges))
    sheet = of_meanings(compared)
    if seats := [seat for one in compared if isinstance(one.outcome, Waiting) for seat in one.outcome.waiting]:
        return _wait(seats, sheet.data, form)
    code = report(sheet, form, fail_on)
    return code if all(isinstance(one.outcome, Meaning) and not one.outcome.failures for one in compared) else 1
