"""The calls in flight to one model. A server that takes them one at a time is found out, and given fewer."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from ..minds.brief import Brief
from ..minds.faults import Stopped, Transient
from ..minds.model import Model, Reply

_MOST_SILENCES = 10


class Crowded(Transient):
    """A call timed out in company, so the fault may be ours."""


class Line:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._width = model.parallel
        self._in_flight = 0
        self._freed = asyncio.Condition()
        self._last_answer = 0.0
        self._last_crowd = 0.0
        self._silences = 0

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        async with self._freed:
            await self._freed.wait_for(lambda: self._in_flight < self._width)
            self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1
            async with self._freed:
                self._freed.notify_all()

    async def reply(self, brief: Brief[Any]) -> Reply:
        """A call is not given up while the server answers others, since it may be next in the server's queue."""
        timeout = self._model.timeout
        if timeout is None:
            return await self._model.reply(brief)
        sent = time.monotonic()
        if self._in_flight > 1:
            self._last_crowd = sent
        call = asyncio.ensure_future(self._model.reply(brief))
        try:
            while not call.done():
                left = max(sent, self._last_answer) + timeout - time.monotonic()
                if left <= 0:
                    raise self._silence(sent, timeout)
                await asyncio.wait([call], timeout=left)
        finally:
            call.cancel()
            await asyncio.wait([call])
        reply = call.result()
        self._answered(time.monotonic() - sent, timeout)
        return reply

    def _answered(self, took: float, timeout: float) -> None:
        self._last_answer = time.monotonic()
        self._silences = 0
        if took > timeout:
            self._width = max(1, self._width // 2)
        elif took < timeout / 2:
            self._width = min(self._model.parallel, self._width + 1)

    def _silence(self, sent: float, timeout: float) -> Exception:
        self._width = 1
        said = f"{self._model.host} gave no answer in {timeout:g} seconds. For a slow one, raise READTHROUGH_TIMEOUT."
        if self._last_crowd >= sent:
            return Crowded(said)
        self._silences += 1
        return Stopped(said) if self._silences >= _MOST_SILENCES else Transient(said)


Lines = dict[Model, Line]
"""Runs that share their models share these, and so share the limit on calls at once."""
