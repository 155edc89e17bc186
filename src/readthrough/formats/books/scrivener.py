"""A Scrivener project: what its manuscript marks for compiling, in the binder's order. Nothing else in it is opened."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from ...errors import InputError
from ...text.builder import Builder
from ...text.limit import ANY_TEXT, Limit
from ..parts.archive import Element, parse_xml
from ..parts.limits import read_file

_PART = re.compile(r"\W*(?:part|book|act|volume|parte|livro)\b", re.IGNORECASE)
_CHAPTER = re.compile(r"\W*(?:chapter|cap[íi]tulo)\b", re.IGNORECASE)


def scrivener_project(path: Path) -> Path | None:
    """The project's folder, if `path` is that or its binder."""
    if path.suffix.lower() == ".scrivx" and os.path.isfile(path):  # noqa: PTH113
        return path.absolute().parent
    is_folder = os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises on pasted text
    return path if is_folder and any(path.glob("*.scrivx")) else None


def scrivener_chapters(project: Path, limit: Limit = ANY_TEXT) -> list[tuple[str, Builder]]:
    """Each with its title in the binder. That is often a working label, so it is no part of the text."""
    chapters = []
    for title, items in _chapters(_children(_manuscript(project))):
        chapter = Builder(limit)
        for item in items:
            _add_scene(chapter, project, item, title)
        if chapter.has_prose:
            chapters.append((title, chapter))
    if not chapters:
        raise InputError(f"Nothing in the manuscript of {project.name} has text and is marked Include in Compile.")
    return chapters


def _manuscript(project: Path) -> Element:
    binders = sorted(file for file in project.glob("*.scrivx") if not file.name.startswith("."))
    if len(binders) != 1:
        names = ", ".join(file.name for file in binders)
        raise InputError(f"{project.name} has several binders ({names}), as a conflict in syncing leaves. Keep one.")
    try:
        found = parse_xml(read_file(binders[0])).find("Binder/BinderItem[@Type='DraftFolder']")
    except etree.XMLSyntaxError:
        found = None
    if found is None:
        raise InputError(f"{binders[0].name} is damaged. Open the project in Scrivener, and save it again.")
    return found


def _children(item: Element) -> list[Element]:
    return item.findall("Children/BinderItem")


def _chapters(items: list[Element]) -> Iterator[tuple[str, list[Element]]]:
    """A chapter is a text by itself, or a folder of scenes. A folder of chapters is a part."""
    for item in items:
        title = " ".join((item.findtext("Title") or "").split()) or "Untitled"
        inside = _children(item)
        holds_chapters = any(_children(one) or _CHAPTER.match(one.findtext("Title") or "") for one in inside)
        if inside and not _CHAPTER.match(title) and (holds_chapters or _PART.match(title)):
            yield title, [item]
            yield from _chapters(inside)
        else:
            yield title, list(item.iter("BinderItem"))


def _add_scene(chapter: Builder, project: Path, item: Element, title: str) -> None:
    from ..rtf.reader import add_rtf

    name = item.get("UUID") or item.get("ID") or ""
    if (item.findtext("MetaData/IncludeInCompile") or "").strip() != "Yes" or not re.fullmatch(r"[\w-]+", name):
        return
    # Scrivener 3 keeps the one, and earlier versions the other. An item with no text has neither.
    places = (project / "Files" / "Data" / name / "content.rtf", project / "Files" / "Docs" / f"{name}.rtf")
    for file in places:
        if file.with_name(f".{file.name}.icloud").exists():
            raise InputError(f"A part of {title} is in iCloud, and not on this disk. Download the project.")
        if file.is_file() and file.resolve().is_relative_to(project.resolve()):
            add_rtf(scene := Builder(chapter.limit), read_file(file))
            chapter.append(scene, title)
            return
