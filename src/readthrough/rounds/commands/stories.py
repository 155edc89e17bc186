"""Find a story, and what is on record of its rounds."""

import os
from dataclasses import replace
from pathlib import Path

from ...driving.drafts import Place, settled_contents, typed
from ...driving.front import Front
from ...errors import Action, InputError
from ...runs.folders import STORE, Run, known_runs
from ...runs.stored import stored_inputs, stored_result
from ...text.words import count_words
from ..manuscript import check_whole, read_chapters
from ..personas import Persona, read_personas
from ..results import BetaInputs, BetaRound
from ..story import Round, Story, stories_in

StoryPath = str | os.PathLike[str]
_TELLING_WORDS = 5


def open_story(path: StoryPath, front: Front) -> Story:
    stories = stories_in(Path(path))
    if len(stories) == 1:
        return stories[0]
    listed = ", ".join(f"{number}. {story.folder.name}" for number, story in enumerate(stories, 1))
    picked = front.ask(f"Which story? {listed}")
    for number, story in enumerate(stories, 1):
        if picked in (str(number), story.folder.name):
            return story
    raise InputError(f"{path} holds several stories ({listed}). Name one of their folders.")


def panel_of(story: Story) -> list[Persona]:
    if personas := read_personas(story.folder):
        return personas
    raise InputError(
        "This story has no readers yet, and generic ones would tell you little.",
        Action("To make them", "personas", typed(story.path)),
    )


def where(story: Story) -> tuple[Place, Path]:
    """The place that its runs are of, and their store."""
    return Place(story.folder), story.folder / STORE


def runs_of(story: Story, job: str) -> list[Run]:
    """Newest first."""
    store = story.folder / STORE
    return [run for run in known_runs(store) if run.store == store and run.record.job == job]


def story_of(run: Run, file: str | None = None) -> Story:
    """By where the run lies, so that a story which has been moved or copied is written to in its new place."""
    folder = run.store.parent
    return Story(folder, folder / Path(file).name if file else None)


def results_of(story: Story) -> list[BetaRound]:
    return [stored_result(BetaRound, run) for run in runs_of(story, "beta") if run.has_result]


def complete_rounds(story: Story, personas: list[Persona]) -> list[Round]:
    """Those in which every persona who was asked has reacted."""
    asked: dict[int, set[str]] = {}
    for run in runs_of(story, "beta"):
        inputs = stored_inputs(BetaInputs, run)
        asked.setdefault(inputs.round, set()).update(persona.slug for persona in inputs.personas)

    def expected(one: Round) -> set[str]:
        # Of a round that was run elsewhere, all who were on the panel by then.
        held = one.facts().get("date", "")
        return {
            p.slug
            for p in personas
            if (p.slug in asked[one.number] if one.number in asked else held and p.date[:10] <= held[:10])
        }

    return [one for one in story.rounds() if one.reactions() and expected(one) <= one.reactions().keys()]


def refuse_another_story(story: Story) -> None:
    """A file by another name may be a new version of the book that this folder's rounds are of, or another book."""
    last = next((one for one in reversed(story.rounds()) if one.snapshot()), None)
    if story.file is None or last is None or last.is_of(story.file):
        return

    def sentences(files: list[Path]) -> set[str]:
        every = (one.text for chapter in read_chapters(files) for one in chapter.document.sentences)
        return {text for text in every if count_words(text) >= _TELLING_WORDS}

    if sentences(last.snapshot()).isdisjoint(sentences([story.file])):
        raise InputError(
            f"Round {last.number} in this folder is of a text that shares no sentence with {story.file.name}. "
            "Give each story a folder of its own."
        )


def with_its_chapters_checked(story: Story, front: Front) -> Story:
    """A round is frozen for good, so it must hold every chapter and nothing else."""
    refuse_another_story(story)
    notices = []
    if not story.file:
        contents = settled_contents(story.folder, front)
        if contents.standings and not contents.chapters:
            raise InputError(" ".join([f"There are no chapters in {story.folder}.", *contents.notices]))
        story = replace(story, settled=tuple(contents.chapters))
        notices = contents.notices
    for notice in (*notices, *check_whole(story.sources())):
        front.say(notice)
    return story
