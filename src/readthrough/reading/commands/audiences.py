"""Find and keep the audience that belongs to a draft's folder."""

from pathlib import Path

from pydantic import ValidationError

from ...driving.drafts import Place
from ...driving.front import Front
from ...driving.writing import write_for_user
from ...errors import InputError, Setting
from ...project import Project, project_of
from ...readers.people import MOST_READERS, Person
from ...runs.folders import store_for
from ...runs.stored import stored_result
from ...storage import faults_in, read_record
from ..audience import Audience, FirstReaderAudience
from ..casting import GENERAL
from ..contexts import Context
from ..results import Reading
from .past_readings import Past


def saved_audience(store: Path, draft: Path | None) -> tuple[Audience, Path] | None:
    if (ours := store / "audience.json").exists():
        return read_record(ours, Audience), ours
    for folder in filter(None, (draft and draft.parent, Path.cwd())):
        theirs = folder / ".first-reader" / "audience.json"
        if theirs.exists() and (draft is None or draft.is_relative_to(folder)):
            return read_record(theirs, FirstReaderAudience).as_audience(), theirs
    return None


def keep_audience(store: Path, audience: Audience, started_from: Audience | None, front: Front) -> None:
    """Save newly cast people. Readers that were only reused stay as their file has them, edits and all."""
    if audience == started_from:
        return
    # A context was for one piece. "lookup" stays, since it tells why only one reader was cast.
    on_file = saved_audience(store, None) if started_from else None
    kept = audience.context == "lookup" or (on_file and _has_users_context(on_file[0], store, Past(store)))
    saved = audience.model_dump_json(indent=1, exclude=None if kept else {"context"})
    write_for_user(store / "audience.json", f"{saved}\n", front)


def context_for(place: Place, saved: Audience, past: Past) -> Context:
    """Where saved readers meet a draft for which no context is named: never where they met another."""
    if _has_users_context(saved, store_for(place.path), past):
        return saved.context
    for run in past.of(place):
        if (context := stored_result(Reading, run).context) != "lookup":
            return context
    return "link"


def _has_users_context(saved: Audience, store: Path, past: Past) -> bool:
    """Whether the user wrote it into the file, and it was not put there by the reading that cast these people."""
    if "context" not in saved.model_fields_set or saved.context == "lookup":
        return False
    return saved.context not in past.contexts_of_casts(store)


def described(audience: Audience) -> str:
    people = ", ".join(f"{person.name} ({person.initial})" for person in audience.readers)
    return f"{people}, for {audience.audience}{' (a guess)' if audience.guessed else ''}"


def whose_readers(
    path: Path | None, named: str | None, *, recast: bool, front: Front
) -> tuple[str | None, Audience | None]:
    """The audience to cast for, or the people to reuse: the project's, or else those saved beside the draft."""
    project = project_of(path)
    is_projects = named is None or named.casefold() == (project.shared.audience or "").casefold()
    if isinstance(project.shared.readers, list) and is_projects and not recast:
        shared = _projects_people(project)
        front.say(f"Readers, from {project.path}: {described(shared)}.")
        return None, shared
    named = named or project.shared.audience
    found = saved_audience(store_for(path), path)
    if found and recast:
        return named or (None if found[0].guessed else found[0].audience), None
    if found and (named is None or named.casefold() == found[0].audience.casefold()):
        front.say(
            f"Readers, from {found[1]}: {described(found[0])}.", Setting("To name another audience", "audience", "WHO")
        )
        return None, found[0]
    return named, None


def _projects_people(project: Project) -> Audience:
    assert isinstance(project.shared.readers, list)
    people: list[Person] = []
    try:
        for given in project.shared.readers:
            taken = {person.initial for person in people}
            starts = (given.name[:length].capitalize() for length in range(1, len(given.name) + 1))
            people.append(Person(**given.model_dump(), initial=next((one for one in starts if one not in taken), "")))
        return Audience(audience=project.shared.audience or GENERAL, readers=people)
    except ValidationError as error:
        raise InputError(f"{project.path} cannot be used: {faults_in(error)}.") from error


def check_readers(readers: int | None) -> None:
    if readers is not None and not 1 <= readers <= MOST_READERS:
        raise InputError(f"takes a number from 1 to {MOST_READERS}.", about="readers")
