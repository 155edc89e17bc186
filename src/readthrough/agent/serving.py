"""Run a library call for an MCP client: off the server's loop, with progress, and with a structured result."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import Tool
from pydantic import Field

from ..driving.front import Front
from ..driving.settings import Options
from ..errors import Notice, ReadthroughError, Wording, notice_of
from ..formats.sources import STDIN
from ..minds.choice import Choice
from ..minds.faults import Stopped
from ..readers.progress import Progress
from ..runs.folders import Relay
from ..runs.result import Result
from ..runs.waiting import Waiting
from ..spelling import Strict, meant, misspelt
from .paging import within_limit
from .parameters import PARAMETERS

Data = dict[str, Any]


class Settings(Strict):
    """How a job is run. There is no base URL here: where text goes is for the user to set, not an agent."""

    answered_by: str | None = Field(default=None, description="For the relay: the name of the model that you are.")
    solo: bool | None = Field(default=None, description="For the relay: true if one agent must play every seat.")
    pace: float | None = Field(default=None, description="For the relay: seconds a word for timed readers (0.08).")
    max_cost: float | None = Field(default=None, description="Stop before spending more than this many dollars.")
    fresh: bool = Field(default=False, description="Start over, even if the same call has an unfinished run.")
    yes: bool = Field(default=False, description="Agree to a cost or a size. Only if the user has.")

    def options(self, model: str | None, say: str | None) -> Options:
        if model and Choice(spec=model).provider == "command":
            raise ToolError("Nothing was done: only the user can name a program as the model, in their own settings.")
        relay = Relay(answered_by=self.answered_by, solo=self.solo, pace=self.pace)
        return Options(model, max_cost=self.max_cost, fresh=self.fresh, yes=self.yes, relay=relay, say=say)


class StrictServer(MCPServer):
    """The protocol's library drops an argument that it does not know, and with it a limit on the cost."""

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            for name, field in tool.input_schema.get("properties", {}).items():
                field["description"] = PARAMETERS[name]
        return tools

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        for tool in await self.list_tools():
            if tool.name == name:
                _check_arguments(arguments, list(tool.input_schema.get("properties", {})))
        return await super().call_tool(name, arguments, context)


def _check_arguments(arguments: dict[str, Any], known: list[str]) -> None:
    for name in arguments.keys() - known:
        if "settings" in known and (setting := meant(name, list(Settings.model_fields), likeness=0.8)):
            raise ToolError(f'Nothing was done: {name} goes inside settings, as settings={{"{setting}": ...}}.')
    if fault := misspelt(arguments, known):
        raise ToolError(f"Nothing was done: {fault}.")


class _Reporter(Front):
    def __init__(self, context: Context) -> None:
        self.said: list[str] = []
        self.sent: list[asyncio.Future[None]] = []
        self.is_cancelled = False
        self._context = context
        self._loop = asyncio.get_running_loop()

    def heed(self) -> None:
        if self.is_cancelled:
            raise Stopped("The client cancelled the call.")

    def _report(self, message: str) -> None:
        if self.is_cancelled:
            return
        sending = asyncio.run_coroutine_threadsafe(
            self._context.report_progress(len(self.sent) + 1, None, message), self._loop
        )
        self.sent.append(asyncio.wrap_future(sending, loop=self._loop))

    def tell(self, notice: Notice) -> None:
        line = notice.worded(Wording())
        self.said.append(line)
        self._report(line)

    def advance(self, task: str, done: int, total: int) -> None:
        if (line := f"{task}: {100 * done // total}%") != getattr(self, "_last", None):
            self._last = line
            self._report(line)

    def watch(self, progress: Progress) -> None:
        self._report(f"{progress.name}: {len(progress.notes)} of {progress.passages} passages")


async def served(
    context: Context,
    work: Callable[[Options], Any],
    model: str | None = None,
    settings: Settings | None = None,
    say: str | None = None,
) -> Data:
    reporter = _Reporter(context)
    options = replace((settings or Settings()).options(model, say), front=reporter)
    try:
        result = await asyncio.to_thread(work, options)
    except asyncio.CancelledError:
        reporter.is_cancelled = True
        raise
    except Waiting as waiting:
        result = waiting
    except (ReadthroughError, OSError) as error:
        raise ToolError(notice_of(error).worded(Wording())) from error
    finally:
        await asyncio.gather(*reporter.sent, return_exceptions=True)
    data = result if isinstance(result, dict) else result.as_data()
    is_stored = isinstance(result, Result) and bool(result.run)
    return (within_limit(data) if is_stored else data) | {"notices": reporter.said}


def named(source: str) -> str:
    """No shell stands between an agent and a tool, to turn ~ into the home folder."""
    if source == STDIN:
        raise ToolError("Standard input carries the protocol here. Give a path or an address.")
    return str(Path(source).expanduser()) if source.startswith(("~/", "~\\")) else source
