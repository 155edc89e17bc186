"""From what the user asked for, and what their project and folder say, to a reading's inputs."""

from dataclasses import dataclass, replace
from typing import get_args

from ...driving.drafts import Draft, Opened, place_of
from ...driving.front import Front
from ...driving.guides import open_guide
from ...driving.models import check_language, is_rough
from ...errors import InputError, Setting
from ...minds.choice import Choice
from ...project import Project, project_of
from ...readers.people import MOST_READERS
from ...runs.stored import stored_result
from ...text.builder import UNSEEN
from ...text.document import Document
from ...text.picture import Picture
from ...text.sections import Section, section_named
from ..contexts import Context
from ..inputs import ReadInputs
from ..keeping import leads_up_to
from ..kind import Kind, infer_kind
from ..people import with_people
from ..results import Reading
from .audiences import check_readers, context_for, whose_readers
from .past_readings import Past

NAMED = "you said so"
_MOST_REPEATS = 10
_MOST_PICTURES = 30
_LOOKED_BACK = 20


@dataclass(frozen=True)
class Asked:
    audience: str | None = None
    gist: str | None = None
    context: Context | None = None
    kind: Kind | None = None
    readers: int | None = None
    task: str | None = None
    quick: bool = False
    repeat: int = 1
    recast: bool = False
    language: str | None = None
    criteria: Draft | None = None
    """An empty name sets the project's aside."""
    section: str | None = None

    def __post_init__(self) -> None:
        check_readers(self.readers)
        if not 1 <= self.repeat <= _MOST_REPEATS:
            raise InputError(f"takes a number from 1 to {_MOST_REPEATS}.", about="repeat")
        for option, value, allowed in (
            ("context", self.context, get_args(Context)),
            ("kind", self.kind, get_args(Kind)),
        ):
            if value is not None and value not in allowed:
                raise InputError(f"is one of: {', '.join(allowed)}.", about=option)
        for option, is_given in (("criteria", bool(self.criteria)), ("section", self.section is not None)):
            if is_given and not self.may_be_timed:
                raise InputError(
                    "is for a timed read, which a skim, a short piece or a reference does not get.", about=option
                )

    @property
    def may_be_timed(self) -> bool:
        return not (self.quick or self.task or self.kind in ("short", "reference"))


def say_warnings(document: Document, front: Front) -> None:
    """What becomes of its pictures depends on the model, so the result tells that."""
    for warning in document.warnings:
        if warning != UNSEEN:
            front.say(warning)


def inputs_for(opened: Opened, asked: Asked, choice: Choice, past: Past, front: Front) -> ReadInputs:
    document = opened.document
    project = project_of(opened.place.path)
    asked = _with_the_projects(asked, project, front)
    check_language(document, choice, front)
    guide = _guide(asked, project, choice, front)
    criteria = open_guide(guide, front) if guide else None
    section = None if asked.section is None else section_named(document, asked.section)
    kind, reason = _kind(document, asked, must_be_timed=bool(criteria or section))
    if asked.repeat > 1 and (asked.quick or kind in ("short", "reference")):
        raise InputError(
            "is for a timed read, which a skim, a short piece or a reference does not get.",
            Setting("To have one", "kind", "prose"),
            about="repeat",
        )
    if asked.gist and (asked.quick or kind in ("short", "reference")):
        front.say("is held against what is recalled after a timed read, which this does not get.", about="gist")
    audience = (asked.audience or "").strip() or None
    named, saved = whose_readers(opened.place.path, audience, recast=asked.recast, front=front)
    context = asked.context or ("review" if criteria else None)
    readers = asked.readers
    if kind == "reference":
        context = context or "lookup"
        readers = readers or 1
    elif saved and saved.context == "lookup":
        # These people were cast for a reference page, and this is not read as one.
        readers = readers or max(2, len(saved.readers))
    if saved and not context:
        context = context_for(opened.place, saved, past)
    return ReadInputs(
        title=opened.title,
        document=document,
        kind=kind,
        kind_reason=reason,
        named_audience=named,
        saved_audience=saved,
        context=context,
        readers=readers or (len(saved.readers) if saved else 2),
        gist=asked.gist,
        task=asked.task,
        quick=asked.quick,
        repeat=asked.repeat,
        language=asked.language,
        criteria=criteria,
        criteria_file=place_of(guide).path if guide else None,
        section=section,
        section_asked=asked.section,
        pictures={} if asked.quick or kind == "reference" else pictures_for(opened, section, choice),
        earlier=reading_up_to(section, opened, past),
    )


def _with_the_projects(asked: Asked, project: Project, front: Front) -> Asked:
    shared = project.shared
    if project.path is None:
        return asked
    front.say(f"Settings, from {project.path}.")
    if shared.context not in (None, *get_args(Context)):
        raise InputError(f"{project.path} cannot be used: context is one of {', '.join(get_args(Context))}.")
    count = shared.readers if isinstance(shared.readers, int) else None
    if count is not None and not 1 <= count <= MOST_READERS:
        raise InputError(f"{project.path} cannot be used: readers is from 1 to {MOST_READERS}.")
    context = next((known for known in get_args(Context) if known == shared.context), None)
    return replace(asked, context=asked.context or context, readers=asked.readers or count)


def _guide(asked: Asked, project: Project, choice: Choice, front: Front) -> Draft | None:
    source = asked.criteria
    if source is None and asked.may_be_timed:
        source = project.file(project.shared.criteria)
    if not source:
        return None
    if not is_rough(choice, front):
        return source
    another = Setting("For one that can", "model")
    if asked.criteria:
        raise InputError("A rough model cannot read against criteria.", another)
    front.say("A rough model cannot read against the project's criteria, so they are left out.", another)
    return None


def _kind(document: Document, asked: Asked, *, must_be_timed: bool) -> tuple[Kind, str]:
    if named := asked.kind or ("reference" if asked.task else None):
        return named, NAMED
    kind, reason = infer_kind(document)
    if must_be_timed and kind in ("short", "reference"):
        return "prose", "criteria and sections are read from start to end"
    return kind, reason


def pictures_for(opened: Opened, section: Section | None, choice: Choice) -> dict[int, Picture]:
    pictures: dict[int, Picture] = {}
    for start, drawing in opened.drawings.items() if choice.takes_pictures else ():
        is_read = section is None or section.start <= start < section.end
        if is_read and len(pictures) < _MOST_PICTURES and (picture := drawing()):
            pictures[start] = picture
    return pictures


def reading_up_to(section: Section | None, opened: Opened, past: Past) -> Reading | None:
    if section is None or section.is_first:
        return None
    for run in past.of(opened.place)[:_LOOKED_BACK]:
        reading = stored_result(Reading, run)
        if leads_up_to(reading, opened.document, section.start):
            return bare(reading)
    return None


def bare(reading: Reading) -> Reading:
    """As a later run keeps it. No model is shown what real people said."""
    return with_people(reading.but(revision=None, people=[]), [])
