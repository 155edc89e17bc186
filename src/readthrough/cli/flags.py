"""The flags that every job takes."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

from ..errors import InputError

if TYPE_CHECKING:
    from ..driving.settings import Options
    from ..runs.result import Result


def _is_no_flag(_: object, given: str | tuple[str, ...] | None) -> None:
    """Where several drafts are taken, a misspelt limit on cost would be taken for one of them."""
    for word in [given] if isinstance(given, str) else given or ():
        if re.fullmatch(r"--?[A-Za-z][\w-]*(?:=.*)?", word) and not os.path.exists(word):  # noqa: PTH110
            raise InputError(f"There is no option {word}. See `readthrough --help`.")


Draft = Annotated[str, Parameter(allow_leading_hyphen=True, validator=_is_no_flag)]
Language = Annotated[
    str | None, Parameter(name="--lang", help="The text's language, such as pt, if the guess is wrong.")
]
Export = Annotated[
    Path | None, Parameter(help="Also write FILE.docx, with the notes as Word comments, or FILE.md, the report.")
]


Say = Annotated[
    str | None, Parameter(allow_leading_hyphen=True, help="Your answer to the question that the run is waiting on.")
]
Comments = Annotated[
    tuple[str, ...],
    Parameter(
        help="Real people's replies to an invitation, Word files with their comments, or remarks as text.",
        consume_multiple=True,
    ),
]


@Parameter(name="*", group="Model and output")
@dataclass(kw_only=True)
class Flags:
    model: str | None = None
    """local (built in), relay (your own agent), local:FILE.gguf, local:REPO/FILE.gguf, PROVIDER:NAME (such as
    anthropic, openai, google or ollama), command:PROGRAM, or a NAME at --base-url. See `readthrough model`."""
    base_url: str | None = None
    """The address of an OpenAI-compatible server, or of a gateway to the named provider."""
    parallel: int | None = None
    """How many calls may be in flight at once (8)."""
    max_cost: float | None = None
    """Stop, resumably, before the run costs more than this many dollars."""
    fresh: bool = False
    """Start over, even if a run of this same command is unfinished."""
    json: bool = False
    """Print the result as JSON."""
    yes: bool = False
    """Ask nothing, and go ahead."""
    no_open: bool = False
    """Do not open the page in a browser."""

    answered_by: Annotated[str | None, Parameter(name="--as")] = None
    """For the relay: the name of the model that answers."""
    solo: bool = False
    """For the relay: one agent has to play every seat."""
    pace: float | None = None
    """For the relay: the seconds a word to which a timed reader is held (0.08). 0 lifts it."""

    def perform(self, work: Callable[["Options"], "Result"], **more: Any) -> int:
        """Do a job, show its result or what it waits for, and give the exit code. `more` are further Options."""
        from ..runs.waiting import Waiting
        from .output import show, show_waiting

        try:
            with self.options(more.pop("say", None)) as options:
                result = work(replace(options, **more))
        except Waiting as waiting:
            show_waiting(waiting, json=self.json)
            return 0 if waiting.left else waiting.exit_code
        return show(result, json=self.json, browser=not self.no_open)

    @contextmanager
    def options(self, say: str | None = None) -> Iterator["Options"]:
        from ..driving.settings import Options
        from ..runs.folders import Relay
        from .terminal import Terminal

        relay = Relay(answered_by=self.answered_by, solo=self.solo or None, pace=self.pace)
        with Terminal(yes=self.yes, converses=say is None and not self.json, opens_pages=not self.no_open) as terminal:
            yield Options(
                self.model, self.base_url, self.parallel, self.max_cost, self.fresh, self.yes, terminal, relay, say=say
            )


DEFAULTS = Flags()


@Parameter(name="*", group="Many pieces")
@dataclass(kw_only=True)
class Many:
    each: bool = False
    """Take each file in a folder as its own piece."""
    since: str | None = None
    """A git ref. Report only on the pieces, and the words, that have changed from it."""
    format: Literal["text", "json", "csv", "github"] | None = None
    """How the table is printed. github gives annotations for a pull request."""
    fail_on: tuple[str, ...] = ()
    """Exit 4 if anything of this kind is reported."""

    @property
    def is_asked_for(self) -> bool:
        return self.each or self.since is not None or self.format in ("csv", "github") or bool(self.fail_on)

    def form(self, *, json: bool) -> str:
        return "json" if json else self.format or "text"


ONE = Many()
