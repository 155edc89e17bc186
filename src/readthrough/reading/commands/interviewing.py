"""`interview`."""

from difflib import unified_diff

from ...driving.drafts import Draft, Place, open_draft, source_of
from ...driving.front import Front
from ...driving.job import Job, unwatched
from ...driving.revisions import original_of
from ...driving.running import follow_up_model, start
from ...driving.settings import Options, choose_model
from ...formats.revising import revise
from ...minds.usage import guess_tokens
from ...runs.folders import Run, store_for
from ...storage import write_keeping_old
from ...text.changes import applied
from .. import interview as job
from ..follow_ups import Interview
from ..inputs import InterviewInputs
from .depths import DEPTHS
from .past_readings import reading_run, readings


def _commit(run: Run, inputs: InterviewInputs, result: Interview, front: Front) -> Interview:
    if not result.changes:
        return result.but(summary="No particular event came up, so there is nothing to add. The draft is as it was.")
    place = Place(run.source, run.record.address)
    text = inputs.document.text
    original = original_of(inputs.document, place.path)
    data, left_out = revise(original, result.changes)
    revised = place.beside(f"interview{original.suffix}")
    diff = place.beside("interview.diff")
    before, after = (f"{words}\n".splitlines(keepends=True) for words in (text, applied(text, result.changes)))
    write_keeping_old(revised, data, place.mode)
    write_keeping_old(diff, "".join(unified_diff(before, after, place.name, revised.name, n=2)), place.mode)
    return result.but(
        revised=str(revised),
        diff=str(diff),
        caveats=[*result.caveats, *(f"One addition is only in the diff, because {why}." for why in left_out.values())],
        summary=f"Your draft is untouched. {diff.name} shows where your words could go, and {revised.name} has them "
        "in. Check that it says what happened.",
    )


INTERVIEW = Job(
    "interview",
    InterviewInputs,
    Interview,
    unwatched(job.interview, DEPTHS.for_model),
    lambda inputs: (6000 + guess_tokens(inputs.document.text), 900),
    _commit,
    when_rough="it is not asked here, and code judges your answers by their names and numbers",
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
