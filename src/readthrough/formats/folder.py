"""A folder of chapters as one text."""

from dataclasses import replace
from pathlib import Path

from ..errors import InputError
from ..text.builder import Builder, Piece
from ..text.document import Origin
from .chapter_names import extension_of
from .contents import INDEX, Contents
from .files import READABLE, add_file, read_file
from .limits import check_size


def add_folder(builder: Builder, contents: Contents) -> None:
    folder, files = contents.folder, contents.chapters
    if not files:
        raise InputError(f"{folder} holds no chapters. They can be {', '.join(READABLE)} files.")
    check_size(sum(file.stat().st_size for file in files if file.exists()), str(folder))
    for file in files:
        name = file.relative_to(folder).as_posix()
        try:
            chapter = read_chapter(file, name)
        except InputError as error:
            builder.lose(f"Left out: {error}")
        else:
            append_part(builder, chapter, name)
    if builder.losses and not builder.pieces:
        raise InputError(builder.losses[0].removeprefix("Left out: "))
    builder.warnings += contents.notices
    builder.title = story_title(folder)


def read_chapter(file: Path, name: str) -> Builder:
    chapter = Builder()
    add_file(chapter, read_file(file), name, suffix=extension_of(name))
    if not chapter.has_prose and chapter.warnings:
        chapter.losses = list(chapter.warnings)
    elif not chapter.has_prose:
        chapter.warnings.append("There is no prose in it.")
    return chapter


def append_part(builder: Builder, part: Builder, file: str) -> None:
    """Add one file of a longer work. Without a heading to part them, a scene break does."""
    if builder.pieces and part.pieces and part.pieces[0].kind not in ("heading", "scene_break"):
        builder.place(Piece("scene_break", "* * *", Origin(file=file), 0, "", [], 0))
    for piece in part.pieces:
        builder.place(replace(piece, origin=replace(piece.origin, file=file)))
    builder.footnotes += part.footnotes
    builder.beside += part.beside
    builder.losses += [f"{file}: {loss}" for loss in part.losses]
    builder.warnings += [f"{file}: {warning}" for warning in part.warnings]


def story_title(folder: Path) -> str:
    """From the front matter of the folder's index, none of whose text is read; or else the folder's name."""
    index = Builder()
    if (folder / INDEX).is_file():
        add_file(index, read_file(folder / INDEX), INDEX)
    folder = folder.resolve()
    return index.title or (folder.parent if folder.name.lower() == "chapters" else folder).name
