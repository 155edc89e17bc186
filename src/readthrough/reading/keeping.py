"""What an earlier reading can stand in for. Readers cannot look ahead, so their notes before a change still hold."""

from ..readers.people import Person
from ..readers.questions import as_they_stood, carried
from ..text.document import Document
from ..text.layout import laid_out
from ..text.skim import skimmers_view
from ..text.words import reading_time
from .inputs import ReadInputs
from .results import Reader, Reading, Skim
from .steps import Forecast

_NOTES_IN_MIND = 8


def unchanged_passages(was: ReadInputs, now: ReadInputs) -> int:
    """How many passages, from the first, readers would meet exactly as before."""
    old = was.read
    new = now.read
    asked = [(one.kind, one.repeat, one.criteria and one.criteria.text) for one in (was, now)]
    leads = [(one.title, one.language, one.text[: one.whole.start]) for one in (old, new)]
    if asked[0] != asked[1] or leads[0] != leads[1]:
        return 0
    same = 0
    for before, after in zip(old.passages, new.passages, strict=False):
        starts = [start for start in {*was.pictures, *now.pictures} if after.start <= start < after.end]
        is_redrawn = any(was.pictures.get(start) != now.pictures.get(start) for start in starts)
        if before != after or laid_out(old, before) != laid_out(new, after) or is_redrawn:
            return same
        same += 1
    ends = [one.section is None or one.section.is_last for one in (was, now)]
    # At the last passage they were told that it was the last.
    return same if len(old.passages) == len(new.passages) and ends[0] == ends[1] else same - 1


def first_redrawn(was: ReadInputs, now: ReadInputs) -> int | None:
    starts = [start for start, picture in now.pictures.items() if picture not in was.pictures.values()]
    return now.read.passage_at(min(starts)).number if starts else None


def with_kept_notes(person: Reader, inputs: ReadInputs) -> Reader:
    """As they stood after the last unchanged passage, or as they ended if that was no later."""
    readers = inputs.previous.readers if inputs.previous and inputs.unchanged else []
    was = next((reader for reader in readers if reader.name == person.name), None)
    read = was and next(iter([was, *was.repeats][person.take - 1 :]), None)
    if read is None:
        return person
    notes = read.notes[: inputs.unchanged]
    kept = person.but(notes=notes, kept=len(notes), questions=as_they_stood(read.questions, len(notes)))
    if notes and notes[-1].quit:
        return kept.but(status="quit", recall=read.recall)
    if len(notes) == len(inputs.read.passages) and read.closing:
        return kept.but(closing=read.closing, judged=read.judged, questions=read.questions, recall=read.recall)
    return kept


def with_kept_favour(helper: Reader, inputs: ReadInputs) -> Reader:
    """Someone who leaves where they did before goes on from where the favour still holds."""
    readers = inputs.previous.readers if inputs.previous and helper.kept == len(helper.notes) else []
    was = next((reader for reader in readers if reader.name == helper.name and reader.went_on), None)
    if was is None:
        return helper
    notes = was.all_notes[: inputs.unchanged]
    return helper.but(notes=notes, kept=len(notes), questions=as_they_stood(was.questions, len(notes)))


def kept_skim(inputs: ReadInputs) -> Skim | None:
    """If all that the skimmer would see is as it was, and where it was."""
    before = inputs.previous
    if not (before and inputs.unchanged):
        return None
    seen = [(reading_time(one.words), skimmers_view(one)) for one in (before.document, inputs.document)]
    return before.skim if seen[0] == seen[1] else None


def kept_forecast(inputs: ReadInputs) -> tuple[Forecast, int]:
    """With the offset from which a new one is wanted."""
    before = inputs.previous
    if not (before and inputs.unchanged and before.pulls):
        return Forecast(), 0
    end = before.document.passages[inputs.unchanged - 1].end
    pulls, memorable = ([one for one in found if one.span.end <= end] for found in (before.pulls, before.memorable))
    return Forecast(pulls, memorable), end


def leads_up_to(earlier: Reading, draft: Document, start: int) -> bool:
    """Whether its readers went through the same text, from the top as far as `start`."""
    was = earlier.document
    is_same = was.whole.start == 0 and was.text[:start].rstrip() == draft.text[:start].rstrip()
    return is_same and earlier.timed and not earlier.counted


def remembered_by(person: Person, earlier: Reading | None, start: int) -> str | None:
    """From their own notes, if they read that far. No later note or answer shows in it."""
    if earlier is None:
        return None
    reached = sum(passage.end <= start for passage in earlier.document.passages)
    was = next((reader for reader in earlier.readers if Person(**reader.model_dump()) == person), None)
    if was is None or len(was.all_notes) < reached:
        return None
    lines = []
    for note in was.all_notes[:reached][-_NOTES_IN_MIND:]:
        lines.append(f"- {note.got}" + (f" [at: {note.quote[:300]}]" if note.quote else ""))
    waiting = carried(as_they_stood(was.questions, reached)).values()
    return "\n".join([*lines, *(f"- Still waiting for: {question.words}" for question in waiting)])
