"""`read` and `again`."""

import os
from collections.abc import Sequence
from functools import partial
from typing import get_args

from ...driving.committing import command_of, cut_short
from ...driving.drafts import Draft, Opened, open_draft, source_of
from ...driving.front import Front
from ...driving.job import Job, Work
from ...driving.models import check_language
from ...driving.running import follow_up_model, resume, start
from ...driving.settings import Options, choose_model
from ...errors import Action, InputError, Setting
from ...readers.people import Person
from ...runs.folders import Run, store_for
from ...runs.stored import stored_inputs, stored_result
from .. import job
from ..casting import stock_audience
from ..contexts import Context
from ..estimate import reading_tokens
from ..inputs import ReadInputs
from ..kind import Kind, infer_kind
from ..people import with_people
from ..results import Reading
from .audiences import check_readers, context_for, described, keep_audience, whose_readers
from .depths import DEPTHS
from .exporting import check_export, with_pages, write_export
from .past_readings import earlier_version, is_same_piece, reading_run, readings
from .people import read_testimony

_NAMED = "you said so"
_LONG = 20_000
_MOST_REPEATS = 10


def _commit(run: Run, inputs: ReadInputs, reading: Reading, front: Front) -> Reading:
    earlier = (other for other in readings(run.store) if other.source == run.source and other.id != run.id)
    if reading.offers_interview and any(stored_result(Reading, other).offers_interview for other in earlier):
        reading = reading.but(offers_interview=False)
    if run.has_result:
        # Failed readers have had another try. People's comments may have been added or removed since the first.
        reading = with_people(reading.but(people=[]), stored_result(Reading, run).people)
    reading = with_pages(run, reading)
    if inputs.export:
        write_export(reading, run, inputs.export, front)
    if reading.audience and not inputs.previous:
        keep_audience(run.store, reading.audience, inputs.saved_audience, front)
    elif inputs.quick and inputs.named_audience:
        keep_audience(run.store, stock_audience(inputs.named_audience), None, front)
    return reading


READ = Job(
    "read",
    ReadInputs,
    Reading,
    Work(job.read, DEPTHS.for_model),
    reading_tokens,
    _commit,
    sequels={"whole-draft": ("landing", "letter"), "landing": ("letter",)},
)


def read(
    draft: Draft,
    *,
    audience: str | None = None,
    gist: str | None = None,
    context: Context | None = None,
    kind: Kind | None = None,
    readers: int | None = None,
    task: str | None = None,
    quick: bool = False,
    repeat: int = 1,
    recast: bool = False,
    language: str | None = None,
    export: str | os.PathLike[str] | None = None,
    comments: Sequence[str | os.PathLike[str]] = (),
    options: Options | None = None,
) -> Reading:
    """Have simulated readers read `draft`: anything that `load` takes, or a Document.

    `comments` are real people's: replies to an invitation, Word files, or remarks as text.
    """
    options = options or Options()
    check_readers(readers)
    if not 1 <= repeat <= _MOST_REPEATS:
        raise InputError(f"takes a number from 1 to {_MOST_REPEATS}.", about="repeat")
    for option, value, allowed in (("context", context, get_args(Context)), ("kind", kind, get_args(Kind))):
        if value is not None and value not in allowed:
            raise InputError(f"is one of: {', '.join(allowed)}.", about=option)
    opened = open_draft(draft, language, options.front)
    document = opened.document
    path = opened.place.path
    title = opened.title
    target = check_export(export, path)
    asked = (audience, gist, context, kind, readers, task, quick, repeat, recast, language, target, list(comments))
    command = command_of(READ, path, options, document.text, *asked)
    if run := cut_short(command, store_for(path), options):
        return resume(READ, run, options)
    if not quick:
        _confirm_length(opened, options)
    choice = choose_model(options)
    check_language(document, choice, options.front)
    named_kind = kind or ("reference" if task else None)
    kind, reason = (named_kind, _NAMED) if named_kind else infer_kind(document)
    if repeat > 1 and (quick or kind in ("short", "reference")):
        raise InputError(
            "is for a timed read, which a skim, a short piece or a reference does not get.",
            Setting("To have one", "kind", "prose"),
            about="repeat",
        )
    if gist and (quick or kind in ("short", "reference")):
        options.front.say("is held against what is recalled after a timed read, which this does not get.", about="gist")
    options.front.say(f"Reading {opened.place.name} ({document.words:,} words) as {kind}: {reason}.")
    named, saved = whose_readers(path, (audience or "").strip() or None, recast=recast, front=options.front)
    if kind == "reference":
        context = context or "lookup"
        readers = readers or 1
    elif saved and saved.context == "lookup":
        # These people were cast for a reference page, and this is not read as one.
        readers = readers or max(2, len(saved.readers))
    if saved and not context:
        context = context_for(opened.place, saved)
    inputs = ReadInputs(
        title=title,
        document=document,
        kind=kind,
        kind_reason=reason,
        named_audience=named,
        saved_audience=saved,
        context=context,
        readers=readers or (len(saved.readers) if saved else 2),
        gist=gist,
        task=task,
        quick=quick,
        repeat=repeat,
        language=language,
        export=target,
        people=read_testimony(comments, document, opened.place, options.front),
    )
    return start(
        READ,
        inputs,
        opened.place,
        choice,
        options,
        command=command,
        by_command=True,
        before_new_run=partial(_ask_for_audience, front=options.front),
    )


def again(
    draft: Draft | None = None,
    *,
    run: str | None = None,
    language: str | None = None,
    export: str | os.PathLike[str] | None = None,
    options: Options | None = None,
) -> Reading:
    """Have the readers of an earlier reading, with fresh minds, read the revised `draft`."""
    options = options or Options()
    opened = None if draft is None else open_draft(draft, language, options.front)
    earlier = reading_run(run) if run or not opened else earlier_version(opened)
    previous = stored_result(Reading, earlier)
    asked = stored_inputs(ReadInputs, earlier)
    if previous.audience is None:
        raise InputError(
            f"Run {earlier.id} was only a skim, so it has no readers.", Action("To have it read", "read", "DRAFT")
        )
    language = language or asked.language
    opened = (opened or open_draft(source_of(earlier), language, options.front)).in_language(language)
    document = opened.document
    title = opened.title
    target = check_export(export, opened.place.path)
    command = command_of(READ, opened.place.path, options, "again", document.text, run, language, target)
    if begun := cut_short(command, store_for(opened.place.path), options):
        return resume(READ, begun, options)
    _confirm_length(opened, options)
    if is_same_piece(opened, earlier):
        choice, options = follow_up_model(earlier, options)
    else:
        options.front.say(f"{opened.place.name} shares little with that reading's text, so it does not take its model.")
        choice = choose_model(options)
    check_language(document, choice, options.front)
    options.front.say(
        f"Reading {opened.place.name} again, beside run {earlier.id}, with its readers: {described(previous.audience)}."
    )
    if previous.model and previous.model.spec != choice.spec:
        options.front.say(f"That run's model was {previous.model.spec}, so some differences will be the model's.")
    # A draft that has grown out of being short, or into it, cannot be read the same way.
    inferred = infer_kind(document)
    resized = previous.kind_reason != _NAMED and "short" in (previous.kind, inferred[0])
    kind, reason = inferred if resized else (previous.kind, previous.kind_reason)
    people = [Person(**reader.model_dump()) for reader in previous.readers]
    lookups = [reader.lookup.question for reader in previous.readers if reader.lookup]
    inputs = ReadInputs(
        title=title,
        document=document,
        kind=kind,
        kind_reason=reason,
        saved_audience=previous.audience.model_copy(update={"readers": people}),
        context=previous.context,
        readers=len(people),
        gist=asked.gist,
        repeat=1 if kind == "short" else asked.repeat,
        task=asked.task or next(iter(lookups), None),
        previous=with_people(previous.but(revision=None, people=[]), []),
        language=language,
        export=target,
    )
    return start(READ, inputs, opened.place, choice, options, command=command, by_command=True)


def _confirm_length(opened: Opened, options: Options) -> None:
    if opened.document.words > _LONG and not options.yes:
        long = (
            f"{opened.place.name} is {opened.document.words:,} words, and a reading calls each reader at each "
            f"of its {len(opened.document.passages):,} passages."
        )
        question = f"{long} A round of beta readers goes by chapter.\nRead it passage by passage all the same?"
        if not options.front.confirm(question, default=False):
            by_chapter = Action("To have a book read by chapter", "beta", "STORY")
            raise InputError(long, by_chapter, Setting("To read it passage by passage all the same", "yes"))


def _ask_for_audience(inputs: ReadInputs, front: Front) -> None:
    if inputs.named_audience is None and inputs.saved_audience is None:
        inputs.named_audience = front.ask("Who is this for? (Enter to let it guess)") or None
        if inputs.named_audience is None:
            front.say(
                f"No audience was named, so {'anyone skims it' if inputs.quick else 'it is guessed'}.",
                Setting("To name one", "audience", "WHO"),
            )
