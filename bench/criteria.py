"""Is a writer told rightly which criteria their piece meets, meets only in passing, and does not meet? By a chat?"""

import tomllib
from statistics import fmean
from typing import Literal

from pydantic import BaseModel, Field

from readthrough import parse
from readthrough.minds.brief import Brief
from readthrough.reading.inputs import ReadInputs
from readthrough.runs.branches import each, together

from .answering import Panel, refuse_rough
from .figures import ROOT, Figure, Request, interval
from .rivals import chat, reading_of

_MARKING = (
    "A writer was given this feedback on how their piece stands against the numbered criteria. You have not seen the "
    "piece. For each criterion, say what the feedback tells them: that it is met; that it is there, but only in "
    "passing, buried or easy to miss; that it is absent or unmet; or nothing clear. Met with a suggestion for making "
    "it stronger is met."
)


class Placed(BaseModel):
    told: list[Literal["met", "in_passing", "absent", "unclear"]] = Field(description="For each criterion, in order.")


async def _outcome(panel: Panel, piece) -> list[tuple[str, str, str]]:
    """For each criterion: how it stands, and what we and the chat told the writer."""
    name = piece["name"]
    listed = "\n".join(f"{number}. {words}" for number, (_, words) in enumerate(piece["criteria"], 1))
    inputs = ReadInputs(
        title=name,
        document=parse(piece["text"], "en"),
        kind="prose",
        kind_reason="",
        named_audience=piece["audience"],
        context="review",
        criteria=parse(listed, "en"),
    )
    asked = f"This will be judged by {piece['audience']}, against these criteria. How does it do on each?"
    reading, reply = await together(
        reading_of(panel, inputs), chat(panel, name, f"{asked}\n\n{listed}\n{piece['text']}")
    )
    shown = "\n\n".join(" ".join([f"{one.name}: {one.label}.", *one.testimony]) for one in reading.criteria)

    async def placed(seat: str, feedback: str) -> list[str]:
        brief = Brief(seat, Placed, _MARKING, "", f"{listed}\n\n<feedback>\n{feedback}\n</feedback>")
        told = (await panel.about(name).ask(brief)).told
        return [*told, *["unclear"] * len(piece["criteria"])]

    ours, chats = await together(placed("marker-1", shown), placed("marker-2", reply))
    return list(zip((standing for standing, _ in piece["criteria"]), ours, chats, strict=False))


def _share(pieces, side: int = 1) -> float:
    return fmean(row[0] == row[side] for rows in pieces for row in rows)


async def run(request: Request, panel: Panel) -> Figure:
    refuse_rough(panel, "criteria")
    pieces = tomllib.loads((ROOT / "bench" / "drafts" / "proposals.toml").read_text("utf-8"))["piece"][: request.limit]
    outcomes = await each(_outcome(panel, piece) for piece in pieces)
    details = {
        f"misplaced by {who}": [f"{row[0]} as {row[side]}" for rows in outcomes for row in rows if row[0] != row[side]]
        for side, who in enumerate(("us", "the chat"), 1)
    }
    metric = "share of criteria placed rightly; the baseline is the chat's"
    return Figure(
        metric, _share(outcomes), sum(map(len, outcomes)), interval(outcomes, _share), _share(outcomes, 2), details
    )
