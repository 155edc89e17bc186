"""Convergence and calibration: what two complete rounds show."""

import re
from datetime import date
from itertools import pairwise

from ...driving.committing import command_of, cut_short
from ...driving.front import Front
from ...driving.job import Job, unwatched
from ...driving.running import resume, start
from ...driving.settings import Options, choose_model
from ...errors import InputError, Setting
from ...formats.markdown.copy import escaped
from ...formats.markdown.front_matter import without_front_matter
from ...formats.parts.encoding import decode
from ...formats.parts.limits import read_file
from ...minds.choice import Choice
from ...minds.usage import guess_tokens
from ...runs.folders import Run
from ...runs.stored import stored_inputs
from ...storage import mode_of, write_among_users_files, write_keeping_old
from .. import calibration, convergence
from ..calibration import CalibrateInputs, Calibration
from ..convergence import ConvergeInputs, Convergence, TwoReactions
from ..manuscript import read_chapters, story_names
from ..personas import FOLDER, Persona, with_stance
from ..sheets import as_sheet, read_sheet
from ..story import Round, Story
from .stories import StoryPath, complete_rounds, open_story, panel_of, runs_of, story_of, where

LOG = "_calibration.md"
TOO_WEAK = "Comparing rounds is beyond a model this small."


def _tokens(inputs: ConvergeInputs | CalibrateInputs) -> tuple[int, int]:
    sent = sum(900 + guess_tokens(pair.earlier + pair.later + inputs.decisions) for pair in inputs.pairs)
    return sent, 500 * len(inputs.pairs)


def _commit(run: Run, inputs: CalibrateInputs, result: Calibration, front: Front) -> Calibration:
    folder = story_of(run).folder / FOLDER
    if waiting := sum(reversal.outcome == "proposed" for reversal in result.reversals):
        return result.but(summary=f"Standing positions waiting for your approval: {waiting}.")
    decided = [reversal for reversal in result.reversals if reversal.outcome in ("approved", "declined")]
    for path in folder.glob("*.md"):
        for reversal in (one for one in decided if one.outcome == "approved" and one.slug == path.stem):
            write_keeping_old(run.folder / "before" / path.name, data := read_file(path))
            write_among_users_files(path, with_stance(data, reversal.stance))
    name = f"round-{result.through:02}"
    log = folder / LOG
    lines = [f"{one.slug}, {one.outcome}: {escaped(one.stance)}" for one in decided] or ["no candidates"]
    earlier = decode(without_front_matter(read_file(log), ".md"), LOG).strip() if log.exists() else "# Calibration\n"
    added = [line for line in (f"- {name} ({inputs.today}): {line}" for line in lines) if line not in earlier]
    fields = (read_sheet(log).fields if log.exists() else {}) | {"calibrated_through": name}
    if log.exists():
        write_keeping_old(run.folder / "before" / LOG, read_file(log))
    mode = mode_of(log if log.exists() else folder)
    write_among_users_files(log, as_sheet(dict(fields), "\n".join([earlier, *added])), mode)
    approved = sum(one.outcome == "approved" for one in decided)
    outcome = f"Standing positions added: {approved}" if decided else "No candidates"
    return result.but(summary=f"Calibrated through round {result.through}. {outcome}.")


CONVERGE = Job(
    "converge",
    ConvergeInputs,
    Convergence,
    unwatched(convergence.converge, lambda mind, _: mind),
    _tokens,
    lambda run, inputs, result, _: result.but(story=str(story_of(run, inputs.file).path)),
)
CALIBRATE = Job(
    "calibrate",
    CalibrateInputs,
    Calibration,
    unwatched(calibration.calibrate, lambda mind, _: mind),
    _tokens,
    _commit,
)


def can_compare(choice: Choice) -> bool:
    if fitness := choice.fitness:
        return not fitness.rough
    return not (choice.provider == "local" and choice.small)


def rounds_to_compare(story: Story, choice: Choice) -> list[Round]:
    rounds = complete_rounds(story, panel_of(story))
    if len(rounds) < 2:
        raise InputError("That compares rounds, and this story does not have two complete ones yet.")
    if not can_compare(choice):
        raise InputError(TOO_WEAK, Setting("To use another", "model"))
    return rounds


def _pairs(earlier: Round, later: Round, personas: list[Persona]) -> list[TwoReactions]:
    was = earlier.reactions()
    now = later.reactions()
    return [
        TwoReactions(
            persona=p,
            rounds=(earlier.number, later.number),
            earlier=read_sheet(was[p.slug]).body,
            later=read_sheet(now[p.slug]).body,
        )
        for p in personas
        if p.slug in was and p.slug in now
    ]


def _finished_by(choice: Choice, runs: list[Run]) -> list[Run]:
    return [run for run in runs if run.record.state == "finished" and run.record.model.spec == choice.spec]


def convergence_of(story: Story, rounds: list[Round], choice: Choice, options: Options) -> Convergence:
    """Of the last two of `rounds`. A finding stands until a reaction, a decision or the model changes."""
    earlier, later = rounds[-2:]
    inputs = ConvergeInputs(
        rounds=(earlier.number, later.number),
        pairs=_pairs(earlier, later, panel_of(story)),
        decisions=story.decisions(),
        targets=[persona.slug for persona in panel_of(story) if persona.type == "target"],
        file=story.file.name if story.file else None,
    )

    def grounds(some: ConvergeInputs) -> object:
        return some.decisions, some.targets, [(pair.earlier, pair.later) for pair in some.pairs]

    for run in _finished_by(choice, runs_of(story, CONVERGE.name)):
        if grounds(stored_inputs(ConvergeInputs, run)) == grounds(inputs):
            return resume(CONVERGE, run, options)
    place, store = where(story)
    return start(CONVERGE, inputs, place, choice, options, store=store)


def calibration_of(
    story: Story, rounds: list[Round], choice: Choice, options: Options, *, asks_author: bool
) -> Calibration | None:
    """None if no complete round has come since the last calibration."""
    place, store = where(story)
    command = command_of(CALIBRATE, None, options, asks_author)
    if run := cut_short(command, store, options):
        return resume(CALIBRATE, run, options)
    log = story.folder / FOLDER / LOG
    personas = panel_of(story)
    noted = re.findall(r"calibrated_through\W+(?:round-)?(\d+)", decode(read_file(log), LOG)) if log.exists() else []
    due = [(earlier, later) for earlier, later in pairwise(rounds) if later.number > max(map(int, noted), default=0)]
    if not due:
        return None
    snapshots = {
        one.number: read_chapters(one.snapshot()) for one in {one for pair in due for one in pair} if one.snapshot()
    }
    inputs = CalibrateInputs(
        through=rounds[-1].number,
        pairs=[pair for earlier, later in due for pair in _pairs(earlier, later, personas)],
        snapshots=dict(sorted(snapshots.items())),
        decisions=story.decisions(),
        story_names=story_names(snapshots[max(snapshots)]) if snapshots else [],
        asks_author=asks_author,
        today=date.today(),
    )
    for run in _finished_by(choice, runs_of(story, CALIBRATE.name)):
        if not asks_author and stored_inputs(CalibrateInputs, run).pairs == inputs.pairs:
            return resume(CALIBRATE, run, options)
    return start(CALIBRATE, inputs, place, choice, options, store=store, command=command)


def calibrate(story: StoryPath, *, options: Options | None = None) -> Calibration:
    """Propose standing positions from the rounds not yet calibrated. Only the author's own answer approves one."""
    options = options or Options()
    found = open_story(story, options.front)
    choice = choose_model(options)
    rounds = rounds_to_compare(found, choice)
    nothing = Calibration(
        through=rounds[-1].number, reversals=[], summary="Every complete round is calibrated already."
    )
    return calibration_of(found, rounds, choice, options, asks_author=True) or nothing
