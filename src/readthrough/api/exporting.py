"""`export`."""

import os
from pathlib import Path

from ..driving.front import Front
from ..driving.settings import Options
from ..driving.writing import write_for_user
from ..errors import InputError, Setting
from ..formats.files import READABLE, WAY_OUT
from ..reading.commands.exporting import check_export, write_export
from ..reading.commands.past_readings import reading_run
from ..reading.results import Reading
from ..rounds.commands.exporting import exported_round
from ..rounds.commands.stories import story_of
from ..rounds.results import BetaInputs
from ..runs.folders import Run
from ..runs.remedies import LIST_RUNS
from ..runs.stored import stored_inputs, stored_result
from ..storage import mode_of


def export(
    file: str | os.PathLike[str], *, run: str | None = None, every_note: bool = False, options: Options | None = None
) -> Path:
    """Write the latest reading or round, or `run`, as .docx comments or as a .md report or letter.

    A reading's comments are its findings, or `every_note`.
    """
    front = (options or Options()).front
    earlier = reading_run(run, skims=True, panels=True)
    if not (run or earlier.near):
        _confirm_far_run(earlier, Path(file).absolute(), front)
    target = check_export(file, earlier.source)
    assert target
    if earlier.record.job == "read":
        write_export(stored_result(Reading, earlier), earlier, target, front, every_note=every_note)
        return target
    inputs = stored_inputs(BetaInputs, earlier)
    story = story_of(earlier, inputs.file)
    frozen = story.round(inputs.round).snapshot()
    if (
        target.exists()
        and target.resolve().is_relative_to(story.folder)
        and target.name in (one.name for one in frozen)
    ):
        raise InputError(f"{file} is a part of the story itself. Export to another name.")
    write_for_user(target, exported_round(earlier, target.suffix, front), front, mode_of(story.folder, *frozen))
    front.say(f"Exported round {inputs.round} of {earlier.record.title} (run {earlier.id}) to {target}.")
    return target


def _confirm_far_run(run: Run, target: Path, front: Front) -> None:
    """Among drafts of its own, another project's notes are seldom what is meant."""
    entries = (entry for entry in Path.cwd().iterdir() if entry != target and not entry.name.startswith("."))
    if not any(one.suffix.lower() in (*READABLE, *WAY_OUT) or one.name in ("Chapters", "_personas") for one in entries):
        return
    far = f"Nothing here has been read. The latest reading is of {run.record.title}, in {run.store.parent}."
    if not front.confirm(f"{far} Export that?", default=False):
        raise InputError(far, Setting("To export that one", "run", run.id), LIST_RUNS)
