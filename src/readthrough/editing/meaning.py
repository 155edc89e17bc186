"""Does a second version say what the first did?"""

from collections.abc import Iterable

from pydantic import BaseModel

from ..languages import LANGUAGES
from ..runs.result import Result
from ..storage import Stored
from ..text.document import Document
from ..text.words import counted
from .alarms import Alarm
from .regions import Region, alarms_beside, alarms_in, location, regions
from .rulings import NOT_CLEAN, Objection, Pair, Verdict, worst
from .steps import Judges

HUMAN_READ = "A piece for publication still needs a human read."
_FEWER_ALARMS = "In this language, the only words that are flagged are figures, units and names."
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


def pair_in_context(document: Document, start: int, end: int, new: str, alarms: Iterable[Alarm]) -> Pair:
    before = document.text[max(0, start - _CONTEXT) : start]
    after = document.text[end : end + _CONTEXT]
    before = before.partition(" ")[2] if start > _CONTEXT else before
    return Pair(document.text[start:end], new, before, after, [alarm for alarm in alarms if alarm.is_for_judges])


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
        summary = (
            f"{counted(len(changes), 'change')} and {counted(len(alarms), 'flagged word')}. No model has judged them."
        )
        summary = summary[0].upper() + summary[1:]
    elif unread:
        summary = "No change was found in what was read, but a part was not read. Check that part yourself."
    else:
        summary = "The two versions have the same words."
    return Meaning(
        verdict="escalate" if changes or alarms or unread else "clean",
        changes=changes,
        alarms=alarms,
        summary=summary,
        caveats=[*unread, *([] if old.language in LANGUAGES else [_FEWER_ALARMS])],
    )


async def check_meaning(old: Document, new: Document, judges: Judges, seat: str = "judge") -> Meaning:
    found = regions(old, new)
    unjudged = without_model(old, new, found)
    if not found:
        return unjudged
    if judges.sees_whole and len(old.text) + len(new.text) <= _WHOLE_UP_TO:
        pairs = [(0, pair_in_context(old, 0, len(old.text), new.text, unjudged.alarms))]
    else:
        rung: dict[int | None, list[Alarm]] = {}
        for alarm in unjudged.alarms:
            rung.setdefault(alarm.at, []).append(alarm)
        pairs = [
            (one.old.start, pair_in_context(old, one.old.start, one.old.end, one.new.text, rung.pop(one.new.start, [])))
            for one in found
        ]
    rulings = await judges.judge([pair for _, pair in pairs], seat, old.language)
    for (_, pair), ruling in zip(pairs, rulings, strict=True):
        for alarm in pair.alarms:
            alarm.answered = ruling.verdict == "clean"
    objections = [
        objection.model_copy(update={"at": None if objection.at is None else start + objection.at})
        for (start, _), ruling in zip(pairs, rulings, strict=True)
        for objection in ruling.objections
    ]
    verdicts = [ruling.verdict for ruling in rulings]
    if not all(alarm.answered for alarm in unjudged.alarms) or old.warnings or new.warnings:
        verdicts.append("escalate")
    judged = unjudged.but(verdict=worst(verdicts), objections=objections, caveats=[*unjudged.caveats, HUMAN_READ])
    return judged.but(summary=_summary(judged, judges))


def _summary(result: Meaning, judges: Judges) -> str:
    if result.verdict == "clean":
        changes = counted(len(result.changes), "change")
        alarms = "cleared each flagged word" if result.alarms else "no word was flagged"
        return f"The meaning is kept. {judges.name} found only rewording in {changes}, and {alarms}."
    if result.verdict == "drift":
        return f"The meaning has changed. {judges.name} found that a claim has changed."
    if result.objections:
        return "Check this yourself. Not every change was cleared."
    return f"Check this yourself. {'A word that carries meaning has changed.' if result.alarms else judges.uncleared}"
