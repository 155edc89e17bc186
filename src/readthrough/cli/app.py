"""Parse the command line, run the command, and turn what goes wrong into a line and an exit code."""

import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version

from cyclopts import App, CycloptsError, Group, Parameter

from ..errors import ReadthroughError, notice_of
from ..text.printable import printable
from . import agents, beta, editing, models, reading, shared, studying
from .wording import FLAGGED

app = App(
    name="readthrough",
    help="Shows how a text is read: where simulated readers lean in, drift and leave.",
    version=lambda: version("readthrough"),
    default_parameter=Parameter(negative=(), show_default=False),
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)
_BY_JOB: dict[str, tuple[Callable[..., object] | App, ...]] = {
    "Start here": (shared.open_desk, models.model),
    "Have it read": (
        reading.read,
        reading.again,
        reading.ask,
        reading.compare,
        reading.opinions,
        reading.export,
        reading.invite,
        reading.interview,
    ),
    "Edit": (editing.edit, editing.measure, editing.meaning),
    "Beta-read a novel": (beta.personas, beta.beta),
    "Study": (studying.study, studying.review),
    "Any job": (shared.runs, shared.resume, shared.text),
    "For coding agents": (agents.skill, agents.mcp, agents.seats, agents.seat),
}
for _place, (_name, _commands) in enumerate(_BY_JOB.items()):
    _group = Group(_name, sort_key=_place)
    for _order, _command in enumerate(_commands):
        if isinstance(_command, App):
            _command.group = _group
            _command.sort_key = _order
            app.command(_command)
        else:
            app.command(_command, name=_command.__name__.partition("_")[0], group=_group, sort_key=_order)
app["--help"].group = app["--version"].group = "Any job"


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    # A library's warning, such as that a model is being retired, is worth its words but not its source line.
    warnings.formatwarning = lambda message, *_, **__: f"{printable(str(message))}\n"
    try:
        with _unwinding_on_hang_up():
            code = app(arguments, print_error=False, exit_on_error=False) or 0
        sys.stdout.flush()
    except CycloptsError as error:
        return _fail(f"{' '.join(str(error).split())}\nSee `readthrough --help`.", 2)
    except ReadthroughError as error:
        return _fail(error.notice.worded(FLAGGED, "\n"), error.exit_code)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _fail(notice_of(error).worded(FLAGGED), 1)
    except KeyboardInterrupt:
        return 130
    return int(code)


@contextmanager
def _unwinding_on_hang_up() -> Iterator[None]:
    """A closed terminal would otherwise end the command on the spot, and leave its temporary files."""
    hang_up = getattr(signal, "SIGHUP", None)
    if (
        not hang_up
        or signal.getsignal(hang_up) != signal.SIG_DFL
        or threading.current_thread() != threading.main_thread()
    ):
        yield
        return
    signal.signal(hang_up, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(hang_up, signal.SIG_DFL)


def _fail(message: str, code: int) -> int:
    print(printable(message), file=sys.stderr)
    return code
