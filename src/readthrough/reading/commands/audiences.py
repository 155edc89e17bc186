"""Find and keep the audience that belongs to a draft's folder."""

from pathlib import Path

from ...driving.drafts import Place
from ...driving.front import Front
from ...driving.writing import write_for_user
from ...errors import InputError, Setting
from ...readers.people import MOST_READERS
from ...runs.folders import store_for
from ...runs.stored import stored_inputs, stored_result
from ...storage import read_record
from ..audience import Audience, FirstReaderAudience
from ..contexts import Context
from ..inputs import ReadInputs
from ..results import Reading
from .past_readings import readings, readings_of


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
    kept = audience.context == "lookup" or (on_file and _has_users_context(on_file[0], store))
    saved = audience.model_dump_json(indent=1, exclude=None if kept else {"context"})
    write_for_user(store / "audience.json", f"{saved}\n", front)


def context_for(place: Place, saved: Audience) -> Context:
    """Where saved readers meet a draft for which no context is named: never where they met another."""
    if _has_users_context(saved, store_for(place.path)):
        return saved.context
    for run in readings_of(place) if place != Place() else ():
        if (context := stored_result(Reading, run).context) != "lookup":
            return context
    return "link"


def _has_users_context(saved: Audience, store: Path) -> bool:
    """Whether the user wrote it into the file, and it was not put there by the reading that cast these people."""
    if "context" not in saved.model_fields_set or saved.context == "lookup":
        return False
    casts = (run for run in readings(store) if run.store == store and not stored_inputs(ReadInputs, run).saved_audience)
    return all(stored_result(Reading, run).context != saved.context for run in casts)


def described(audience: Audience) -> str:
    people = ", ".join(f"{person.name} ({person.initial})" for person in audience.readers)
    return f"{people}, for {audience.audience}{' (a guess)' if audience.guessed else ''}"


def whose_readers(
    path: Path | None, named: str | None, *, recast: bool, front: Front
) -> tuple[str | None, Audience | None]:
    """The audience to cast for, or the saved people to reuse."""
    found = saved_audience(store_for(path), path)
    if found and recast:
        return named or (None if found[0].guessed else found[0].audience), None
    if found and (named is None or named.casefold() == found[0].audience.casefold()):
        front.say(
            f"Readers, from {found[1]}: {described(found[0])}.", Setting("To name another audience", "audience", "WHO")
        )
        return None, found[0]
    return named, None


def check_readers(readers: int | None) -> None:
    if readers is not None and not 1 <= readers <= MOST_READERS:
        raise InputError(f"takes a number from 1 to {MOST_READERS}.", about="readers")
