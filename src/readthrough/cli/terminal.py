"""Progress and questions, on standard error."""

import re
import shutil
import sys
import textwrap
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from getpass import getpass
from types import TracebackType
from typing import Self

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from ..driving.front import Front
from ..errors import Notice
from ..minds.brief import Prompt, as_command
from ..readers.notes import Note
from ..readers.progress import Progress
from ..text.printable import printable
from .wording import FLAGGED

_BARS = "▁▂▄▆█"
_COLOURS = ("red", "yellow", "default", "green", "bright_green")


def at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def print_prose(text: str) -> None:
    """Wrapped for a terminal, line by line, with a list's items hanging."""
    width = min(shutil.get_terminal_size().columns - 1, 100)
    for line in printable(text).split("\n"):
        hang = " " * len(re.match(r" *(?:(?:[-•>]|\d+\.) )?", line)[0])  # type: ignore[index]
        wrapped = textwrap.fill(line, width, subsequent_indent=hang, break_long_words=False, break_on_hyphens=False)
        print(wrapped if sys.stdout.isatty() else line)


def open_in_browser(address: str) -> None:
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return
    # A text-mode browser would take over the terminal that has just shown the result.
    if type(browser) is not webbrowser.GenericBrowser:
        browser.open(address)


def strip(every: Sequence[Note], passages: int, width: int) -> Text:
    """A character a passage, or for a long draft the lowest of every few."""
    each = -(-passages // max(10, width))
    line = Text()
    for at in range(0, passages, each):
        notes = every[at : at + each]
        if not notes:
            line.append("·", "dim")
        elif any(note.quit for note in notes):
            line.append("✕", "red")
        else:
            level = min(note.level for note in notes) + 2
            line.append(_BARS[level], _COLOURS[level])
    return line


class Terminal(Front):
    wording = FLAGGED

    def __init__(self, *, yes: bool, converses: bool, opens_pages: bool = False) -> None:
        self._console = Console(stderr=True, highlight=False, force_terminal=sys.stderr.isatty())
        self.present = at_a_terminal() and not yes
        self.offers_models = self.present
        self.converses = at_a_terminal() and converses
        self._opens_pages = opens_pages
        self._explained = False
        self._live: Live | None = None
        self._readers: dict[str, Progress] = {}
        self._task: tuple[str, int, int] | None = None
        self._tenths: tuple[str, int] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        self._clear()

    def tell(self, notice: Notice) -> None:
        self._console.print(Text(printable(notice.worded(FLAGGED))), soft_wrap=True)

    def advance(self, task: str, done: int, total: int) -> None:
        self._task = (task, done, total) if done < total else None
        tenths = (task, 10 * done // total)
        if not self._show() and tenths != self._tenths:
            self._tenths = tenths
            self.say(f"{task}: {tenths[1] * 10}%")

    def watch(self, progress: Progress) -> None:
        self._readers[progress.seat] = progress
        self._show()

    def confirm(self, question: str, *, default: bool) -> bool:
        answer = self.ask(f"{question} [{'Y/n' if default else 'y/N'}]")
        return answer.lower().startswith("y") if answer else default

    def ask(self, question: str) -> str | None:
        if not self.present:
            return None
        self._clear()
        print(printable(question), end=" ", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise KeyboardInterrupt
        return line.strip()

    def ask_secret(self, question: str) -> str | None:
        if not self.present:
            return None
        self._clear()
        try:
            return getpass(f"{printable(question)} ").strip()
        except EOFError:
            raise KeyboardInterrupt from None

    def visit(self, address: str, why: str) -> None:
        super().visit(address, why)
        if self.present and self._opens_pages:
            open_in_browser(address)

    def converse(self, prompt: Prompt, refusal: str | None = None) -> str | None:
        if not self.converses:
            return None
        with suppress(ImportError):
            import readline  # noqa: F401 - gives `input` its line editing
        self._clear()
        print_prose(refusal or f"\n{prompt.text}")
        lines: list[str] = []
        try:
            while (line := input("… " if lines else "> ")).strip() or not lines:
                if line.strip():
                    lines.append(line)
                if lines and (
                    not prompt.long_answer or as_command(" ".join(lines)) in (*prompt.commands, *prompt.leave)
                ):
                    break
                if len(lines) == 1 and not self._explained:
                    self._explained = True
                    self._console.print("(Go on, or press Enter on an empty line to send it.)", style="dim")
        except EOFError:
            print()
        return "\n".join(lines) or None

    def _show(self) -> bool:
        if self._live is None and self._console.is_terminal:
            self._live = Live(
                console=self._console, get_renderable=self._picture, transient=True, redirect_stdout=False
            )
            self._live.start(refresh=True)
        return self._live is not None

    def _clear(self) -> None:
        if self._live:
            self._live.stop()
        self._live = None
        self._readers = {}

    def _picture(self) -> Group:
        rows = Table.grid(padding=(0, 2))
        if task := self._task:
            rows.add_row(Text(task[0]), ProgressBar(task[2], task[1], width=30), f"{task[1] / task[2]:.0%}")
        readers = list(self._readers.values())
        for reader in readers:
            bars = strip(reader.notes, reader.passages, self._console.width - 36)
            rows.add_row(Text(printable(reader.name)), bars, reader.state)
        if readers and all(reader.outcome for reader in readers):
            return Group(rows, Text("Gathering what stayed with them…", "dim"))
        return Group(rows)
