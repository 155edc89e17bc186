"""Tell what a file is, by its bytes before its name, and hand it to its format.

A format is imported when a file needs it, since the libraries behind some are slow to load.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePath

from ..errors import InputError
from ..text.builder import Builder
from ..text.document import Document
from .markdown.typed import MARKDOWN, PLAIN
from .parts.encoding import decode

HTML = (".html", ".htm", ".xhtml")
LATEX = (".tex", ".ltx")
WAY_OUT = {
    ".doc": "is in Word's old format. In Word, use Save As to make a .docx",
    ".pages": "is an Apple Pages file. In Pages, use File > Export To > Word",
    ".gdoc": "is only a shortcut to Google Docs. There, use File > Download > Microsoft Word",
    **dict.fromkeys(
        (".scriv", ".scrivx"), "is a Scrivener project, or a part of one. Name its whole folder, by itself"
    ),
    **dict.fromkeys((".mobi", ".azw", ".azw3"), "is a Kindle book. Give its .epub or .docx"),
    **dict.fromkeys((".mht", ".mhtml", ".webarchive"), "is a web archive. Save the page as HTML, or give its address"),
    ".fodt": "is a flat OpenDocument file. Save it as .odt or .docx",
}
_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei|mif|avi)|BM....\0\0", re.DOTALL
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PDF = re.compile(rb"\s*(?:\xef\xbb\xbf)?%PDF-")
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*|<!--.{0,500}?-->\s*)*<(?:!doctype html|html)\b", re.IGNORECASE | re.DOTALL)
_MARKED_UP = re.compile(r"\n[ \t\r]*\n|^(?:#|```|[-*+>] )|\*\w|\]\(|\[\[|`|</", re.MULTILINE)
_LATEX = re.compile(r"(?:\s*+%[^\n]*+)*+\s*+\\(?:documentclass|RequirePackage)")
_CONVERT = "Convert it to .docx or Markdown, as pandoc does, or give its PDF"
_OTHER_SOURCES = {
    **dict.fromkeys((".fountain", ".spmd"), "a Fountain screenplay, whose notes would reach readers. Give its PDF"),
    ".fdx": "a Final Draft screenplay. Give its PDF",
    ".rst": f"reStructuredText. {_CONVERT}",
    ".org": f"an Org file. {_CONVERT}",
    ".typ": f"Typst source. {_CONVERT}",
    ".ipynb": f"a Jupyter notebook. {_CONVERT}",
    ".lyx": "a LyX file. Export it as LaTeX or PDF",
    **dict.fromkeys((".adoc", ".asciidoc"), "AsciiDoc. Give the HTML or PDF that is made from it"),
}
_SAMPLE = 30_000_000
"""Enough bytes to hold more words than the limit, if a file has that many."""


@dataclass(frozen=True)
class File:
    data: bytes
    name: str
    suffix: str
    charset: str | None = None
    """What a server said that its encoding is."""
    folder: Path | None = None
    """Where the files that it names are, if it is on this machine."""

    @staticmethod
    def named(data: bytes, name: str, folder: Path | None = None) -> "File":
        return File(data, name, PurePath(name).suffix.lower(), folder=folder)


@dataclass(frozen=True)
class _Format:
    suffixes: tuple[str, ...]
    is_signed: Callable[[File], object]
    add: Callable[[Builder, File], None]


def refuse_unreadable(name: str) -> None:
    if way_out := WAY_OUT.get(PurePath(name).suffix.lower()):
        raise InputError(f"{name} {way_out}.")


def document_in(data: bytes, name: str, language: str) -> Document:
    add_file(builder := Builder(), File.named(data, name))
    return builder.build(language)


def add_file(builder: Builder, file: File) -> None:
    found = next((one for one in _FORMATS if one.is_signed(file)), None)
    if found is None:
        _refuse_the_unreadable(file)
        found = next((one for one in _FORMATS if file.suffix in one.suffixes), _TEXT)
    try:
        found.add(builder, file)
    except RecursionError as error:
        raise InputError(f"{file.name} has parts nested too deeply to read. Give it as a PDF.") from error
    builder.set_references_apart()


def _refuse_the_unreadable(file: File) -> None:
    data = file.data
    name = file.name
    suffix = file.suffix
    if _IMAGE.match(data) or suffix in (".png", ".jpg", ".jpeg", ".gif", ".heic", ".webp", ".tif", ".tiff", ".svg"):
        raise InputError(f"{name} is an image. Run it through text recognition (OCR), and give the text.")
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(f"{name} is locked with a password. Save a copy without one.")
        raise InputError(f"{name} {WAY_OUT['.doc']}.")
    refuse_unreadable(name)
    if suffix in (".docx", ".odt", ".epub", ".pdf"):
        state = f"is damaged, or is not really a {suffix} file" if data else "is empty"
        raise InputError(f"{name} {state}. Save or download it again.")
    if suffix in _OTHER_SOURCES:
        raise InputError(f"{name} is {_OTHER_SOURCES[suffix]}.")


def _add_package(builder: Builder, file: File) -> None:
    from .parts.archive import Archive

    archive = Archive(file.data, file.name)
    if "META-INF/container.xml" in archive:
        from .epub import add_epub

        add_epub(builder, archive)
    elif "content.xml" in archive:
        from .odt.reader import add_odt

        add_odt(builder, archive)
    elif any(member.lower().startswith(("word/", "word\\")) for member in archive.members):
        from .word.reader import add_word

        add_word(builder, archive)
    else:
        refuse_unreadable(file.name)
        raise InputError(
            f"{file.name} is a zip with no Word, OpenDocument or EPUB text in it. "
            "If it holds chapters, unpack it and give the folder; otherwise save it again as .docx."
        )


def _add_pdf(builder: Builder, file: File) -> None:
    from .pdf.reader import add_pdf

    add_pdf(builder, file.data, file.name)


def _add_rtf(builder: Builder, file: File) -> None:
    from .rtf.reader import add_rtf

    add_rtf(builder, file.data)


def _add_html(builder: Builder, file: File) -> None:
    from .html.site import add_webpage

    add_webpage(builder, decode(file.data, file.name, file.charset), file.name)


def _add_latex(builder: Builder, file: File) -> None:
    from .latex.reader import add_latex

    add_latex(builder, decode(file.data, file.name, file.charset), file.folder)


def _add_text(builder: Builder, file: File) -> None:
    from .markdown.reader import add_markdown

    # Finding the encoding of a huge file is itself slow, and words can be counted without it.
    builder.limit.check_source(file.data[:_SAMPLE].decode(errors="ignore"))
    text = decode(file.data, file.name, file.charset)
    plain = file.suffix in PLAIN or not (file.suffix or _MARKED_UP.search(text))
    add_markdown(builder, text, file.name, plain=plain, folder=file.folder)


def _opens_with(pattern: re.Pattern[str], unless: tuple[str, ...]) -> Callable[[File], object]:
    return lambda file: file.suffix not in unless and pattern.match(file.data[:8192].decode("utf-8-sig", "ignore"))


_FORMATS = (
    _Format((".docx", ".odt", ".epub"), lambda file: file.data.startswith(b"PK\x03\x04"), _add_package),
    _Format(
        (".pdf",),
        lambda file: _PDF.match(file.data) or (file.suffix == ".pdf" and b"%PDF-" in file.data[:1024]),
        _add_pdf,
    ),
    _Format((), lambda file: file.data[:64].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"), _add_rtf),
    _Format(HTML, _opens_with(_HTML, unless=MARKDOWN + PLAIN), _add_html),
    _Format(LATEX, _opens_with(_LATEX, unless=MARKDOWN), _add_latex),
)
_TEXT = _Format(MARKDOWN + PLAIN, lambda _: False, _add_text)
READABLE = (*MARKDOWN, *PLAIN, *HTML, ".docx", ".odt", ".rtf", ".epub", ".pdf", *LATEX)
