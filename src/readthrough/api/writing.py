"""Write what a run or a command gives."""

from pathlib import Path

from ..runs.folders import Run
from ..runs.result import Result
from ..storage import PRIVATE, write_atomically, write_keeping_old
from .front import Front


def write_page(run: Run, result: Result, html: str) -> None:
    write_atomically(page := run.folder / "page.html", html)
    result.page = str(page)


def write_report(run: Run, result: Result, text: str, name: str = "report.md") -> None:
    write_atomically(report := run.folder / name, text)
    result.report = str(report)


def write_for_user(path: Path, content: str | bytes, front: Front, mode: int = PRIVATE) -> None:
    """Whatever the file held is kept beside it, and they are told where."""
    if backup := write_keeping_old(path, content, mode):
        front.say(f"What {path.name} held before is now in {backup}.")
