"""A round, a panel, and what comes between rounds."""

from ...rounds.calibration import Calibration
from ...rounds.convergence import Convergence
from ...rounds.pages.page import calibration_lines, convergence_lines
from ...rounds.recruiting import Panel
from ...rounds.results import BetaRound
from ..terminal import print_prose
from .showing import show_result


@show_result.register
def _show_round(result: BetaRound) -> None:
    print_prose(f"{result.title}, round {result.round}\n")
    for reader in result.readers:
        persona = reader.persona
        put_down = f", would have put it down in chapter {reader.put_down_at}" if reader.put_down_at else ""
        failed = f"failed. To run this reader alone: readthrough beta STORY {persona.slug} --continue"
        print_prose(
            f"- {persona.name} ({persona.type}{put_down}): {reader.reaction.bottom_line if reader.reaction else failed}"
        )
    print_prose(
        f"\nEach reaction is in the round's folder. Record what you will change, and what you will leave, in "
        f"{result.decisions}"
    )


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
        print_prose(f"Their files are in {panel.folder}, for you to edit. Next: readthrough beta STORY")


@show_result.register
def _show_convergence(finding: Convergence) -> None:
    print_prose("\n".join(convergence_lines(finding)))
    print_prose(
        f"No round has been started. To start one{' all the same' if finding.converged else ''}: readthrough beta "
        f"STORY --new-round --yes"
    )


@show_result.register
def _show_calibration(calibration: Calibration) -> None:
    print_prose("\n".join(calibration_lines(calibration)))
    if any(reversal.outcome == "proposed" for reversal in calibration.reversals):
        print_prose("`readthrough personas calibrate` asks you about each.")
