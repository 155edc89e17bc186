"""A reading from start to end: cast, skim, read, recall, gather, report."""

from dataclasses import replace
from typing import TypeVar

from ..findings.following import Versions, with_earlier_ids
from ..findings.gathering import gather
from ..minds.faults import SeatFailed
from ..readers.people import Person
from ..readers.progress import Watcher
from ..runs.branches import each, together, unless_failed
from ..text.document import Document
from ..text.trust import count_trust, with_admissions
from .casting import Call
from .conclusions import is_hollow, question_from_record, structural_problem
from .inputs import ReadInputs
from .letter import with_letter
from .people import with_people
from .results import Pull, Reader, Reading, pull_of
from .revision import compare
from .signs import findings_of, signs_in
from .sitting import Sitting
from .steps import Cast, Forecast, Overview, Steps, Worded

T = TypeVar("T")


async def read(inputs: ReadInputs, steps: Steps, watcher: Watcher) -> Reading:
    call = Call(inputs.saved_audience, inputs.named_audience, inputs.context, inputs.readers)
    sitting = Sitting(steps.mind, inputs.document, inputs.kind, call.met_in or "link")
    reading = Reading(
        title=inputs.title,
        document=inputs.document,
        kind=inputs.kind,
        kind_reason=inputs.kind_reason,
        quick=inputs.quick,
        context=sitting.context,
        counted=steps.counts,
        lacks=list(steps.lacks),
    )
    if inputs.quick:
        return await _report(reading.but(skim=await steps.skim(sitting, call.audience)), sitting, inputs, steps)
    cast = _same_cast(inputs, steps) or await steps.cast(sitting, call)
    sitting = replace(sitting, context=inputs.context or cast.audience.context)
    reading = reading.but(context=sitting.context, audience=cast.audience, nobody_cares=cast.nobody_cares)
    readers, skim, forecast = await together(
        _read_by_all(cast.readers, sitting, steps, inputs, watcher),
        unless_failed(steps.skim(sitting, cast.audience.audience)),
        steps.forecast(sitting) if reading.timed else _as_it_is(Forecast()),
    )
    readers = [_with_pulls(reader, inputs.document, forecast.pulls) for reader in readers]
    reading = reading.but(readers=readers, skim=skim, pulls=forecast.pulls, memorable=forecast.memorable)
    return await _report(await _afterwards(reading, sitting, steps, inputs.gist), sitting, inputs, steps)


async def _as_it_is(value: T) -> T:
    return value


def _same_cast(inputs: ReadInputs, steps: Steps) -> Cast | None:
    """If casting would see just what it saw last time, new stakes would only add noise to the comparison."""
    before = inputs.previous
    if not (before and before.audience) or any(map(steps.would_describe, before.readers)):
        return None
    was = before.document
    now = inputs.document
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
    went_on = await steps.read(sitting, helper.but(status="finished", as_favour=True), watcher)
    helped = helper.but(
        went_on=went_on.notes[len(helper.notes) :], closing_after_leaving=went_on.closing, questions=went_on.questions
    )
    return [helped if reader is helper else reader for reader in readers]


async def _read_by(person: Reader, sitting: Sitting, steps: Steps, inputs: ReadInputs, watcher: Watcher) -> Reader:
    async def meet(reader: Reader) -> Reader:
        try:
            if inputs.kind == "reference":
                return await steps.look_up(sitting, reader, inputs.task)
            if inputs.kind == "short":
                return await steps.glance(sitting, reader)
            return await steps.read(sitting, reader, watcher)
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
        reading = reading.but(revision=compare(before, reading, versions))
    reading = reading.but(problem=structural_problem(reading))
    reading = reading.but(
        questions=reading.questions or question_from_record(reading),
        caveats=[*inputs.document.warnings, *steps.caveats(reading)],
    )
    is_read = any(reader.status != "failed" for reader in reading.readers)
    worded = await unless_failed(steps.word(sitting, reading)) if is_read else None
    reading = with_letter(reading.but(offers_interview=is_hollow(reading)), worded or Worded())
    return with_people(reading, inputs.people)
