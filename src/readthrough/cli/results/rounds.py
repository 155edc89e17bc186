"""A round, a panel, and what comes between rounds."""

from pathlib import Path

from ...driving.drafts import typed
from ...rounds.calibration import Calibration
from ...rounds.convergence import Convergence
from ...rounds.pages.page import calibration_lines, convergence_lines
from ...rounds.recruiting import Panel
from ...rounds.results import BetaRound, Continuity
from ...rounds.wording import slip_told
from ...text.words import counted
from ..terminal import print_prose
from .showing import show_result


def _story(path: str | None) -> str:
    """A result that was stored without its story's path has only the word."""
    return typed(Path(path)) if path else "STORY"


@show_result.register
def _show_round(result: BetaRound) -> None:
    print_prose(f"{result.title}, round {result.round}\n")
    if result.summary:
        print_prose(f"{result.summary}\n")
    for reader in result.panel:
        persona = reader.persona
        put_down = f", would have put it down in chapter {reader.put_down_at}" if reader.put_down_at else ""
        failed = f"failed. To run this reader alone: readthrough beta {_story(result.story)} {persona.slug} --continue"
        print_prose(
            f"- {persona.name} ({persona.type}{put_down}): {reader.reaction.bottom_line if reader.reaction else failed}"
        )
    print_prose(f"\nRecord what you will change, and what you will leave, in {result.decisions}")


@show_result.register
def _show_continuity(result: Continuity) -> None:
    check = result.check
    print_prose(f"{result.title}: {counted(len(check.slips), 'slip')} found.\n")
    for slip in check.slips:
        print_prose(f"- {slip_told(slip)}")
    if check.slips:
        print_prose(f"\nIf one is meant, write `dismiss {check.slips[0].id}`, with its own code, in {result.decisions}")
    if check.dismissed:
        print_prose("Those that you have dismissed are left out.")


@show_result.register
def _show_panel(panel: Panel) -> None:
    print()
    for persona in panel.personas:
        print_prose(f"{persona.slug}: {persona.name}, {persona.type}")
    if panel.replaced:
        print_prose(f"{panel.replaced} is now in _retired.")
    if panel.declined:
        print_prose(f"Declined: {', '.join(panel.declined)}. `readthrough personas add` proposes another.")
    if panel.personas:
        print_prose(f"Their files are in {panel.folder}, for you to edit. Next: readthrough beta {_story(panel.story)}")


@show_result.register
def _show_convergence(finding: Convergence) -> None:
    print_prose("\n".join(convergence_lines(finding)))
    command = f"readthrough beta {_story(finding.story)} --new-round --yes"
    print_prose(f"No round has been started. To start one{' all the same' if finding.converged else ''}: {command}")


@show_result.register
def _show_calibration(calibration: Calibration) -> None:
    print_prose("\n".join(calibration_lines(calibration)))
    if any(reversal.outcome == "proposed" for reversal in calibration.reversals):
        print_prose("`readthrough personas calibrate` asks you about each.")
