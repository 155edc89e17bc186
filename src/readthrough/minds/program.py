"""A program of the user's as the model: a fresh process for each brief, in an empty folder, with no shell."""

import asyncio
import tempfile
import time
from contextlib import suppress
from subprocess import PIPE
from typing import Any

from ..text.printable import one_line
from ..text.words import shortened
from .brief import Brief
from .choice import Choice
from .faults import Stopped, Transient
from .model import Reply, object_in, with_schema
from .usage import Usage, guess_tokens

_SECONDS_TO_END = 1


class ProgramModel:
    def __init__(self, choice: Choice, *, parallel: int, timeout: float) -> None:
        self.parallel = parallel
        self.host = choice.host
        self.timeout: float | None = timeout
        self._words = choice.command_line()

    async def rest(self) -> None:
        """No process outlives its brief."""

    async def close(self) -> None:
        """No process outlives its brief."""

    async def reply(self, brief: Brief[Any]) -> Reply:
        started = time.monotonic()
        asked = with_schema(brief.text, brief)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            answer = await self._output(asked, folder)
        usage = Usage(
            calls=1,
            input_tokens=guess_tokens(asked),
            output_tokens=guess_tokens(answer),
            cost=None,
            seconds=round(time.monotonic() - started, 3),
        )
        return Reply(object_in(answer.strip()), usage)

    async def _output(self, asked: str, folder: str) -> str:
        try:
            process = await asyncio.create_subprocess_exec(
                *self._words, cwd=folder, stdin=PIPE, stdout=PIPE, stderr=PIPE
            )
        except OSError as error:
            raise Stopped(f"Cannot start {self.host}: {error.strerror}.") from error
        try:
            output, complaint = await process.communicate(asked.encode())
        except asyncio.CancelledError:
            with suppress(ProcessLookupError):
                process.kill()
            # Its pipes must close before the loop does. A child of its own can hold them open, so the wait is short.
            with suppress(TimeoutError):
                await asyncio.wait_for(process.wait(), _SECONDS_TO_END)
            raise
        if process.returncode:
            last = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            said = f": {shortened(one_line(last)[:400], 30).rstrip('.')}" if last else ""
            raise Transient(f"{self.host} exited with status {process.returncode}{said}.", unreachable=True)
        return output.decode("utf-8-sig", errors="replace")
