"""From whatever names a draft to its Document."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from ..languages.detection import detect_language
from ..text.builder import Builder, plain_document
from ..text.document import Document
from ..text.limit import ANY_TEXT, Limit
from ..text.picture import Drawing
from .books.contents import Contents, contents_of
from .books.folder import add_folder
from .books.scrivener import scrivener_chapters, scrivener_project
from .files import HTML, LATEX, File, add_file
from .markdown.typed import LINE_END, MARKDOWN, PLAIN
from .parts.encoding import decode
from .parts.limits import MOST_BYTES, check_size, read_file

STDIN = "-"


def is_url(source: object) -> bool:
    return isinstance(source, str) and bool(re.match(r"https?://", source, re.IGNORECASE))


def parse(markdown: str, language: str | None = None) -> Document:
    """The Document of a Markdown string. `language` is an ISO 639-1 code; it is detected if not given."""
    from .markdown.reader import add_markdown

    builder = Builder()
    add_markdown(builder, markdown)
    builder.set_references_apart()
    return builder.build(language)


def load_raw(source: str | os.PathLike[str], language: str | None = None) -> Document:
    """As `load`, but a text file's markup, and any format's code and tables, are prose."""
    if source == STDIN or (not is_url(source) and Path(source).suffix.lower() in (*MARKDOWN, *PLAIN, *HTML, *LATEX)):
        text = decode(_standard_input() if source == STDIN else read_file(Path(source)), os.fspath(source))
    else:
        text = load(source, language).text
    typed = LINE_END.sub("\n", text.removeprefix("\ufeff"))
    return plain_document(re.sub(r"(?<!\n)\n(?!\n)", " ", typed), language or detect_language(text))


def _standard_input() -> bytes:
    data = sys.stdin.buffer.read(MOST_BYTES + 1)
    check_size(len(data), "Standard input")
    return data


def load(source: str | os.PathLike[str], language: str | None = None, *, limit: Limit = ANY_TEXT) -> Document:
    """The Document of a file, a folder of chapters, an http(s) address, a Notion link, or "-" for standard input."""
    return load_illustrated(source, language, limit=limit)[0]


def load_illustrated(
    source: str | os.PathLike[str], language: str | None = None, *, limit: Limit = ANY_TEXT
) -> tuple[Document, dict[int, Drawing]]:
    """With its pictures, by where each one's placeholder starts."""
    builder = _read(source, limit)
    document = builder.build(language)
    return document, builder.drawings_in(document)


def load_whole(source: str | os.PathLike[str] | Contents, language: str | None = None) -> Document:
    """As `load`, for a text that goes where it cannot be called back: with a part missing, it is refused."""
    builder = _read(source, ANY_TEXT)
    refuse_losses(builder.losses)
    return builder.build(language)


def refuse_losses(losses: Sequence[str]) -> None:
    if losses:
        causes = (loss.removeprefix("Left out: ") for loss in losses)
        raise InputError("\n".join([*causes, "Nothing was made, since part of the text would be missing."]))


def _read(source: str | os.PathLike[str] | Contents, limit: Limit) -> Builder:
    builder = Builder(limit)
    if isinstance(source, Contents):
        add_folder(builder, source)
    elif source == STDIN:
        add_file(builder, File.named(_standard_input(), "Standard input"))
    elif is_url(source):
        from .web.addresses import add_url

        add_url(builder, str(source))
    elif not os.fspath(source):
        raise InputError("Name a draft: a file, a folder, an address, or - for standard input.")
    elif project := scrivener_project(Path(source)):
        builder.title = project.stem
        for title, chapter in scrivener_chapters(project, limit):
            builder.append(chapter, title)
    elif os.path.isdir(source):  # noqa: PTH112 - Path.is_dir raises on pasted text, which is too long for a name
        add_folder(builder, contents_of(Path(source)))
    else:
        add_file(builder, File.named(read_file(Path(source)), Path(source).name, Path(source).parent))
    return builder
