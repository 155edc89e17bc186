"""Write what a run or a command gives."""

from pathlib import Path

from ..runs.folders import Run
from ..storage import PRIVATE, write_atomically, write_keeping_old
from .front import Front


def write_in_run(run: Run, name: str, text: str) -> str:
    """Gives the file's path."""
    write_atomically(run.folder / name, text)
    return str(run.folder / name)


def write_for_user(path: Path, content: str | bytes, front: Front, mode: int = PRIVATE) -> None:
    """Whatever the file held is kept beside it, and they are told where."""
    if backup := write_keeping_old(path, content, mode):
        front.say(f"What {path.name} held before is now in {backup}.")
