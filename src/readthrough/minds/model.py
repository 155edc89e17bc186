"""One attempt at one brief. Retries, the journal and the budget are the run's business."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from .brief import Brief
from .usage import Usage


@dataclass(frozen=True)
class Reply:
    answer: str
    """JSON, not yet checked."""
    usage: Usage
    failure: str | None = None
    """Why this reply, though paid for, cannot be used."""


class Model(Protocol):
    parallel: int
    host: str
    timeout: float | None
    """The seconds for which it may be silent; None if it runs in this process."""

    async def reply(self, brief: Brief[Any]) -> Reply:
        """Raises Transient, SeatFailed or Stopped."""
        ...

    async def rest(self) -> None:
        """The run waits for the user, who may be long."""

    async def close(self) -> None: ...


@dataclass(frozen=True)
class Models:
    """Who answers a run's briefs. None is the relay."""

    main: Model | None = None
    judges: Sequence[Model | None] = ()

    def answering(self, brief: Brief[Any]) -> Model | None:
        return self.judges[(brief.judge - 1) % len(self.judges)] if brief.judge and self.judges else self.main

    async def rest(self) -> None:
        for model in filter(None, (self.main, *self.judges)):
            await model.rest()

    async def close(self) -> None:
        for model in filter(None, (self.main, *self.judges)):
            await model.close()


def with_schema(text: str, brief: Brief[Any]) -> str:
    schema = json.dumps(brief.schema, ensure_ascii=False, separators=(",", ":"))
    return f"{text}\n\nAnswer in JSON, by this schema:\n{schema}"


def object_in(text: str) -> str:
    """Without any thinking, preamble or fence. What holds no object is left for the check to refuse."""
    if not text.startswith("{"):
        text = text.rpartition("</think>")[2]
    if "{" not in text:
        return text
    return text[text.index("{") : text.rfind("}") + 1]
