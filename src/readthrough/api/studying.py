"""`study`, and the user's sessions."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..formats.sources import parse
from ..minds.usage import guess_tokens
from ..pages.study import notes_text
from ..runs.folders import Run, find_run, known_runs, store_for
from ..runs.stored import stored_inputs, stored_result
from ..storage import PRIVATE, home, write_atomically
from ..studying import reviewing, session
from ..studying.results import Familiarity, Goal, Notebook, StudyInputs, Time
from ..studying.sections import Source
from ..text.document import Document
from ..text.limit import Limit
from .drafts import Draft, Place, is_typed, open_draft
from .driving import journal_of, pending_turns
from .front import Front
from .jobs import Job, job_of
from .running import resume, start, start_unsaved
from .settings import Options, choose_model
from .writing import write_for_user, write_report

_LIMIT = Limit(200_000, "Study it a part at a time.")
ROUGH = "it quotes the source and asks stock questions, and you judge your own answers against its key points"


def _commit(run: Run, _: StudyInputs, notebook: Notebook, front: Front) -> None:
    write_report(run, notebook, notes_text(notebook), "notes.md")


def _tokens(inputs: StudyInputs) -> tuple[int, int]:
    text = sum(guess_tokens(source.document.text) for source in inputs.sources)
    return 2 * text + 6 * min(text, 6000) + 20_000, text // 10 + 6000


STUDY = Job(
    "study",
    StudyInputs,
    Notebook,
    lambda inputs, mind, model, _: session.study(inputs, mind, Notebook(), rough=model.rough),
    _tokens,
    _commit,
    rough=ROUGH,
    role="coach",
    needs=lambda _: set(),
    conversation=True,
)


def session_store() -> Path:
    """The user's own folder; in a sandbox that forbids it, the working folder's."""
    with suppress(OSError):
        write_atomically(home("data") / "study" / ".gitignore", "*\n")
        return home("data") / "study"
    return store_for(None)


def sessions_of(*jobs: str) -> list[Run]:
    return [run for run in known_runs(home("data") / "study") if run.record.job in jobs]


def session_named(name: str | None, *, unfinished: bool = False) -> Run:
    if name and (run := find_run(name)).record.job == STUDY.name:
        return run
    sessions = sorted(sessions_of(STUDY.name), key=lambda run: -_last_used(run))
    if name or not (found := [run for run in sessions if run.unfinished or not unfinished]):
        raise InputError(
            f"There is no {'unfinished ' * unfinished}study session{f' {name}' if name else ''}. Start one: "
            f"readthrough study SOURCE"
        )
    return found[0]


def _last_used(run: Run) -> float:
    return max(path.stat().st_mtime for path in run.folder.glob("*.json*"))


def notebook_of(run: Run) -> Notebook:
    """What a session or a review has come to, whether or not it has ended."""
    if run.has_result:
        return stored_result(Notebook, run)
    notebook, job = Notebook(run=run.id, model=run.record.model), job_of(run)
    work: Any = session.study if job is STUDY else reviewing.review
    watched = replace(job, run=lambda inputs, mind, model, _: work(inputs, mind, notebook, rough=model.rough))
    pending_turns(watched, run, stored_inputs(job.inputs, run), journal_of(run))
    return notebook


def study(
    sources: Sequence[Draft] = (),
    *,
    goal: Goal | None = None,
    time: Time | None = None,
    familiarity: Familiarity | None = None,
    closed_book: bool = False,
    save: bool = True,
    session: str | None = None,
    language: str | None = None,
    options: Options | None = None,
) -> Notebook:
    """Study `sources`; with none, go on with `session` or the latest. Raises Waiting at each turn."""
    options = options or Options()
    given: Sequence[Draft] = [sources] if isinstance(sources, str | os.PathLike | Document) else sources
    if not save and (options.say is not None or not given or not options.front.converses):
        raise InputError(
            "--no-save keeps nothing between commands, so it needs a terminal, and no --say, --json or --resume."
        )
    if not given:
        return resume(STUDY, session_named(session, unfinished=not session), options)
    opened = [
        open_draft(
            parse(str(one)) if is_typed(one) and len(str(one).split()) > 3 else one,
            language,
            options.front,
            limit=_LIMIT,
        )
        for one in given
    ]
    _LIMIT.check(sum(one.document.words for one in opened))
    named = [Source(one.document.title or one.place.name, one.document) for one in opened]
    if len({source.name for source in named}) < len(named):
        named = [Source(f"{source.name} ({number})", source.document) for number, source in enumerate(named, 1)]
    inputs = StudyInputs(sources=named, goal=goal, time=time, familiarity=familiarity, closed_book=closed_book)
    choice = choose_model(options)
    if save:
        return start(STUDY, inputs, opened[0].place, choice, options, store=session_store())
    if choice.provider == "relay":
        raise InputError("--no-save cannot go with the relay, whose seats answer from a saved run.")
    return start_unsaved(STUDY, inputs, choice, options) or Notebook(title=named[0].name)


def _mode_of_notes(run: Run) -> int:
    """Of several sources, only the first one's place is on record."""
    return Place(run.source).mode if len(stored_inputs(StudyInputs, run).sources) == 1 else PRIVATE


def export_notes(file: Path, session: str | None, front: Front) -> None:
    if file.suffix.lower() != ".md":
        raise InputError("Notes are written as Markdown. Name a .md file.")
    if file.resolve() == (run := session_named(session)).source:
        raise InputError(f"{file} is the text that you studied. Name another file for the notes.")
    write_for_user(file, notes_text(notebook_of(run)), front, _mode_of_notes(run))
