"""The commands for coding agents."""

import json as json_module
import sys
from typing import Annotated

from cyclopts import App, Parameter

from ..text.printable import printable

skill = App(name="skill", help="The Agent Skill that teaches a coding agent to use Readthrough.")


def seats(run: str | None = None, /, *, json: bool = False) -> None:
    """List the seats that a relay run waits for.

    Parameters
    ----------
    run
        Its id. Without one, the latest that is unfinished.
    json
        Print them as JSON.
    """
    from ..api import seats as api
    from .output import show_waiting

    show_waiting(api.seats(run), json=json)


def seat(
    token: str,
    /,
    *,
    turn: int | None = None,
    answer: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    close: bool = False,
    answered_by: Annotated[str | None, Parameter(name="--as")] = None,
    pace: float | None = None,
    json: bool = False,
) -> None:
    """Show a seat's brief, or answer it.

    Parameters
    ----------
    token
        The seat's token.
    turn
        The number of the turn being answered.
    answer
        The answer as JSON, or - to read it from standard input.
    close
        Give the seat up. It is reported as failed.
    answered_by
        The name of the model that answers.
    pace
        Seconds a word, in place of the run's.
    json
        Print the turn, the brief and the answer's schema as JSON.
    """
    from ..api import seats as api
    from .output import print_json

    if answer == "-":
        from ..formats.parts.encoding import decode

        answer = decode(sys.stdin.buffer.read(), "The answer")
    now = api.seat(token, turn, answer, close=close, answered_by=answered_by, pace=pace)
    if json:
        print_json(now.as_data())
        return
    parts = [now.notice]
    if now.next:
        parts.append(f"Your part goes on under a new token. Run: readthrough seat {now.next}")
    elif now.done:
        parts.append("This seat is done. There is nothing more to run, and nothing to report but that.")
    else:
        command = f"readthrough seat {token} --turn {now.turn} --answer -"
        parts += [f"Turn {now.turn}.", now.brief]
        if now.same_shape:
            parts.append(f"Answer in the same shape: {command}")
        else:
            parts.append(
                f"Answer with one JSON object of this schema:\n{json_module.dumps(now.shape, ensure_ascii=False)}"
            )
            parts.append(f"Send it on standard input:\n{command} <<'EOF'\n{{…}}\nEOF")
    print(printable("\n\n".join(filter(None, parts))))


@skill.command
def install(*, claude: bool = False, user: bool = False) -> None:
    """Put the skill in this project's .agents/skills/.

    Parameters
    ----------
    claude
        In .claude/skills/ instead.
    user
        In your home folder, for every project.
    """
    from ..agent.skill import install as install_skill

    print(printable(f"The skill is in {install_skill(claude=claude, user=user)}."))


def mcp() -> None:
    """Serve Readthrough to an MCP client, over standard input and output."""
    from ..agent.server import server

    server.run()
