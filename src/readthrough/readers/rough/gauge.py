"""The needle as the model's odds give it, on a scale fixed by a few known passages."""

import math
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from statistics import fmean
from typing import Any

from ...minds.brief import Brief, Mind, Odds
from ..people import Role

_ANCHOR_NEEDLE = 1.2
_LEAST_GAP = 0.15
"""In log odds. A model that can't tell the anchors apart by this much has nothing to add."""


@cache
def _wording() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "gauge.toml").read_text("utf-8"))


@dataclass
class Gauge:
    mind: Mind
    seat: str
    role: Role
    variant: int = 0
    """Reorders the worked examples, so that two readers in one role are not one reader twice."""
    _scale: tuple[float, float] | None = None

    async def needle(self, text: str) -> float | None:
        """From -2 to 2, or None if this model cannot tell."""
        if self._scale is None:
            anchors = _wording()["anchors"]
            held = fmean([await self._lean(passage) for passage in anchors["held"]])
            lost = fmean([await self._lean(passage) for passage in anchors["lost"]])
            self._scale = ((held + lost) / 2, held - lost)
        middle, gap = self._scale
        if gap < _LEAST_GAP:
            return None
        return max(-2.0, min(2.0, (await self._lean(text) - middle) / gap * 2 * _ANCHOR_NEEDLE))

    async def _lean(self, text: str) -> float:
        way = _wording()[self.role]
        examples = _wording()["examples"]
        yes, no = way["labels"]
        turn = self.variant % 3
        held, lost = (examples[side][turn:] + examples[side][:turn] for side in ("held", "lost"))
        worked = [(lost[0], no), (held[0], yes), (held[1], yes), (lost[1], no), (lost[2], no), (held[2], yes)]
        if self.variant % 6 >= 3:
            worked.reverse()

        def put(passage: str) -> str:
            return f'"{passage}"\n\n{way["question"]}'

        shown = tuple((put(passage), label) for passage, label in worked)
        answer = await self.mind.ask(Brief(self.seat, Odds, way["persona"], "", put(text), shown, (yes, no)))
        return math.log((answer.odds[yes] + 1e-4) / (answer.odds[no] + 1e-4))


class Gauges:
    """One for each seat, each with its own order of examples among those in its role."""

    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._by_seat: dict[str, Gauge] = {}

    def of(self, seat: str, role: Role) -> Gauge:
        alike = sum(gauge.role == role for gauge in self._by_seat.values())
        return self._by_seat.setdefault(seat, Gauge(self._mind, seat, role, alike))
