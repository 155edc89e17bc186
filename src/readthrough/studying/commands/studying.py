"""`study`, and the user's sessions."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...driving.drafts import Draft, Place, is_typed, open_draft
from ...driving.front import Front
from ...driving.job import Job, Work
from ...driving.running import resume, start, start_unsaved
from ...driving.settings import Options, choose_model
from ...driving.so_far import result_so_far
from ...driving.writing import write_for_user, write_in_run
from ...errors import Action, InputError
from ...formats.sources import parse
from ...languages.detection import language_code
from ...minds.usage import guess_tokens
from ...runs.folders import Run, find_run, known_runs, store_for
from ...runs.stored import stored_inputs, stored_result
from ...storage import PRIVATE, home, write_atomically
from ...text.document import Document
from ...text.limit import Limit
from .. import job, reviewing
from ..pages.notes import notes_text
from ..results import Familiarity, Goal, Notebook, StudyInputs, Time
from ..reviewing import ReviewInputs
from ..sections import Source
from .depths import DEPTHS

START = Action("To start a session", "study", "SOURCE")
_LIMIT = Limit(200_000, "Study it a part at a time.")
ROUGH = "it quotes the source and asks stock questions, and you judge your own answers against its key points"


def _commit(run: Run, _: StudyInputs, notebook: Notebook, front: Front) -> Notebook:
    return notebook.but(report=write_in_run(run, "notes.md", notes_text(notebook)))


def _tokens(inputs: StudyInputs) -> tuple[int, int]:
    text = sum(guess_tokens(source.document.text) for source in inputs.sources)
    return 2 * text + 6 * min(text, 6000) + 20_000, text // 10 + 6000


STUDY = Job(
    "study",
    StudyInputs,
    Notebook,
    Work(job.study, DEPTHS.for_model),
    _tokens,
    _commit,
    when_rough=ROUGH,
    role="coach",
    needs=lambda _: set(),
    conversation=True,
)
REVIEW = Job(
    "review",
    ReviewInputs,
    Notebook,
    Work(reviewing.review, DEPTHS.for_model),
    lambda inputs: (2000 * len(inputs.cards), 250 * len(inputs.cards)),
    when_rough=ROUGH,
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
        which = "unfinished study session" if unfinished else "study session"
        raise InputError(f"There is no {which} {name}." if name else f"There is no {which}.", START)
    return found[0]


def _last_used(run: Run) -> float:
    return max(path.stat().st_mtime for path in run.folder.glob("*.json*"))


def notebook_of(run: Run) -> Notebook:
    """What a session or a review has come to, whether or not it has ended."""
    if run.has_result:
        return stored_result(Notebook, run)
    so_far = result_so_far(STUDY, run) if run.record.job == STUDY.name else result_so_far(REVIEW, run)
    notebook = (so_far or Notebook()).but(run=run.id, model=run.record.model)
    begun = {attempt.question.section.title for attempt in notebook.attempts}
    is_unanswered = notebook.summaries and notebook.summaries[-1].section not in begun
    if is_unanswered and stored_inputs(StudyInputs, run).closed_book:
        return notebook.but(summaries=notebook.summaries[:-1])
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
    """Study `sources`; with none, go on with `session` or the latest. Raises Waiting at each turn.

    `language` is the learner's. The coach speaks it, and quotations stay in the source's.
    """
    options = options or Options()
    given: Sequence[Draft] = [sources] if isinstance(sources, str | os.PathLike | Document) else sources
    if not save and (options.say is not None or not given or not options.front.converses):
        raise InputError(
            "keeps nothing between commands, so it needs a terminal, a source, and no other way of answering.",
            about="save",
        )
    if not given:
        return resume(STUDY, session_named(session, unfinished=not session), options)
    named, place = sources_in(given, options.front)
    inputs = StudyInputs(
        sources=named,
        goal=goal,
        time=time,
        familiarity=familiarity,
        closed_book=closed_book,
        language=language and language_code(language),
    )
    choice = choose_model(options)
    if save:
        return start(STUDY, inputs, place, choice, options, store=session_store())
    if choice.provider == "relay":
        raise InputError("cannot go with the relay, whose seats answer from a saved run.", about="save")
    return start_unsaved(STUDY, inputs, choice, options) or Notebook(title=named[0].name)


def sources_in(given: Sequence[Draft], front: Front) -> tuple[list[Source], Place]:
    """With the first one's place."""
    drafts = [parse(str(one)) if is_typed(one) and len(str(one).split()) > 3 else one for one in given]
    opened = [open_draft(draft, None, front, limit=_LIMIT) for draft in drafts]
    _LIMIT.check(sum(one.document.words for one in opened))
    named = [Source(one.document.title or one.place.name, one.document) for one in opened]
    if len({source.name for source in named}) < len(named):
        named = [Source(f"{source.name} ({number})", source.document) for number, source in enumerate(named, 1)]
    return named, opened[0].place


def _mode_of_notes(run: Run) -> int:
    """Of several sources, only the first one's place is on record."""
    return Place(run.source).mode if len(stored_inputs(StudyInputs, run).sources) == 1 else PRIVATE


def export_notes(file: Path, session: str | None, front: Front) -> None:
    if file.suffix.lower() != ".md":
        raise InputError("Notes are written as Markdown. Name a .md file.")
    if file.resolve() == (run := session_named(session)).source:
        raise InputError(f"{file} is the text that you studied. Name another file for the notes.")
    write_for_user(file, notes_text(notebook_of(run)), front, _mode_of_notes(run))
