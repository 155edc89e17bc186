"""`edit`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...driving.committing import command_of, cut_short
from ...driving.drafts import Draft, Opened, open_draft
from ...driving.front import Front
from ...driving.guides import open_guide
from ...driving.job import Job, unwatched
from ...driving.running import follow_up_model, resume, start
from ...driving.settings import Options, choose_model
from ...driving.writing import write_in_run
from ...errors import InputError, Setting
from ...formats.parts.limits import read_file
from ...formats.sources import load
from ...languages import LANGUAGES
from ...minds.usage import guess_tokens
from ...project import project_of
from ...runs.folders import Run, ensure_store, store_for
from ...runs.stored import stored_inputs, stored_result
from ...spelling import Strict
from ...storage import Stored, as_json, read_record, write_keeping_old
from ...text.limit import Limit
from .. import job
from ..band import Band, named_band
from ..pages.page import edit_page
from ..results import Edit, EditInputs, Proposal
from ..rulings import JUDGES
from . import own_commands as commands
from .depths import steps_for
from .edit_files import digest_of, edits_of, written, wrote

_LIMIT = Limit(20_000, "Edit a chapter at a time.")


class FolderSettings(Stored, Strict):
    """`.readthrough/editing.json`."""

    audience: str | None = None
    band: Band | None = None
    keep: list[str] = []


def _commit(run: Run, inputs: EditInputs, result: Edit, front: Front) -> Edit:
    if not result.held and any(move.accepted for move in result.moves):
        result = written(run, inputs, result, front)
    if run.bookmark and run.bookmark.lint and inputs.apply:
        target = Path(result.written) if result.written else run.source
        linted = load(result.written) if result.written else inputs.document
        result = result.but(lint=commands.run_on(run.bookmark.lint, linted, target))
    return result.but(page=write_in_run(run, "page.html", edit_page(result)))


def _edit_tokens(inputs: EditInputs) -> tuple[int, int]:
    text = guess_tokens(inputs.document.text)
    return (1800 + text * 2, 600 + text) if not inputs.apply else (9000 + text * (2 + 3 * JUDGES), 1500 + text * 4)


EDIT = Job(
    "edit",
    EditInputs,
    Edit,
    unwatched(job.edit, steps_for),
    _edit_tokens,
    _commit,
    when_rough="it only shortens stock phrases, and leaves each move for you to judge",
    role="editor",
    needs=lambda inputs: {"entailment"} if inputs.apply and inputs.document.language == "en" else set(),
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
    screen: str | None = None,
    language: str | None = None,
    options: Options | None = None,
) -> Edit:
    """Propose moves that make `draft` easier to read; with `apply`, gate them and write the clean ones.

    With `review`, each escalated move is put to the author. Otherwise those are only listed.
    With `hold`, the moves go through the gate and none is written.
    """
    options = options or Options()
    apply = apply or hold
    if options.lint and not apply:
        raise InputError("is run on the edited draft.", Setting("To have one", "apply"), about="lint")
    opened = open_draft(draft, language, limit=_LIMIT)
    document = opened.document
    path = opened.place.path
    command = command_of(EDIT, path, options, audience, band, keep, fragment, apply, review, hold, language)
    if run := cut_short(command, store_for(path), options, lambda run: _is_about(run, opened)):
        return resume(EDIT, run, options)
    if document.language not in LANGUAGES:
        raise InputError(
            f"Only English and Portuguese can be edited, and this text's language is {document.language}. In any "
            "other, a lost “not” would raise no alarm.",
            Setting("If it is one of those after all", "language", "en or pt"),
        )
    terms = [
        term.strip()
        for given in ([keep] if isinstance(keep, str) else keep)
        for term in given.split(",")
        if term.strip()
    ]
    named = FolderSettings(audience=audience, band=named_band(band) if band else None, keep=terms)
    settings = _settings(named, store_for(path), options.front, save=save)
    project = project_of(path)
    if project.path:
        options.front.say(f"Settings, from {project.path}.")
    if project.shared.audience and not audience:
        settings.audience = project.shared.audience
    settings.keep = list(dict.fromkeys([*settings.keep, *project.shared.keep]))
    guide = project.file(project.shared.style)
    commands.screen(screen, document, path)
    inputs = EditInputs(
        title=opened.title,
        document=document,
        digest=digest_of(read_file(path)) if path and path.is_file() else None,
        **dict(settings),
        style=open_guide(guide, options.front) if guide else None,
        fragment=fragment,
        apply=apply,
        asks_author=review and apply and not hold,
        hold=hold,
    )
    earlier = _last_proposal(opened) if apply and not options.fresh else None
    if earlier is None:
        return start(EDIT, inputs, opened.place, choose_model(options), options, command=command)
    proposed = stored_result(Edit, earlier)
    if audience and audience != proposed.audience:
        return start(EDIT, inputs, opened.place, choose_model(options), options, command=command)
    choice, options = follow_up_model(earlier, options)
    if choice.spec == earlier.record.model.spec and (proposed.moves or _asks_the_same(inputs, proposed)):
        options.front.say(f"Taking the moves proposed in run {earlier.id}.", Setting("To propose anew", "fresh"))
        inputs.proposal = Proposal(**{name: getattr(proposed, name) for name in Proposal.model_fields})
        inputs.proposal.band = named.band or proposed.band
    else:
        options.front.say(f"Run {earlier.id} had another model or other settings, so moves are proposed anew.")
        inputs.band = named.band or stored_inputs(EditInputs, earlier).band
    inputs.audience = audience or proposed.audience
    inputs.keep = list(dict.fromkeys([*inputs.keep, *proposed.keep]))
    return start(EDIT, inputs, opened.place, choice, options, command=command)


def _is_about(run: Run, opened: Opened) -> bool:
    """Whether the draft is as that edit found it, or as it left it."""
    if stored_inputs(EditInputs, run).document.text == opened.document.text:
        return True
    path = opened.place.path
    return bool(path and path.is_file() and wrote(run, read_file(path)))


def _asks_the_same(inputs: EditInputs, proposed: Edit) -> bool:
    """A verdict of no edit holds only for the band, and the kind of text, that it was given for."""
    return inputs.band in (None, proposed.band) and inputs.fragment in (None, proposed.fragment)


def _settings(named: FolderSettings, store: Path, front: Front, *, save: bool) -> FolderSettings:
    path = store / "editing.json"
    saved = read_record(path, FolderSettings) if path.exists() else FolderSettings()
    settings = FolderSettings(
        audience=named.audience or saved.audience,
        band=named.band or (None if named.audience else saved.band),
        keep=list(dict.fromkeys([*saved.keep, *named.keep])),
    )
    if save:
        ensure_store(store)
        write_keeping_old(path, as_json(settings))
    if path.exists():
        front.say(f"The audience, band and terms {'are saved in' if save else 'start from'} {path}.")
    return settings


def _last_proposal(opened: Opened) -> Run | None:
    for run in (run for run in edits_of(opened.place) if run.has_result):
        earlier = stored_result(Edit, run)
        is_same_text = replace(earlier.document, beside=()) == replace(opened.document, beside=())
        if earlier.verdict in ("proposed", "no edit") and is_same_text:
            return run
    return None
