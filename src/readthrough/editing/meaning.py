"""Does a second version say what the first did?"""

from collections.abc import Sequence

from pydantic import BaseModel

from ..minds.brief import Mind
from ..runs.result import Result
from ..storage import Stored
from ..text.document import Document
from ..text.words import counted
from .alarms import Alarm
from .judging import Objection, Pair, Verdict, judge
from .regions import Region, alarms_beside, alarms_in, location, regions
from .small_words import small_words

HUMAN_READ = "A piece for publication still needs a human read."
_FEWER_ALARMS = "In this language, alarms ring only for figures, units and names."
NOT_CLEAN = 4
_WHOLE_UP_TO = 9000
"""In characters. Judges see shorter texts whole, and of longer ones each changed stretch with its surroundings."""
_CONTEXT = 300


class MeaningInputs(Stored):
    old: Document
    new: Document


class WordChange(BaseModel):
    number: int
    before: str
    after: str
    location: str


class Meaning(Result):
    verdict: Verdict
    changes: list[WordChange]
    alarms: list[Alarm]
    objections: list[Objection] = []
    """Each with its place, as an offset in the first version."""
    summary: str

    @property
    def exit_code(self) -> int:
        return 0 if self.verdict == "clean" else NOT_CLEAN


def pair_in_context(document: Document, start: int, end: int, new: str) -> Pair:
    before, after = document.text[max(0, start - _CONTEXT) : start], document.text[end : end + _CONTEXT]
    return Pair(document.text[start:end], new, before.partition(" ")[2] if start > _CONTEXT else before, after)


def worst(verdicts: Sequence[Verdict]) -> Verdict:
    return "drift" if "drift" in verdicts else "escalate" if "escalate" in verdicts else "clean"


def without_model(old: Document, new: Document, found: list[Region] | None = None) -> Meaning:
    """Changes and alarms. With nobody to judge them, changes cannot be called clean."""
    found = regions(old, new) if found is None else found
    changes = [
        WordChange(
            number=number,
            before=old.text[d.start : d.end],
            after=new.text[d.new_start : d.new_end],
            location=location(old, d.start),
        )
        for number, d in enumerate((d for region in found for d in region.differences), 1)
    ]
    alarms = alarms_in(found, old, new) + alarms_beside(old, new)
    unread = list(dict.fromkeys([*old.warnings, *new.warnings]))
    if changes or alarms:
        summary = f"{counted(len(changes), 'change')} and {counted(len(alarms), 'alarm')}. No model has judged them."
        summary = summary[0].upper() + summary[1:]
    elif unread:
        summary = "Escalate: no change was found in what was read, but a part was not read. Check that part yourself."
    else:
        summary = "The two versions have the same words."
    return Meaning(
        verdict="escalate" if changes or alarms or unread else "clean",
        changes=changes,
        alarms=alarms,
        summary=summary,
        caveats=[*unread, *([] if small_words(old.language) else [_FEWER_ALARMS])],
    )


async def check_meaning(old: Document, new: Document, mind: Mind, *, rough: bool, seat: str = "judge") -> Meaning:
    found = regions(old, new)
    result = without_model(old, new, found)
    if not found:
        return result
    if not rough and len(old.text) + len(new.text) <= _WHOLE_UP_TO:
        starts, pairs = [0], [Pair(old.text, new.text)]
    else:
        starts, pairs = (
            [r.old.start for r in found],
            [pair_in_context(old, r.old.start, r.old.end, r.new.text) for r in found],
        )
    rulings = await judge(pairs, mind, rough=rough, seat=seat, language=old.language)
    for start, ruling in zip(starts, rulings, strict=True):
        result.objections += [
            o.model_copy(update={"at": None if o.at is None else start + o.at}) for o in ruling.objections
        ]
    verdicts = [ruling.verdict for ruling in rulings]
    if result.alarms or old.warnings or new.warnings:
        verdicts.append("escalate")
    result.verdict = worst(verdicts)
    by = "The entailment model" if rough else "All three judges"
    result.summary = {
        "clean": f"Clean. {by} found only repackaging in {counted(len(result.changes), 'change')}, and no alarm rang.",
        "drift": f"Drift. {by} found that a claim has changed.",
        "escalate": f"Escalate: check this yourself. {_doubt(result, rough=rough)}",
    }[result.verdict]
    result.caveats.append(HUMAN_READ)
    return result


def _doubt(result: Meaning, *, rough: bool) -> str:
    if result.objections:
        return "Not every change was cleared."
    if result.alarms:
        return "An alarm rang."
    return "The built-in mind saw nothing wrong, but it cannot clear a change." if rough else "A part was not read."
