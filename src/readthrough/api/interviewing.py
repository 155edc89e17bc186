"""`interview`."""

from difflib import unified_diff

from ..formats.revising import revise
from ..minds.usage import guess_tokens
from ..reading import interview as job
from ..reading.interview import Interview, InterviewInputs
from ..runs.folders import Run, store_for
from ..storage import write_keeping_old
from ..text.changes import applied
from .drafts import Draft, Place, open_draft, source_of
from .front import Front
from .jobs import Job
from .past_readings import reading_run, readings
from .revisions import original_of
from .running import follow_up_model, start
from .settings import Options, choose_model


def _commit(run: Run, inputs: InterviewInputs, result: Interview, front: Front) -> None:
    if not result.changes:
        result.summary = "No particular event came up, so there is nothing to add. The draft is as it was."
        return
    place, text = Place(run.source, run.record.address), inputs.document.text
    original = original_of(inputs.document, place.path)
    data, left_out = revise(original, result.changes)
    result.caveats += [f"One addition is only in the diff, because {why}." for why in left_out.values()]
    revised, diff = place.beside(f"interview{original.suffix}"), place.beside("interview.diff")
    before, after = (f"{words}\n".splitlines(keepends=True) for words in (text, applied(text, result.changes)))
    write_keeping_old(revised, data, place.mode)
    write_keeping_old(diff, "".join(unified_diff(before, after, place.name, revised.name, n=2)), place.mode)
    result.revised, result.diff = str(revised), str(diff)
    result.summary = (
        f"Your draft is untouched. {diff.name} shows where your words could go, and {revised.name} has them in. "
        f"Check that it says what happened; then `readthrough again {revised.name}` has it read."
    )


INTERVIEW = Job(
    "interview",
    InterviewInputs,
    Interview,
    lambda inputs, mind, model, _: job.interview(inputs, mind, rough=model.rough),
    lambda inputs: (6000 + guess_tokens(inputs.document.text), 900),
    _commit,
    rough="it is not asked here, and code judges your answers by their names and numbers",
    role="interviewer",
    needs=lambda _: set(),
)


def interview(draft: Draft | None = None, *, language: str | None = None, options: Options | None = None) -> Interview:
    """Ask the author of `draft`, or of the latest reading, what happened. Raises Waiting for each answer."""
    options = options or Options()
    opened = open_draft(source_of(reading_run(None)) if draft is None else draft, language, options.front)
    path = opened.place.path
    earlier = next((run for run in readings(store_for(path)) if path and run.source == path), None)
    choice, options = follow_up_model(earlier, options) if earlier else (choose_model(options), options)
    return start(INTERVIEW, InterviewInputs(document=opened.document), opened.place, choice, options)
