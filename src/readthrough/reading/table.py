"""Many readings side by side. Each row leads to its own."""

from typing import Literal

from pydantic import BaseModel

from ..findings.finding import Finding
from ..findings.wording import sentence, told_as_counts, told_briefly
from ..runs.result import Result
from ..runs.waiting import Waiting, WaitingSeat
from .criteria import Assessed
from .results import Reading


class Row(BaseModel):
    piece: str
    file: str | None = None
    state: Literal["read", "unchanged", "incomplete", "failed", "waiting"]
    """An unchanged piece has its earlier reading, at no cost. In an incomplete one, some seats failed."""
    why: str | None = None
    """What went wrong."""
    run: str | None = None
    page: str | None = None
    who_left: str | None = None
    left: int = 0
    """How many readers left, or would have."""
    counted: bool = False
    worst: str | None = None
    findings: list[Finding] = []
    """Its troubles, the costliest first. Beside an earlier version, only those that come of the changes."""
    changed: list[int] = []
    """Where those of their places start that have changed words."""
    criteria: list[Assessed] = []
    caveats: list[str] = []

    @property
    def major(self) -> int:
        return sum(finding.major for finding in self.findings)


class Table(Result):
    rows: list[Row]
    waiting: list[WaitingSeat] = []
    """The relay's seats. Once they are played, the same command goes on."""

    @property
    def exit_code(self) -> int:
        if self.waiting:
            return Waiting.exit_code
        return int(any(row.state in ("failed", "incomplete") for row in self.rows))


def filled(row: Row, reading: Reading) -> Row:
    findings = reading.reported
    stops = [reader for reader in reading.readers if any(note.quit or note.would_stop for note in reader.notes)]
    outcomes = [f"{reader.name} {reader.outcome} of {len(reading.document.passages)}" for reader in stops]
    outcomes += [
        f"{reader.name} {reader.outcome}"
        for reader in reading.readers
        if (reader.glance and not reader.glance.halts) or (reader.lookup and not reader.lookup.found)
    ]
    left = len(outcomes)
    if reading.skim and not reading.skim.would_open:
        outcomes.append("a skimmer would not open it")
    who_left = "; ".join(outcomes) or "Nobody"
    told = {
        "run": reading.run,
        "page": reading.page,
        "who_left": who_left[0].upper() + who_left[1:],
        "left": left,
        "counted": reading.counted,
        "worst": in_a_row(findings[0], counted=reading.counted) if findings else None,
        "findings": findings,
        "changed": reading.since.places if reading.since else [],
        "criteria": reading.criteria,
        "caveats": reading.caveats,
    }
    if reading.failures:
        seat, why = next(iter(reading.failures.items()))
        return row.model_copy(update=told | {"state": "incomplete", "why": f"No answer from {seat}: {why}"})
    return row.model_copy(update=told)


def in_a_row(finding: Finding, *, counted: bool) -> str:
    if counted:
        return told_as_counts(finding)
    return " ".join(filter(None, (finding.about and sentence(finding.about), told_briefly(finding))))
