"""A reading from start to end: cast, skim, read, recall, report."""

from dataclasses import replace
from pathlib import Path

from ..minds.brief import Mind
from ..minds.faults import SeatFailed
from ..runs.branches import each, together, unless_failed
from ..storage import Stored
from ..text.document import Document
from ..text.trust import count_trust
from .account import account_of, is_hollow, question_from_record, structural_problem
from .audience import Audience, Person
from .casting import Cast, cast, is_stock
from .contexts import Context
from .forecasts import highlight, memorable
from .kind import Kind
from .people import add_people
from .recall import hold_against, intended_gist, recall
from .results import Gist, Reader, Reading, Witness, pull_of
from .revision import compare
from .sitting import Sitting, Watch
from .steps import Steps, steps_for
from .timed import read_through
from .whole_draft import read_whole


class ReadInputs(Stored):
    """Everything a reading depends on, frozen when its run starts."""

    title: str
    document: Document
    kind: Kind
    kind_reason: str
    named_audience: str | None = None
    saved_audience: Audience | None = None
    context: Context | None = None
    readers: int = 2
    gist: str | None = None
    task: str | None = None
    quick: bool = False
    repeat: int = 1
    previous: Reading | None = None
    language: str | None = None
    """The language that the user named, if they did."""
    export: Path | None = None
    people: list[Witness] = []


async def read(inputs: ReadInputs, mind: Mind, *, rough: bool, watch: Watch) -> Reading:
    saved = inputs.saved_audience
    context = inputs.context or (saved.context if saved else "link")
    sitting = Sitting(mind, inputs.document, inputs.kind, context, rough, watch)
    steps = steps_for(sitting)
    reading = Reading(
        title=inputs.title,
        document=inputs.document,
        kind=inputs.kind,
        kind_reason=inputs.kind_reason,
        quick=inputs.quick,
        context=context,
        counted=rough,
    )
    if inputs.quick:
        reading.skim = await steps.skim(sitting, saved.audience if saved else inputs.named_audience)
    else:
        people = await _cast(sitting, inputs)
        sitting = replace(sitting, context=inputs.context or people.audience.context)
        reading.context, reading.audience = sitting.context, people.audience
        reading.readers, reading.nobody_cares = people.readers, people.nobody_cares
        for reader in reading.readers:
            reader.repeats = [reader.model_copy(update={"take": n, "notes": []}) for n in range(2, inputs.repeat + 1)]
        await _skim_and_read(sitting, steps, reading, inputs.task)
        await _afterwards(sitting, reading, inputs.gist)
    reading.problem = structural_problem(reading)
    reading.questions = reading.questions or question_from_record(reading)
    reading.revision = compare(inputs.previous, reading) if inputs.previous else None
    reading.caveats = [*inputs.document.warnings, *steps.caveats(reading)]
    reading.summary = " ".join(account_of(reading))
    reading.offers_interview = is_hollow(reading)
    add_people(reading, inputs.people)
    return reading


async def _cast(sitting: Sitting, inputs: ReadInputs) -> Cast:
    before, now = inputs.previous, inputs.document
    if (
        before
        and before.audience
        and (sitting.rough or not any(map(is_stock, before.readers)))
        and (before.document.title, before.document.passages[0].text) == (now.title, now.passages[0].text)
    ):
        # Casting would see just what it saw last time. New stakes would only add noise to the comparison.
        same = [Reader(**reader.model_dump(include={*Person.model_fields, "stake"})) for reader in before.readers]
        return Cast(before.audience, same, before.nobody_cares)
    return await cast(
        sitting,
        saved=inputs.saved_audience,
        named=inputs.named_audience,
        context=inputs.context,
        count=inputs.readers,
    )


async def _skim_and_read(sitting: Sitting, steps: Steps, reading: Reading, task: str | None) -> None:
    async def skim() -> None:
        reading.skim = await unless_failed(steps.skim(sitting, reading.audience.audience if reading.audience else None))

    async def meet(reader: Reader) -> None:
        try:
            if reading.kind == "reference":
                await steps.look_up(sitting, reader, task)
            elif reading.kind == "short":
                await steps.glance(sitting, reader)
            else:
                await read_through(sitting, reader, steps.react)
        except SeatFailed as failure:
            reader.status, reader.failure = "failed", str(failure)

    reads = [read for reader in reading.readers for read in (reader, *reader.repeats)]
    if sitting.rough:
        # The model has one slot. Taking turns would have it reread a reader's worked examples at every passage.
        for read in reads:
            await meet(read)
        await skim()
    else:
        await together(skim(), each(map(meet, reads)), each([_forecast(sitting, reading)] if reading.timed else []))
        for note in (note for read in reads for note in read.notes):
            note.pull = round(pull_of(reading.document.passages[note.passage - 1], reading.pulls), 2)


async def _forecast(sitting: Sitting, reading: Reading) -> None:
    pulls, kept = await together(unless_failed(highlight(sitting)), unless_failed(memorable(sitting)))
    reading.pulls, reading.memorable = pulls or [], kept or []


async def _afterwards(sitting: Sitting, reading: Reading, gist: str | None) -> None:
    reading.ledger = count_trust(reading.document) if reading.has_ledger else None
    if sitting.rough:
        # Its recall has measured no better than guessing from a sentence's position.
        reading.gist = Gist(text=gist, inferred=False) if gist else None
        return
    remembering = [
        reader
        for reader in reading.readers
        if reading.timed and (reader.status == "finished" or (reader.status, reader.role) == ("quit", "sympathetic"))
    ]

    async def remember(reader: Reader) -> None:
        reader.recall = await unless_failed(recall(sitting, reader))

    async def what_landed() -> None:
        _, reading.gist = await together(each(map(remember, remembering)), unless_failed(intended_gist(sitting, gist)))
        if reading.gist:
            reading.landing = await unless_failed(hold_against(sitting, reading.gist, remembering))

    if any(reader.status != "failed" for reader in reading.readers):
        await together(each([what_landed()] if remembering else []), unless_failed(read_whole(sitting, reading)))
