"""`edit`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from ...driving.committing import command_of, cut_short
from ...driving.drafts import Draft, Opened, open_draft
from ...driving.front import Front
from ...driving.guides import open_guide
from ...driving.job import Job, unwatched
from ...driving.models import is_rough
from ...driving.running import follow_up_model, resume, start
from ...driving.settings import Options, choose_model
from ...driving.writing import write_in_run
from ...errors import InputError, Setting
from ...formats.parts.limits import read_file
from ...formats.sources import load
from ...languages import LANGUAGES
from ...minds.choice import Choice
from ...minds.usage import guess_tokens
from ...project import project_of
from ...runs.folders import Run, store_for
from ...runs.stored import stored_inputs, stored_result
from ...text.document import Document
from ...text.limit import ANY_TEXT, Limit
from ...text.sections import section_named
from .. import job
from ..carrying import carried, remember
from ..pages.comments import held_as_comments
from ..pages.page import edit_page
from ..results import Edit, EditInputs, Proposal
from ..rulings import JUDGES
from . import own_commands as commands
from .choosing import choose, is_current, latest_edit
from .depths import steps_for
from .edit_files import digest_of, written, wrote
from .from_readers import troubles_in
from .settings import FolderSettings, named_settings, settings_for

_LIMIT = Limit(20_000, "Edit a chapter at a time.")


def _commit(run: Run, inputs: EditInputs, result: Edit, front: Front) -> Edit:
    has_comments = run.source and run.source.suffix.lower() == ".docx" and inputs.apply and held_as_comments(result)
    if not result.held and (has_comments or any(move.accepted for move in result.moves)):
        result = written(run, inputs, result, front)
    if run.bookmark and run.bookmark.lint and inputs.apply:
        target = Path(result.written) if result.written else run.source
        linted = load(result.written) if result.written else inputs.document
        result = result.but(lint=commands.run_on(run.bookmark.lint, linted, target))
    return result.but(page=write_in_run(run, "page.html", edit_page(result)))


def _edit_tokens(inputs: EditInputs) -> tuple[int, int]:
    if inputs.asks_nothing:
        return 0, 0
    text = guess_tokens(inputs.part.whole.text)
    return (1800 + text * 2, 600 + text) if not inputs.apply else (9000 + text * (2 + 3 * JUDGES), 1500 + text * 4)


EDIT = Job(
    "edit",
    EditInputs,
    Edit,
    unwatched(job.edit, steps_for),
    _edit_tokens,
    _commit,
    when_rough="it only shortens stock phrases, and leaves each suggestion for you to judge",
    role="editor",
    needs=lambda inputs: (
        {"entailment"} if inputs.apply and inputs.document.language == "en" and not inputs.asks_nothing else set()
    ),
)


def edit(
    draft: Draft,
    *,
    audience: str | None = None,
    band: str | None = None,
    keep: Sequence[str] = (),
    save: bool = False,
    fragment: bool | None = None,
    apply: bool = False,
    review: bool = False,
    hold: bool = False,
    accept: Collection[int] = (),
    reject: Collection[int] = (),
    style: Draft | None = None,
    section: str | None = None,
    reading: bool = True,
    screen: str | None = None,
    language: str | None = None,
    options: Options | None = None,
) -> Edit:
    """Propose moves that make `draft` easier to read; with `apply`, gate them and write the clean ones.

    With `review`, each escalated move is put to the author. Otherwise those are only listed.
    With `hold`, the moves go through the gate and none is written.
    `accept` and `reject` take the numbers of the draft's latest moves, and ask no model.
    `style` is a house style to obey. Unless `reading` is false, the editor starts from the draft's latest reading.
    """
    options = options or Options()
    apply = apply or hold
    if options.lint and not apply:
        raise InputError("is run on the edited draft.", Setting("To have one", "apply"), about="lint")
    is_choosing = bool(accept or reject)
    if is_choosing and section is not None:
        raise InputError("is for making suggestions. Those that are chosen are named by number alone.", about="section")
    opened = open_draft(draft, language, limit=ANY_TEXT if is_choosing or section is not None else _LIMIT)
    front = options.front
    if is_choosing:
        return choose(opened, accept, reject, front)
    document = opened.document
    path = opened.place.path
    flags = (audience, band, keep, fragment, apply, review, hold, language)
    command = command_of(EDIT, path, options, *flags, *filter(None, (style, section)))
    if run := cut_short(command, store_for(path), options, lambda run: _is_about(run, opened)):
        return resume(EDIT, run, options)
    if document.language not in LANGUAGES:
        raise InputError(
            f"Only English and Portuguese can be edited, and this text's language is {document.language}. In any "
            "other, a lost “not” would go unnoticed.",
            Setting("If it is one of those after all", "language", "en or pt"),
        )
    named = named_settings(audience, band, keep)
    commands.screen(screen, document, path)
    inputs = EditInputs(
        title=opened.title,
        document=document,
        digest=digest_of(read_file(path)) if path and path.is_file() else None,
        **dict(settings_for(path, named, front, save=save)),
        section=None if section is None else section_named(document, section),
        fragment=fragment,
        apply=apply,
        asks_author=review and apply and not hold,
        hold=hold,
    )
    _LIMIT.check(inputs.part.words)
    earlier = latest_edit(opened)
    proposal = None
    if earlier:
        remember(stored_result(Edit, earlier), stored_inputs(EditInputs, earlier), inputs)
        if options.fresh:
            inputs.declined = []
        elif apply:
            proposal = _to_go_on_with(earlier, opened, inputs, named, has_new_style=style is not None)
    if earlier and proposal:
        choice, options = follow_up_model(earlier, options)
        _take_up(earlier, proposal, inputs, named, choice, options)
    else:
        choice = choose_model(options)
    inputs.style = _guide(style, opened, choice, front) or inputs.style
    if reading and inputs.proposal is None and not is_rough(choice, front):
        inputs.findings = troubles_in(document, opened.place, front)
    return start(EDIT, inputs, opened.place, choice, options, command=command)


def _guide(style: Draft | None, opened: Opened, choice: Choice, front: Front) -> Document | None:
    """An empty name sets the project's aside."""
    project = project_of(opened.place.path)
    source = project.file(project.shared.style) if style is None else style
    if not source:
        return None
    if not is_rough(choice, front):
        return open_guide(source, front)
    another = Setting("For one that can", "model")
    if style:
        raise InputError("A rough model cannot follow a style guide.", another)
    front.say("A rough model cannot follow the project's style guide, so it is left out.", another)
    return None


def _to_go_on_with(
    run: Run, opened: Opened, inputs: EditInputs, named: FolderSettings, *, has_new_style: bool
) -> Proposal | None:
    """The latest edit's moves, if any still wait for the gate or for a review, and they are what is asked for."""
    earlier = stored_result(Edit, run)
    if named.audience not in (None, earlier.audience) or inputs.section not in (None, earlier.section):
        return None
    if has_new_style and stored_inputs(EditInputs, run).style is None:
        return None
    is_same_text = replace(earlier.document, beside=()) == replace(inputs.document, beside=())
    if not (is_same_text or is_current(run, opened)):
        return None
    proposal = carried(earlier, stored_inputs(EditInputs, run), inputs.document)
    waiting = {move.outcome for move in proposal.moves}
    is_for_review = inputs.asks_author and "escalate" in waiting
    if not (None in waiting or is_for_review or (is_same_text and earlier.verdict in ("proposed", "no edit"))):
        return None
    return proposal


def _take_up(
    run: Run, proposal: Proposal, inputs: EditInputs, named: FolderSettings, choice: Choice, options: Options
) -> None:
    earlier = stored_result(Edit, run)
    was = stored_inputs(EditInputs, run)
    # A verdict of no edit holds only for the band, and the kind of text, that it was given for.
    asks_the_same = inputs.band in (None, earlier.band) and inputs.fragment in (None, earlier.fragment)
    if choice.spec == run.record.model.spec and (proposal.moves or asks_the_same):
        options.front.say(f"Taking the suggestions from run {run.id}.", Setting("To propose anew", "fresh"))
        if named.band not in (None, earlier.band) or set(named.keep) - set(earlier.keep) or options.judges:
            for move in proposal.moves:
                move.outcome = "declined" if move.outcome == "declined" else None
        inputs.proposal = proposal.model_copy(update={"band": named.band or earlier.band})
    else:
        options.front.say(f"Run {run.id} had another model or other settings, so it is edited anew.")
        inputs.band = named.band or was.band
    inputs.audience = named.audience or earlier.audience
    inputs.keep = list(dict.fromkeys([*inputs.keep, *earlier.keep]))
    inputs.style = was.style
    if earlier.document.text == inputs.document.text:
        inputs.section = earlier.section


def _is_about(run: Run, opened: Opened) -> bool:
    """Whether the draft is as that edit found it, or as it left it."""
    if stored_inputs(EditInputs, run).document.text == opened.document.text:
        return True
    path = opened.place.path
    return bool(path and path.is_file() and wrote(run, read_file(path)))
