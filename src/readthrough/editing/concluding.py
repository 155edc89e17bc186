"""An edit's verdict, grades and summary, from its moves as they stand."""

from collections import Counter

from ..text.sections import only
from .checks import grade_with
from .results import Edit, Grades

_UNMADE = {
    None: "undecided",
    "escalate": "waiting for your decision",
    "declined": "declined",
    "drift": "changed the meaning",
    "blocked": "wrong for this audience",
}


def concluded(result: Edit) -> Edit:
    outcomes = Counter[str | None](move.outcome for move in result.moves)
    is_proposed = None in outcomes and not outcomes.keys() & {"clean", "approved"}
    counted = [move for move in result.moves if move.accepted or (is_proposed and move.outcome is None)]
    part = only(result.document, result.section) if result.section else result.document
    before = grade_with(part, [])
    after = grade_with(part, [move.change for move in counted]) if counted else before
    easier = None if before is None or after is None else after < before
    result = result.but(grades=Grades(before=before, after=after, easier=easier))
    if not result.moves:
        return result
    if result.held or is_proposed:
        passed = f", of which {len(counted)} passed the meaning check" if result.held else ""
        shift = _shift(result.grades, "would go") if counted else ""
        summary = f"Suggestions: {len(result.moves)}{passed}. Nothing has been changed.{shift}"
        return result.but(verdict="proposed", summary=summary)
    unmade = "".join(f", {outcomes[kind]} {name}" for kind, name in _UNMADE.items() if kind in outcomes)
    summary = f"{len(counted)} of {len(result.moves)} suggestions taken{unmade}."
    summary += _shift(result.grades, "went") if counted else " Nothing has been changed."
    if easier is False and any(not move.shape and move.lever not in ("slip", "style") for move in counted):
        summary += " The counts do not show it as easier, which need not mean that it is not."
    if outcomes.keys() & {"drift", "blocked"}:
        return result.but(verdict="drift", summary=summary)
    return result.but(verdict="escalate" if outcomes.keys() & {"escalate", None} else "clean", summary=summary)


def _shift(grades: Grades, verb: str) -> str:
    return "" if grades.before is None else f" The grade {verb} from {grades.before} to {grades.after}."
