"""`read` and `again`."""

import os
from collections.abc import Sequence
from functools import partial

from ...driving.committing import command_of, cut_short
from ...driving.drafts import Draft, Opened, open_draft, source_of, typed
from ...driving.front import Front
from ...driving.guides import open_guide
from ...driving.job import Job, Work
from ...driving.models import check_language, is_rough
from ...driving.running import follow_up_model, resume, start
from ...driving.settings import Options, choose_model
from ...errors import Action, InputError, Setting
from ...project import project_of
from ...readers.people import Person
from ...runs.folders import Run, store_for
from ...runs.stored import stored_inputs, stored_result
from ...text.sections import only, section_named
from .. import job
from ..casting import stock_audience
from ..contexts import Context
from ..estimate import reading_tokens
from ..inputs import ReadInputs
from ..keeping import first_redrawn, unchanged_passages
from ..kind import Kind, infer_kind
from ..people import with_people
from ..results import Reading
from .audiences import described, keep_audience
from .depths import DEPTHS
from .exporting import check_export, with_pages, write_export
from .past_readings import Past, earlier_version, is_same_piece, reading_run, readings
from .people import read_testimony
from .preparing import NAMED, Asked, bare, inputs_for, pictures_for, reading_up_to, say_warnings

_LONG = 20_000


def _is_first_offer(run: Run) -> bool:
    earlier = (other for other in readings(run.store) if other.source == run.source and other.id != run.id)
    return not any(stored_result(Reading, other).offers_interview for other in earlier)


def _commit(run: Run, inputs: ReadInputs, reading: Reading, front: Front) -> Reading:
    if reading.offers_interview and not (inputs.is_alone and _is_first_offer(run)):
        reading = reading.but(offers_interview=False)
    if run.has_result:
        # Failed readers have had another try. People's comments may have been added or removed since the first.
        reading = with_people(reading.but(people=[]), stored_result(Reading, run).people)
    reading = with_pages(run, reading)
    if inputs.export:
        write_export(reading, run, inputs.export, front)
    if not inputs.is_alone:
        return reading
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
    criteria: Draft | None = None,
    section: str | None = None,
    options: Options | None = None,
) -> Reading:
    """Have simulated readers read `draft`: anything that `load` takes, or a Document.

    `comments` are real people's: replies to an invitation, Word files, or remarks as text.
    `criteria` is what it will be judged by. `section` is a heading's words, its number, or a range of those.
    """
    options = options or Options()
    front = options.front
    asked = Asked(audience, gist, context, kind, readers, task, quick, repeat, recast, language, criteria, section)
    if comments and section is not None:
        raise InputError("are set beside a reading of the whole draft, not of a section.", about="comments")
    opened = open_draft(draft, language)
    say_warnings(opened.document, front)
    path = opened.place.path
    target = check_export(export, path)
    command = _command(opened, asked, options, target, list(comments))
    if run := cut_short(command, store_for(path), options):
        return resume(READ, run, options)
    if not quick:
        confirm_length(opened, section, options)
    choice = choose_model(options)
    inputs = inputs_for(opened, asked, choice, Past(store_for(path)), front)
    _say_what_is_read(opened, inputs, front)
    inputs.export = target
    inputs.people = read_testimony(comments, opened.document, opened.place, front)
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


def _command(opened: Opened, asked: Asked, options: Options, *more: object) -> str:
    """Criteria and a project's settings count by what they hold, which may change under the same name."""
    project = project_of(opened.place.path)
    criteria = asked.criteria or (asked.criteria is None and project.file(project.shared.criteria))
    held_to = open_guide(criteria, Front()).text if criteria else None
    return command_of(READ, opened.place.path, options, opened.document.text, asked, project.shared, held_to, *more)


def _say_what_is_read(opened: Opened, inputs: ReadInputs, front: Front) -> None:
    name = f"one section of {opened.place.name}" if inputs.section else opened.place.name
    front.say(f"Reading {name} ({inputs.read.words:,} words) as {inputs.kind}: {inputs.kind_reason}.")
    files = {block.origin.file for block in opened.document.blocks}
    if len(files) > 1 and opened.place.path and opened.place.path.is_dir() and not opened.place.path.suffix:
        front.say(f"Its {len(files)} files are read as one book.", Setting("To read each as its own piece", "each"))


def again(
    draft: Draft | None = None,
    *,
    run: str | None = None,
    language: str | None = None,
    export: str | os.PathLike[str] | None = None,
    options: Options | None = None,
) -> Reading:
    """Have the readers of an earlier reading read the revised `draft` from its first change."""
    options = options or Options()
    opened = None if draft is None else open_draft(draft, language)
    earlier = reading_run(run) if run or not opened else earlier_version(opened)
    previous = stored_result(Reading, earlier)
    asked = stored_inputs(ReadInputs, earlier)
    if previous.audience is None:
        raise InputError(
            f"Run {earlier.id} was only a skim, so it has no readers.", Action("To have it read", "read", "DRAFT")
        )
    language = language or asked.language
    opened = (opened or open_draft(source_of(earlier), language)).in_language(language)
    say_warnings(opened.document, options.front)
    document = opened.document
    title = opened.title
    target = check_export(export, opened.place.path)
    command = command_of(READ, opened.place.path, options, "again", document.text, run, language, target)
    if begun := cut_short(command, store_for(opened.place.path), options):
        return resume(READ, begun, options)
    _check_still_asked(asked, previous, opened, options.front)
    confirm_length(opened, asked.section_asked, options)
    if is_same_piece(opened, earlier):
        choice, options = follow_up_model(earlier, options)
    else:
        options.front.say(f"{opened.place.name} shares little with that reading's text, so it does not take its model.")
        choice = choose_model(options)
    check_language(document, choice, options.front)
    name = f"the section “{asked.section.name}” of {opened.place.name}" if asked.section else opened.place.name
    options.front.say(
        f"Reading {name} again, beside run {earlier.id}, with its readers: {described(previous.audience)}."
    )
    if previous.model and previous.model.spec != choice.spec:
        options.front.say(f"That run's model was {previous.model.spec}, so some differences will be the model's.")
    # A draft that has grown out of being short, or into it, cannot be read the same way.
    inferred = infer_kind(document)
    resized = (
        previous.kind_reason != NAMED
        and not (asked.criteria or asked.section)
        and "short" in (previous.kind, inferred[0])
    )
    kind, reason = inferred if resized else (previous.kind, previous.kind_reason)
    people = [Person(**reader.model_dump()) for reader in previous.readers]
    lookups = [reader.lookup.question for reader in previous.readers if reader.lookup]
    section = None if asked.section_asked is None else section_named(document, asked.section_asked)
    if asked.criteria and is_rough(choice, options.front):
        raise InputError("That reading had criteria, which a rough model cannot read against.")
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
        previous=bare(previous),
        language=language,
        export=target,
        criteria=asked.criteria,
        criteria_file=asked.criteria_file,
        section=section,
        section_asked=asked.section_asked,
        pictures={} if kind == "reference" else pictures_for(opened, section, choice),
        earlier=reading_up_to(section, opened, Past(store_for(opened.place.path))),
    )
    inputs.redrawn = first_redrawn(asked, inputs)
    # A reading with no letter is from before notes named their trouble.
    is_alike = earlier.record.model.spec == choice.spec and previous.counted == is_rough(choice, options.front)
    if is_alike and previous.timed and previous.letter and not options.fresh:
        inputs.unchanged = unchanged_passages(asked, inputs)
    if inputs.unchanged:
        options.front.say("Their notes before the first change are kept.", Setting("To have it all read anew", "fresh"))
    return start(READ, inputs, opened.place, choice, options, command=command, by_command=True)


def _check_still_asked(asked: ReadInputs, previous: Reading, opened: Opened, front: Front) -> None:
    anew = Action("To have it read afresh", "read", typed(opened.place.path) if opened.place.path else "DRAFT")
    file = asked.criteria_file
    if asked.criteria and file and file.is_file() and open_guide(file, Front()).text != asked.criteria.text:
        raise InputError(f"{file.name} has changed since that reading, whose readers knew the old criteria.", anew)
    project = project_of(opened.place.path)
    wanted = (project.shared.audience, project.shared.context)
    had = (previous.audience and previous.audience.audience, previous.context)
    if any(now not in (None, then) for now, then in zip(wanted, had, strict=True)):
        front.say(f"{project.path} names another audience or context. That reading's are kept, to compare.", anew)


def confirm_length(opened: Opened, section: str | None, options: Options) -> None:
    document = opened.document
    if section is not None:
        document = only(document, section_named(document, section))
    if document.words > _LONG and not options.yes:
        long = (
            f"{opened.place.name} is {document.words:,} words, and a reading calls each reader at each "
            f"of its {len(document.passages):,} passages."
        )
        question = f"{long} A round of beta readers goes by chapter.\nRead it passage by passage all the same?"
        if not options.front.confirm(question, default=False):
            by_chapter = Action(
                "To have a book read by chapter", "beta", typed(opened.place.path) if opened.place.path else "FILE"
            )
            raise InputError(long, by_chapter, Setting("To read it passage by passage all the same", "yes"))


def _ask_for_audience(inputs: ReadInputs, front: Front) -> None:
    if inputs.named_audience is None and inputs.saved_audience is None:
        inputs.named_audience = front.ask("Who is this for? (Enter to let it guess)") or None
        if inputs.named_audience is None:
            front.say(
                f"No audience was named, so {'anyone skims it' if inputs.quick else 'it is guessed'}.",
                Setting("To name one", "audience", "WHO"),
            )
