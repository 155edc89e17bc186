"""Whom a draft is edited for: what the user named, what their project says, and what is saved for its folder."""

from collections.abc import Sequence
from pathlib import Path

from ...driving.front import Front
from ...project import project_of
from ...runs.folders import ensure_store, store_for
from ...spelling import Strict
from ...storage import Stored, as_json, read_record, write_keeping_old
from ..band import Band, named_band


class FolderSettings(Stored, Strict):
    """`.readthrough/editing.json`."""

    audience: str | None = None
    band: Band | None = None
    keep: list[str] = []


def named_settings(audience: str | None, band: str | None, keep: Sequence[str] = ()) -> FolderSettings:
    terms = [term.strip() for given in ([keep] if isinstance(keep, str) else keep) for term in given.split(",")]
    return FolderSettings(audience=audience, band=named_band(band) if band else None, keep=list(filter(None, terms)))


def settings_for(draft: Path | None, named: FolderSettings, front: Front, *, save: bool = False) -> FolderSettings:
    store = store_for(draft)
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
    project = project_of(draft)
    if project.path:
        front.say(f"Settings, from {project.path}.")
    if project.shared.audience and not named.audience:
        settings.audience = project.shared.audience
    settings.keep = list(dict.fromkeys([*settings.keep, *project.shared.keep]))
    return settings
