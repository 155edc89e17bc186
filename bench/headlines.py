"""Does `compare` pick the headline that real visitors clicked more?"""

import random
from statistics import fmean
from typing import Literal

from pydantic import BaseModel

from readthrough.minds.brief import Brief
from readthrough.reading.casting import stock_people
from readthrough.reading.full.comparison import compare
from readthrough.reading.inputs import CompareInputs
from readthrough.reading.results import Reader
from readthrough.runs.branches import unless_failed
from readthrough.text.builder import plain_document

from .answering import Panel, refuse_rough
from .figures import Figure, Request, interval
from .readers import in_turn

_AUDIENCE = "visitors to Upworthy, a site of shareable stories"
_PLAIN = "Two headlines for one article were tested on Upworthy's visitors. Which got more clicks, A or B?"


class Pick(BaseModel):
    headline: Literal["A", "B"]


def _score(lead: float, row) -> float:
    """`lead` is for headline a. No call is worth what a coin is."""
    return 0.5 if lead == 0 else float((lead > 0) == (row["winner"] == "a"))


async def run(request: Request, panel: Panel) -> Figure:
    refuse_rough(panel, "a winner")
    rows = request.rows("headlines_upworthy.jsonl")
    random.Random(0).shuffle(rows)
    rows = (rows[::-1] if request.tuning else rows)[: request.limit or 150]

    async def ours(row) -> tuple[float, float, bool]:
        inputs = CompareInputs(
            names=["a", "b"],
            documents=[plain_document(row[side], "en") for side in "ab"],
            audience=_AUDIENCE,
            context="feed",
            readers=[Reader(**person.model_dump()) for person in stock_people(2)],
        )
        result = await compare(inputs, panel.about(row["id"]))
        votes = result.versions[0].votes - result.versions[1].votes
        return _score({"A": 1, "B": -1, None: 0}[result.winner], row), _score(votes, row), result.winner is None

    async def plainly(row) -> float:
        async def lead(order: str) -> float:
            mind = panel.about(row["id"])
            seat = f"plain-{order}"
            new = f"A: {row[order[0]]}\nB: {row[order[1]]}"
            picked = await unless_failed(mind.ask(Brief(seat, Pick, _PLAIN, "", new)))
            return {"A": 1, "B": -1}[picked.headline] if picked else 0

        forward, backward = await in_turn(panel, map(lead, ("ab", "ba")))
        return _score(forward - backward, row)

    outcomes, plain = await in_turn(panel, (in_turn(panel, map(way, rows)) for way in (ours, plainly)))
    right, voted, uncalled = zip(*outcomes, strict=True)
    longer = fmean(_score(len(row["a"]) - len(row["b"]), row) for row in rows)
    details = {
        "asked plainly": fmean(plain),
        "readers' votes alone": fmean(voted),
        "too close to call": fmean(uncalled),
    }
    return Figure("share of winners picked", fmean(right), len(rows), interval(right, fmean), longer, details)
