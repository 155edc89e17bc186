"""A folder of chapters as one text."""

from pathlib import Path

from ...errors import InputError
from ...text.builder import Builder
from ...text.limit import ANY_TEXT, Limit, TooLong
from ..files import LATEX, READABLE, File, add_file
from ..parts.limits import check_size, read_file
from .contents import INDEX, Contents
from .longform import longform_in
from .names import extension_of


def add_folder(builder: Builder, contents: Contents) -> None:
    folder = contents.folder
    files = contents.chapters
    if not files:
        raise InputError(f"{folder} holds no chapters. They can be {', '.join(READABLE)} files.")
    check_size(sum(file.stat().st_size for file in files if file.exists()), str(folder))
    for file in files:
        name = file.relative_to(folder).as_posix()
        try:
            chapter = read_chapter(file, name, builder.limit)
        except TooLong:
            raise
        except InputError as error:
            builder.lose(f"Left out: {error}")
        else:
            builder.append(chapter, name)
            if files == [file] and file.suffix in LATEX:
                builder.title = chapter.title
    if builder.losses and not builder.pieces:
        raise InputError(builder.losses[0].removeprefix("Left out: "))
    builder.warnings += contents.notices
    builder.title = builder.title or story_title(folder)


def read_chapter(file: Path, name: str, limit: Limit = ANY_TEXT) -> Builder:
    chapter = Builder(limit)
    add_file(chapter, File(read_file(file), name, extension_of(name), folder=file.parent))
    if not chapter.has_prose and chapter.warnings:
        chapter.losses = list(chapter.warnings)
    elif not chapter.has_prose:
        chapter.warnings.append("There is no prose in it.")
    return chapter


def story_title(folder: Path) -> str:
    """From the front matter of the folder's index, none of whose text is read; or else the folder's name."""
    index = Builder()
    if (folder / INDEX).is_file():
        add_file(index, File.named(read_file(folder / INDEX), INDEX))
    if (project := longform_in(folder)) and project.title:
        return index.title or project.title
    folder = folder.resolve()
    return index.title or (folder.parent if folder.name.lower() == "chapters" else folder).name
