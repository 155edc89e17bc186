"""A round as a page, a reaction as the author's file, and what comes between rounds as lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ...findings.wording import LABELS, in_brief
from ...pages.render import render_markdown, render_page
from ...readers.answers import Answers
from ...readers.notes import ChapterNote
from .. import wording
from ..calibration import Calibration
from ..convergence import Convergence
from ..letter import LEADS, sorted_out
from ..results import HEADINGS, BetaRound, Continuity, PanelReader


@dataclass
class RoundView:
    """A round as far as it is known: notes from runs, and only a bottom line from reactions written elsewhere."""

    number: int
    date: str = ""
    chapters: list[str] = field(default_factory=list)
    readers: dict[str, PanelReader] = field(default_factory=dict)
    bottom_lines: dict[str, str] = field(default_factory=dict)


def _by_chapter(reader: PanelReader, chapter: int) -> list[ChapterNote]:
    return [note for note in reader.notes if note.chapter == chapter]


def beta_page(result: BetaRound, rounds: Sequence[RoundView], asked: Sequence[Answers] = ()) -> str:
    return render_page("rounds/pages/beta.html.j2", asked=asked, **beta_facts(result, rounds))


def beta_facts(result: BetaRound, rounds: Sequence[RoundView]) -> dict[str, Any]:
    """`rounds` are newest first."""
    groups = sorted_out(result)
    return {
        "result": result,
        "rounds": rounds,
        "by_chapter": _by_chapter,
        "headings": HEADINGS,
        "groups": {LEADS[name].removesuffix(":"): found for name, found in groups.items() if found},
        "threads": [one for one in result.threads if one.fate == "dropped" or one.readers[1:] or one.lasted > 2],
        "fates": _fates(result),
        "words": wording,
        "labels": LABELS,
        "in_brief": in_brief,
    }


def _fates(result: BetaRound) -> dict[str, str]:
    """By each finding's id."""
    if (changes := result.changes) is None:
        return {}
    fates = dict.fromkeys(changes.still, "still there") | dict.fromkeys(changes.new, "new")
    fates |= {finding.id: "gone" for finding in changes.gone}
    return fates | {name: f"{fates[name]}, though its chapter did not change" for name in changes.by_chance}


def continuity_page(result: Continuity) -> str:
    return render_page("rounds/pages/continuity.html.j2", result=result, words=wording)


def letter_text(result: BetaRound) -> str:
    return render_markdown("rounds/pages/letter.md.j2", result=result)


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
