"""An edit's verdict, grades and summary, from its moves as they stand."""

from collections import Counter

from .checks import grade_with
from .results import Edit, Grades

_UNMADE = {
    "escalate": "left for you to judge",
    "declined": "declined",
    "drift": "changed the meaning",
    "blocked": "blocked",
}


def concluded(result: Edit) -> Edit:
    counted = [move for move in result.moves if move.accepted or move.outcome is None]
    before = grade_with(result.document, [])
    after = grade_with(result.document, [move.change for move in counted])
    easier = None if before is None or after is None else after < before
    result = result.but(grades=Grades(before=before, after=after, easier=easier))
    if not result.moves:
        return result
    outcomes = Counter[str | None](move.outcome for move in result.moves)
    if result.held or None in outcomes:
        passed = f", of which {len(counted)} passed the gate" if result.held else ""
        shift = _shift(result.grades, "would go") if counted else ""
        return result.but(summary=f"Moves proposed: {len(result.moves)}{passed}. Nothing has been changed.{shift}")
    unmade = "".join(f", {outcomes[kind]} {name}" for kind, name in _UNMADE.items() if kind in outcomes)
    summary = f"{len(counted)} of {len(result.moves)} moves made{unmade}."
    if counted:
        summary += _shift(result.grades, "went")
    if counted and easier is False:
        summary += " The counts do not show it as easier, which is a flag and no more."
    if outcomes.keys() & {"drift", "blocked"}:
        return result.but(verdict="drift", summary=summary)
    return result.but(verdict="escalate" if "escalate" in outcomes else "clean", summary=summary)


def _shift(grades: Grades, verb: str) -> str:
    return "" if grades.before is None else f" The grade {verb} from {grades.before} to {grades.after}."
