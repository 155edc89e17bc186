"""`personas`."""

from datetime import date
from pathlib import Path

from ...driving.committing import command_of, cut_short
from ...driving.drafts import typed
from ...driving.front import Front
from ...driving.job import Job, unwatched
from ...driving.running import resume, start
from ...driving.settings import Options, choose_model
from ...errors import Action, InputError
from ...formats.books.contents import chapter_files
from ...runs.folders import Run
from ...storage import as_json, mode_of, read_record, write_atomically, write_keeping_old
from .. import recruiting
from ..candidates import Kind, RecruitInputs
from ..manuscript import read_chapters, story_names
from ..personas import FOLDER, Persona, persona_sheet, read_personas, retire
from ..recruiting import Panel, SavedAnswers
from .depths import DEPTHS
from .stories import StoryPath, open_story, story_of, where


def _saved_answers(store: Path) -> dict[str, str]:
    return read_record(store / "panel.json", SavedAnswers).answers if (store / "panel.json").exists() else {}


def _commit(run: Run, inputs: RecruitInputs, panel: Panel, front: Front) -> Panel:
    folder = story_of(run).folder / FOLDER
    # What is said of one added reader does not change the panel's own answers.
    answers = panel.answers | (_saved_answers(run.store) if inputs.wanted else {})
    write_atomically(run.store / "panel.json", as_json(SavedAnswers(answers=answers)))
    for persona in panel.personas:
        write_keeping_old(folder / f"{persona.slug}.md", persona_sheet(persona, inputs.today), mode_of(folder.parent))
    for retired in (path for path in folder.glob("*.md") if path.stem == panel.replaced):
        retire(retired)
    return panel.but(folder=str(folder), story=str(story_of(run, inputs.file).path))


PERSONAS = Job(
    "personas",
    RecruitInputs,
    Panel,
    unwatched(recruiting.recruit, DEPTHS.for_model),
    lambda _: (1500, 2000),
    _commit,
    when_rough="these come from written templates, so edit their files to make them your own",
    role="recruiter",
    needs=lambda _: set(),
)


def list_personas(story: StoryPath, *, options: Options | None = None) -> list[Persona]:
    return read_personas(open_story(story, (options or Options()).front).folder)


def personas(
    story: StoryPath,
    *,
    genre: str | None = None,
    comparables: str | None = None,
    target: str | None = None,
    not_for: str | None = None,
    reaction: str | None = None,
    add: Kind | None = None,
    replace: str | None = None,
    options: Options | None = None,
) -> Panel:
    """Propose a panel for `story`; or `add` one reader, or `replace` the one with that slug. Each needs approval."""
    options = options or Options()
    found = open_story(story, options.front)
    present = read_personas(found.folder)
    (place, store) = where(found)
    command = command_of(PERSONAS, None, options, genre, comparables, target, not_for, reaction, add, replace)
    if run := cut_short(command, store, options):
        return resume(PERSONAS, run, options)
    wanted = next((persona.type for persona in present if persona.slug == replace), add)
    if replace and replace not in (persona.slug for persona in present):
        raise InputError(
            f"There is no persona {replace!r}.", Action("To see them", "personas", f"list {typed(found.path)}")
        )
    if present and not wanted:
        raise InputError("This story has a panel already. Use `personas list`, `personas add` or `personas replace`.")
    named = {"genre": genre, "comparables": comparables, "target": target, "not_for": not_for, "reaction": reaction}
    inputs = RecruitInputs(
        answers=_saved_answers(store) | {name: answer for name, answer in named.items() if answer},
        present=present,
        wanted=wanted,
        replacing=replace,
        story_names=story_names(read_chapters([found.file] if found.file else chapter_files(found.folder))),
        approved_already=options.yes,
        today=date.today(),
        file=found.file.name if found.file else None,
    )
    return start(PERSONAS, inputs, place, choose_model(options), options, store=store, command=command)
