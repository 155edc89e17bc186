"""How a run went, in a line; and what a piece needs next."""

from dataclasses import dataclass

from ..api.jobs import job_of
from ..editing.results import Edit
from ..errors import InputError
from ..findings.wording import sentence
from ..reading.results import Reading
from ..reading.signs import findings_of
from ..rounds.recruiting import Panel
from ..rounds.results import BetaRound, Continuity
from ..runs.folders import Run
from ..runs.result import Result
from ..runs.stored import stored_result
from ..studying.results import Deck, Notebook
from ..text.words import counted, shortened
from .pieces import Piece

DOING = {
    "read": "Reading",
    "edit": "Edit",
    "meaning": "Meaning check",
    "compare": "Comparison",
    "interview": "Interview",
    "beta": "Beta read",
    "continuity": "Continuity check",
    "personas": "New readers",
    "study": "Study",
    "deck": "Cards",
}
_UNFINISHED = 1000
_MAJOR = 3


@dataclass(frozen=True)
class Standing:
    line: str
    need: int = 0
    """How much work it shows to be wanted."""
    next: str | None = None
    """A job to start, or "open" to go to the run."""


def standing_of(run: Run) -> Standing:
    if not run.has_result:
        return (
            Standing("It was given up.")
            if run.record.state == "abandoned"
            else Standing("Not finished.", _UNFINISHED, "open")
        )
    try:
        return _of_result(stored_result(job_of(run).result, run))
    except (InputError, OSError):
        return Standing("Its result cannot be opened.")


def _of_result(result: Result) -> Standing:
    match result:
        case Reading():
            return _of_reading(result)
        case Edit():
            waiting = [
                one for one in result.moves if one.outcome in (None, "escalate") or (result.held and one.accepted)
            ]
            return Standing(result.summary, len(waiting), "open" if waiting else "read")
        case BetaRound():
            major = sum(finding.major for finding in result.findings)
            slips = len(result.check.slips) if result.check else 0
            line = f"Round {result.round} found {counted(major, 'major trouble')} and {counted(slips, 'slip')}."
            if result.check and result.check.unchecked:
                line += " The check for slips was not finished."
            return Standing(line, _MAJOR * major + slips)
        case Continuity() if result.check.unchecked:
            unchecked = counted(len(result.check.unchecked), "chapter")
            return Standing(f"Not finished: {unchecked} could not be checked.", _UNFINISHED, "open")
        case Continuity():
            return Standing(f"{counted(len(result.check.slips), 'slip')} found.".capitalize(), len(result.check.slips))
        case Panel():
            return Standing(sentence(", ".join(persona.name for persona in result.personas) or "Nobody was added"))
        case Notebook():
            return Standing(f"Questions answered: {len(result.latest)}. Still weak: {len(result.weak)}.")
        case Deck():
            return Standing(f"{counted(len(result.cards), 'card')}.".capitalize())
    return Standing(shortened(getattr(result, "summary", "Finished."), 30))


def _of_reading(reading: Reading) -> Standing:
    troubles = [finding for finding in findings_of(reading) if finding.is_trouble]
    major = sum(finding.major for finding in troubles)
    left = [reader for reader in reading.readers if reader.status == "quit"]
    said = [f"{reader.name} {reader.outcome}." for reader in left]
    if reading.skim and not reading.skim.would_open:
        said.append("A skimmer would not open it.")
    found = counted(len(troubles), "trouble") if troubles else "no trouble was found"
    if major:
        found += f", {major} major"
    need = _MAJOR * (major + len(said)) + len(troubles)
    return Standing(" ".join([*said, f"{found.capitalize()}."]), need, "edit" if troubles else None)


def standing_of_piece(piece: Piece) -> Standing:
    """By its latest run, and whether its text has changed since."""
    if not piece.runs:
        return Standing("No round has been run here yet.")
    run = piece.runs[0]
    standing = standing_of(run)
    is_revised = piece.file and run.record.job == "read" and run.has_result and has_changed(piece, run)
    if is_revised:
        return Standing(f"Revised since its last reading. {standing.line}", standing.need, "read")
    return standing if piece.file or standing.next == "open" else Standing(standing.line, standing.need)


def has_changed(piece: Piece, run: Run) -> bool:
    return bool(
        piece.file and (piece.file != run.source or piece.file.stat().st_mtime > run.record.started.timestamp())
    )
