"""A copy of a book that reads the same without the files around it."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..files import LATEX
from ..markdown.copy import markdown_copy
from ..markdown.front_matter import without_front_matter
from ..parts.encoding import decode
from ..parts.limits import read_file
from .names import reading_order
from .scrivener import scrivener_chapters, scrivener_project


def frozen_files(chapters: Sequence[Path]) -> dict[Path, bytes]:
    """Each chapter's body by its name in the copy. Names that would not give the order are numbered."""
    if project := scrivener_project(chapters[0]):
        return _compiled(project)
    top = next(folder for folder in chapters[0].parents if all(file.is_relative_to(folder) for file in chapters))
    names = [file.relative_to(top) for file in chapters]
    if names != sorted(names, key=lambda name: [(reading_order(Path(part)), part) for part in name.parts]):
        names = [Path(f"{number:03} {name.name}") for number, name in enumerate(names, 1)]
    return dict(zip(names, map(_body, chapters), strict=True))


def _compiled(project: Path) -> dict[Path, bytes]:
    """A Markdown file a chapter, since the project itself holds the author's notes too."""
    files = {}
    for number, (title, chapter) in enumerate(scrivener_chapters(project), 1):
        name = " ".join(re.findall(r"[\w'’-]+", title))[:60]
        files[Path(project.name, f"{number:03} {name}.md")] = markdown_copy(chapter.build("en")).encode()
    return files


def _body(file: Path) -> bytes:
    if file.suffix.lower() not in LATEX:
        return without_front_matter(read_file(file), file.suffix)
    from ..latex.inputs import with_inputs

    return "".join(with_inputs(decode(read_file(file), file.name), file.parent).parts).encode()
