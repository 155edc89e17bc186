"""The index note of Obsidian's Longform plugin, which lists a project's scenes in order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...errors import InputError
from ..markdown.front_matter import all_fields
from ..markdown.typed import LINE_END
from ..parts.encoding import decode
from ..parts.limits import read_file

_DECLARED = re.compile(rb"\A\W{0,9}---.*?^longform:", re.DOTALL | re.MULTILINE)
_TOP = 4096


@dataclass(frozen=True)
class Project:
    index: Path
    title: str | None
    scenes: list[Path]


def longform_in(folder: Path) -> Project | None:
    projects = [project for note in sorted(folder.glob("*.md")) if (project := _project(note))]
    if len(projects) > 1:
        names = ", ".join(project.index.name for project in projects)
        raise InputError(f"{folder} has the Longform indexes of several drafts: {names}. Give each a folder.")
    return projects[0] if projects else None


def _project(note: Path) -> Project | None:
    try:
        with note.open("rb") as file:
            if not _DECLARED.match(file.read(_TOP)):
                return None
    except OSError:
        return None
    text = LINE_END.sub("\n", decode(read_file(note), note.name))
    given = all_fields(text)[0].get("longform")
    if not isinstance(given, dict) or given.get("format") != "scenes":
        return None
    home = note.parent / str(given.get("sceneFolder", "")).strip("/")
    scenes = [home / f"{name}.md" for name in _flattened(given.get("scenes") or [])]
    if any(".." in scene.parts[len(note.parent.parts) :] or not scene.is_relative_to(note.parent) for scene in scenes):
        raise InputError(f"{note.name} lists scenes outside its own folder. Move them into it.")
    return Project(note, str(given.get("title", "")) or None, scenes)


def _flattened(scenes: Any) -> Iterator[str]:
    """A list inside the list holds scenes that are indented under the one before."""
    for scene in scenes if isinstance(scenes, list) else ():
        if isinstance(scene, str):
            yield scene
        else:
            yield from _flattened(scene)
