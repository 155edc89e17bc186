"""What every benchmark takes and gives."""

import json
import random
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from statistics import StatisticsError, correlation, fmean
from typing import Any, TypeVar

from readthrough import Document, load
from readthrough.errors import InputError

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
_RESAMPLES = 1000

T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    data: Path | None = None
    model: str | None = None
    base_url: str | None = None
    limit: int | None = None
    tuning: bool = False
    """Use the part of the data that is for tuning, not the part that is reported."""
    judge: str | None = None
    """The model that marks the work of one that cannot."""

    def as_data(self) -> dict[str, Any]:
        return asdict(self) | {"data": self.data and str(self.data.absolute())}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Request":
        return cls(**data | {"data": data["data"] and Path(data["data"])})

    def rows(self, usual: str) -> list[dict[str, Any]]:
        """The rows of --data, or of the usual file of that name."""
        path = self.data or SHARED / "benchmarks" / usual
        if not path.is_file():
            raise InputError(f"There is no data file {path}. Name one with --data.")
        return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


@dataclass(frozen=True)
class Figure:
    metric: str
    value: float | None
    n: int
    interval: tuple[float, float] | None
    baseline: float | None
    details: dict[str, Any] = field(default_factory=dict)


def interval(groups: Sequence[T], measure: Callable[[Sequence[T]], float | None]) -> tuple[float, float] | None:
    """A 95% interval, from resampling whole groups, since the rows of one group are not independent."""
    chance = random.Random(0)
    measured = (measure(chance.choices(groups, k=len(groups))) for _ in range(_RESAMPLES if len(groups) > 1 else 0))
    values = sorted(value for value in measured if value is not None)
    return (values[len(values) // 40], values[-1 - len(values) // 40]) if values else None


@cache
def sample(name: str, language: str = "en") -> Document:
    return load(SHARED / "documents" / name, language)


def grouped(rows: Sequence[dict[str, Any]], key: str = "group") -> list[list[dict[str, Any]]]:
    groups: dict[Any, list[dict[str, Any]]] = {}
    for row in rows:
        groups.setdefault(row[key], []).append(row)
    return list(groups.values())


def mean_of(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def pearson(a: Sequence[float], b: Sequence[float]) -> float | None:
    try:
        return correlation(a, b)
    except StatisticsError:
        return None


def _ranks(values: Sequence[float]) -> list[float]:
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def spearman(a: Sequence[float], b: Sequence[float]) -> float | None:
    return pearson(_ranks(a), _ranks(b))


def partial_spearman(a: Sequence[float], b: Sequence[float], control: Sequence[float]) -> float | None:
    both = spearman(a, b)
    a_control = spearman(a, control)
    b_control = spearman(b, control)
    if both is None or a_control is None or b_control is None or 1 in (abs(a_control), abs(b_control)):
        return None
    return (both - a_control * b_control) / ((1 - a_control**2) * (1 - b_control**2)) ** 0.5
