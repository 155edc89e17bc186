"""The user's own commands: a confidentiality screen, and a style linter."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from ...errors import ReadthroughError
from ...formats.markdown.typed import MARKDOWN, PLAIN
from ...text.document import Document
from ...text.printable import one_line, printable
from ...text.words import shortened
from ..results import Lint


def run_on(command: str, document: Document, path: Path | None) -> Lint:
    """The file's path takes the place of {}, or goes last. The text is also on standard input.

    A search of a Word file or a PDF finds none of its words, so for those the path is of a plain copy.
    """
    with tempfile.TemporaryDirectory() as folder:
        if path is None or not path.is_file() or path.suffix.lower() not in (*MARKDOWN, *PLAIN):
            path = Path(folder) / "draft.txt"
            path.write_text(document.text, "utf-8")
        quoted = f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
        line = command.replace("{}", quoted) if "{}" in command else f"{command} {quoted}"
        done = subprocess.run(
            line,
            shell=True,
            input=document.text.encode(),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
    return Lint(
        passed=done.returncode == 0,
        output=printable(done.stdout.decode(errors="replace").replace("\r\n", "\n").strip()),
    )


def screen(command: str | None, document: Document, path: Path | None) -> None:
    if command and not (done := run_on(command, document, path)).passed:
        said = f" It said: {shortened(one_line(done.output), 40)}" if done.output else ""
        raise ReadthroughError(f"Your screen did not pass the text, so no model has seen it.{said}")
