"""A round as a page, a reaction as the author's file, and what comes between rounds as lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ...pages.render import render_markdown, render_page
from ...readers.notes import ChapterNote
from ..calibration import Calibration
from ..convergence import Convergence
from ..results import HEADINGS, BetaRound, PanelReader


@dataclass
class RoundView:
    """A round as far as it is known: notes from runs, and only a bottom line from reactions written elsewhere."""

    number: int
    chapters: list[str] = field(default_factory=list)
    readers: dict[str, PanelReader] = field(default_factory=dict)
    bottom_lines: dict[str, str] = field(default_factory=dict)


def _by_chapter(reader: PanelReader, chapter: int) -> list[ChapterNote]:
    return [note for note in reader.notes if note.chapter == chapter]


def beta_page(result: BetaRound, rounds: Sequence[RoundView]) -> str:
    return render_page("rounds/pages/beta.html.j2", **beta_facts(result, rounds))


def beta_facts(result: BetaRound, rounds: Sequence[RoundView]) -> dict[str, Any]:
    """`rounds` are newest first."""
    return {"result": result, "rounds": rounds, "by_chapter": _by_chapter, "headings": HEADINGS}


def reaction_text(reader: PanelReader, result: BetaRound) -> str:
    return render_markdown("rounds/pages/reaction.md.j2", reader=reader, result=result, headings=HEADINGS)


def convergence_lines(finding: Convergence) -> list[str]:
    lines = [f"Rounds {finding.rounds[0]} and {finding.rounds[1]}: {finding.summary}"]
    for one in finding.complaints:
        basis = f" ({'the fix did not take: ' if one.fix_did_not_take else ''}{one.basis})" if one.basis else ""
        lines.append(f"- {one.tag.capitalize()}, from {one.persona}: {one.complaint.rstrip('.')}{basis}")
    return lines


def calibration_lines(calibration: Calibration) -> list[str]:
    lines = [calibration.summary]
    for one in calibration.reversals:
        dropped = one.outcome not in ("proposed", "approved", "declined")
        what = f"dropped ({one.outcome}): {one.earlier} / {one.later}" if dropped else f"{one.outcome}: {one.stance}"
        lines.append(f"- {one.persona}, {what}")
    return lines
