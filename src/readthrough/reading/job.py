"""A reading from start to end: cast, skim, read, recall, gather, report."""

from dataclasses import replace

from ..findings.following import Versions, with_earlier_ids
from ..findings.gathering import gather
from ..minds.faults import SeatFailed
from ..readers.people import Person
from ..readers.progress import Watcher
from ..runs.branches import each, together, unless_failed
from ..text.document import Document
from ..text.trust import count_trust, with_admissions
from .assessing import assessed
from .casting import Call
from .conclusions import caveats_of, is_hollow, question_from_record, structural_problem
from .criteria import Check, Criterion
from .inputs import ReadInputs
from .keeping import kept_forecast, kept_skim, remembered_by, with_kept_favour, with_kept_notes
from .letter import with_letter
from .people import with_people
from .results import Pull, Reader, Reading, Since, Skim, pull_of
from .revision import compare
from .signs import findings_of, signs_in
from .sitting import Sitting
from .steps import Cast, Forecast, Overview, Steps, Worded


async def read(inputs: ReadInputs, steps: Steps, watcher: Watcher) -> Reading:
    call = Call(inputs.saved_audience, inputs.named_audience, inputs.context, inputs.readers)
    document = inputs.read
    sitting = Sitting(
        steps.mind,
        document,
        inputs.kind,
        call.met_in or "link",
        section=inputs.section,
        lead_in=_lead_in(inputs),
        pictures=inputs.pictures,
    )
    if inputs.settled:
        return inputs.settled.but(since=await _since(inputs.settled, sitting, inputs, steps))
    reading = Reading(
        title=inputs.title,
        document=document,
        kind=inputs.kind,
        kind_reason=inputs.kind_reason,
        quick=inputs.quick,
        section=inputs.section,
        context=sitting.context,
        counted=steps.counts,
        lacks=list(steps.lacks),
    )
    if inputs.quick:
        return await _report(reading.but(skim=await steps.skim(sitting, call.audience)), sitting, inputs, steps)
    cast, criteria, memories = await together(
        _cast(sitting, call, inputs, steps), _criteria(inputs, steps), _memories(sitting, call, inputs, steps)
    )
    sitting = replace(sitting, context=inputs.context or cast.audience.context, criteria=criteria)
    reading = reading.but(context=sitting.context, audience=cast.audience, nobody_cares=cast.nobody_cares)
    people = [person.but(remembers=memories.get(person.name)) for person in cast.readers]
    readers, skim, (forecast, checks) = await together(
        _read_by_all(people, sitting, steps, inputs, watcher),
        _skim(reading, sitting, inputs, steps),
        together(_forecast(reading, sitting, inputs, steps), _checks(sitting, steps)),
    )
    readers = [_with_pulls(reader, document, forecast.pulls) for reader in readers]
    reading = reading.but(readers=readers, skim=skim, pulls=forecast.pulls, memorable=forecast.memorable)
    reading = reading.but(criteria=assessed(criteria, readers, checks, document, is_part=bool(inputs.section)))
    return await _report(await _afterwards(reading, sitting, steps, inputs.gist), sitting, inputs, steps)


def _lead_in(inputs: ReadInputs) -> str | None:
    if inputs.section is None or inputs.section.is_first:
        return None
    return inputs.document.passage_at(inputs.section.start - 1).text


async def _cast(sitting: Sitting, call: Call, inputs: ReadInputs, steps: Steps) -> Cast:
    return _same_cast(inputs, steps) or await steps.cast(sitting, call)


async def _criteria(inputs: ReadInputs, steps: Steps) -> list[Criterion]:
    if inputs.previous and inputs.unchanged:
        return [Criterion(name=one.name, asks=one.asks) for one in inputs.previous.criteria]
    return await steps.criteria_in(inputs.criteria) if inputs.criteria else []


async def _checks(sitting: Sitting, steps: Steps) -> dict[int, Check]:
    return (await unless_failed(steps.check_criteria(sitting)) or {}) if sitting.criteria else {}


async def _memories(sitting: Sitting, call: Call, inputs: ReadInputs, steps: Steps) -> dict[str, str | None]:
    """What each reader, by name, has in mind of the text before a section."""
    if inputs.section is None or inputs.section.is_first:
        return {}
    if inputs.previous and inputs.unchanged:
        return {reader.name: reader.remembers for reader in inputs.previous.readers}
    own = {person.name: remembered_by(person, inputs.earlier, inputs.section.start) for person in call.people}
    summary = None if all(own.values()) else await steps.sum_up(sitting, inputs.document, inputs.section.start)
    return {name: memory or summary for name, memory in own.items()}


async def _skim(reading: Reading, sitting: Sitting, inputs: ReadInputs, steps: Steps) -> Skim | None:
    if not (reading.is_skimmed and reading.audience):
        return None
    return kept_skim(inputs) or await unless_failed(steps.skim(sitting, reading.audience.audience))


async def _forecast(reading: Reading, sitting: Sitting, inputs: ReadInputs, steps: Steps) -> Forecast:
    if not reading.timed:
        return Forecast()
    kept, start = kept_forecast(inputs)
    rest = await steps.forecast(sitting, start)
    return Forecast(kept.pulls + rest.pulls, kept.memorable + rest.memorable)


def _same_cast(inputs: ReadInputs, steps: Steps) -> Cast | None:
    """If casting would see just what it saw last time, new stakes would only add noise to the comparison."""
    before = inputs.previous
    if not (before and before.audience) or any(map(steps.would_describe, before.readers)):
        return None
    was = before.document
    now = inputs.read
    if was.title != now.title or was.passages[0].text != now.passages[0].text:
        return None
    same = [Reader(**reader.model_dump(include={*Person.model_fields, "stake"})) for reader in before.readers]
    return Cast(before.audience, same, before.nobody_cares)


async def _read_by_all(
    people: list[Reader], sitting: Sitting, steps: Steps, inputs: ReadInputs, watcher: Watcher
) -> list[Reader]:
    """If everyone leaves, whoever got furthest goes on as a favour, so that a quit does not hide the rest."""
    readers = await each(_read_by(person, sitting, steps, inputs, watcher) for person in people)
    leavers = [reader for reader in readers if reader.status == "quit"]
    if not leavers or any(reader.status == "finished" for reader in readers):
        return readers
    helper = max(leavers, key=lambda reader: len(reader.notes))
    if len(helper.notes) == len(sitting.document.passages):
        return readers
    going_on = with_kept_favour(helper, inputs).but(status="finished", as_favour=True)
    went_on = await steps.read(sitting, going_on, watcher)
    helped = helper.but(
        went_on=went_on.notes[len(helper.notes) :],
        closing_after_leaving=went_on.closing,
        questions=went_on.questions,
        judged=went_on.judged,
        kept=went_on.kept,
    )
    return [helped if reader is helper else reader for reader in readers]


async def _read_by(person: Reader, sitting: Sitting, steps: Steps, inputs: ReadInputs, watcher: Watcher) -> Reader:
    async def meet(reader: Reader) -> Reader:
        try:
            if inputs.kind == "reference":
                return await steps.look_up(sitting, reader, inputs.task)
            if inputs.kind == "short":
                return await steps.glance(sitting, reader)
            reader = with_kept_notes(reader, inputs)
            return reader if reader.status == "quit" else await steps.read(sitting, reader, watcher)
        except SeatFailed as failure:
            return reader.but(status="failed", failure=str(failure))

    first, *repeats = await each(meet(person.but(take=take)) for take in range(1, inputs.repeat + 1))
    return first.but(repeats=repeats)


def _with_pulls(reader: Reader, document: Document, pulls: list[Pull]) -> Reader:
    notes = [
        note.model_copy(update={"pull": round(pull_of(document.passages[note.passage - 1], pulls), 2)})
        for note in reader.notes
    ]
    return reader.but(notes=notes, repeats=[_with_pulls(read, document, pulls) for read in reader.repeats])


async def _afterwards(reading: Reading, sitting: Sitting, steps: Steps, gist: str | None) -> Reading:
    ledger = count_trust(reading.document) if reading.has_ledger else None
    if all(reader.status == "failed" for reader in reading.readers):
        return reading.but(ledger=ledger, findings=gather(signs_in(reading), [], reading.document))
    remembered, overview = await together(
        steps.recall(sitting, reading.readers if reading.timed else [], gist),
        unless_failed(steps.read_whole(sitting, reading)),
    )
    if overview is None:
        reading = reading.but(lacks=[*reading.lacks, "check"])
        overview = Overview()
    return reading.but(
        readers=[reader.but(recall=remembered.recalls.get(reader.name)) for reader in reading.readers],
        findings=gather(signs_in(reading), overview.things, reading.document),
        gist=remembered.gist,
        landing=remembered.landing,
        questions=overview.questions,
        opinions=overview.opinions,
        better_audience=overview.better_audience,
        portrait=overview.portrait,
        ledger=ledger and with_admissions(ledger, overview.admissions),
    )


async def _report(reading: Reading, sitting: Sitting, inputs: ReadInputs, steps: Steps) -> Reading:
    if before := inputs.previous:
        versions = Versions.of(before.document, reading.document)
        reading = reading.but(findings=with_earlier_ids(reading.findings, findings_of(before), versions))
        reading = reading.but(revision=compare(before, reading, versions, inputs.redrawn))
    reading = reading.but(problem=structural_problem(reading))
    reading = reading.but(
        questions=reading.questions or question_from_record(reading),
        caveats=[*caveats_of(reading, inputs), *steps.caveats(reading)],
    )
    worded, since = await together(_worded(reading, sitting, steps), _since(reading, sitting, inputs, steps))
    reading = with_letter(reading.but(offers_interview=is_hollow(reading), since=since), worded)
    return with_people(reading, inputs.people)


async def _worded(reading: Reading, sitting: Sitting, steps: Steps) -> Worded:
    if all(reader.status == "failed" for reader in reading.readers):
        return Worded()
    return await unless_failed(steps.word(sitting, reading)) or Worded()


async def _since(reading: Reading, sitting: Sitting, inputs: ReadInputs, steps: Steps) -> Since | None:
    """If nobody can say what the changes caused, whatever they could have caused is reported."""
    if inputs.since is None:
        return None
    versions = Versions.of(inputs.since, reading.document)
    paragraph_at = reading.document.block_at
    places = [at.start for one in reading.findings for at in one.places if versions.touches(paragraph_at(at.start))]
    at = [one for one in reading.findings if any(place.start in places for place in one.places)]
    possible = [one for one in reading.findings if one.is_trouble and one not in at and versions.precedes(one)]
    caused = await unless_failed(steps.trace(sitting, versions, possible)) if possible else []
    return Since(
        at=[one.id for one in at], caused=[one.id for one in (possible if caused is None else caused)], places=places
    )
