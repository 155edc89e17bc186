"""What a command on many pieces found: as a table, as CSV, as JSON, or as annotations on a pull request."""

import csv
import io
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TextIO, cast

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..editing.rulings import NOT_CLEAN
from ..errors import InputError, ReadthroughError
from ..formats.lines import line_of
from ..text.printable import one_line, printable
from .output import print_json

Cell = str | int | float | None
_UNBOUNDED = 400
_FORMULA = ("=", "+", "-", "@", "\t", "\r")
_IN_A_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_A_PROPERTY = _IN_A_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


@dataclass(frozen=True)
class Remark:
    """One thing found in one piece."""

    file: Path | None
    kinds: tuple[str, ...]
    """What --fail-on can name it by."""
    title: str
    text: str
    line: int | None = None
    """Where its block starts."""
    words: str = ""

    @property
    def exact_line(self) -> int | None:
        return line_of(self.file, self.line, self.words) if self.file and self.line else None


@dataclass
class Sheet:
    columns: Sequence[str]
    rows: list[Sequence[Cell]]
    data: Any
    remarks: list[Remark] = field(default_factory=list)
    lists_remarks: bool = False
    """Whether the terminal has them too, under the table."""


def check_kinds(fail_on: Sequence[str], known: Sequence[str]) -> set[str]:
    kinds = {kind.strip().replace("-", "_") for given in fail_on for kind in given.split(",")}
    if not kinds <= set(known):
        raise InputError(f"takes any of: {', '.join(known)}.", about="fail_on")
    return kinds


def report(sheet: Sheet, form: str, fail_on: set[str]) -> int:
    """Print it, and give the exit code that `fail_on` asks for."""
    if form == "json":
        print_json(sheet.data)
    elif form == "csv":
        _print_csv(sheet)
    elif form == "github":
        for remark in sheet.remarks:
            print(_annotation(remark, "error" if fail_on & set(remark.kinds) else "warning"))
    else:
        _print_table(sheet)
    return NOT_CLEAN if any(fail_on & set(remark.kinds) for remark in sheet.remarks) else 0


def _print_table(sheet: Sheet) -> None:
    if not sheet.rows:
        print("No piece could be read." if sheet.remarks else "No piece has changed.")
        return
    table = Table(box=None, pad_edge=False, padding=(0, 2, 0, 0))
    for column in sheet.columns:
        table.add_column(column, overflow="fold")
    for row in sheet.rows:
        table.add_row(*(Text(one_line("" if cell is None else str(cell))) for cell in row))
    console = Console(highlight=False, width=None if sys.stdout.isatty() else _UNBOUNDED)
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))
    for remark in sheet.remarks if sheet.lists_remarks else ():
        place = ":".join(map(str, filter(None, (remark.file and _from(Path.cwd(), remark.file), remark.exact_line))))
        print(one_line(f"{place}: {remark.title}. {remark.text}"))


def _print_csv(sheet: Sheet) -> None:
    """A spreadsheet would run a cell that opens as a formula does."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in (sheet.columns, *sheet.rows):
        cells = (one_line(cell) if isinstance(cell, str) else cell for cell in row)
        writer.writerow(f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell for cell in cells)


def _from(folder: Path, file: Path) -> str:
    return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()


def _annotation(remark: Remark, level: str) -> str:
    """GitHub takes a path from the top of the repository."""
    file = None
    if remark.file:
        file = _from(
            next((above for above in remark.file.parents if (above / ".git").exists()), Path.cwd()), remark.file
        )
    properties = {"file": file, "line": remark.exact_line, "title": remark.title}
    given = (f"{name}={printable(str(value)).translate(_IN_A_PROPERTY)}" for name, value in properties.items() if value)
    return f"::{level} {','.join(given)}::{_defused(printable(remark.text)).translate(_IN_A_MESSAGE)}"


def _defused(text: str) -> str:
    return re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", text).replace("##[", "## [")


class _Defusing(io.TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(_defused(text))


@contextmanager
def logged_for(form: str) -> Iterator[None]:
    """A runner obeys commands on standard error too, where a file's name or a draft's words may stand."""
    if form != "github":
        yield
        return
    try:
        with redirect_stderr(cast(TextIO, _Defusing(sys.stderr))):
            yield
    except ReadthroughError as error:
        error.notice = replace(error.notice, text=_defused(error.notice.text))
        raise
