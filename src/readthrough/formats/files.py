"""Tell what a file is, by its bytes before its name, and hand it to its format."""

import os
import re
from pathlib import Path, PurePath

from ..errors import InputError
from ..text.builder import Builder
from ..text.document import Document
from .markdown.private import MARKDOWN, PLAIN
from .markdown.reader import add_markdown
from .parts.encoding import decode
from .parts.limits import MOST_BYTES, check_size

HTML = (".html", ".htm", ".xhtml")
READABLE = (*MARKDOWN, *PLAIN, *HTML, ".docx", ".odt", ".rtf", ".epub", ".pdf")
WAY_OUT = {
    ".doc": "is in Word's old format. In Word, use Save As to make a .docx",
    ".pages": "is an Apple Pages file. In Pages, use File > Export To > Word",
    ".gdoc": "is only a shortcut to Google Docs. There, use File > Download > Microsoft Word",
    **dict.fromkeys((".scriv", ".scrivx"), "is a Scrivener project. In Scrivener, use File > Compile to make a .docx"),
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


def refuse_unreadable(name: str) -> None:
    if way_out := WAY_OUT.get(PurePath(name).suffix.lower()):
        raise InputError(f"{name} {way_out}.")


def read_file(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size, path.name)
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        if os.path.exists(path.parent / f".{path.name}.icloud"):  # noqa: PTH110 - Path.exists raises on a long name
            raise InputError(f"{path.name} is in iCloud, and not on this machine. Download it in Finder.") from error
        hint = " For a web page, start with https://." if path.parts[0].startswith("www.") else ""
        raise InputError(f"Cannot read {str(path)[:300]}: {error.strerror}. Check the path.{hint}") from error
    check_size(len(data), path.name)
    return data


def document_in(data: bytes, name: str, language: str) -> Document:
    add_file(builder := Builder(), data, name)
    return builder.build(language)


def add_file(
    builder: Builder, data: bytes, name: str, *, suffix: str | None = None, charset: str | None = None
) -> None:
    """`suffix` and `charset` are what a server said of a file that it sent."""
    suffix = PurePath(name).suffix.lower() if suffix is None else suffix
    if data.startswith(b"PK\x03\x04"):
        _add_package(builder, data, name)
    elif _PDF.match(data) or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from .pdf.reader import add_pdf

        add_pdf(builder, data, name)
    elif data[:64].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        from .rtf import add_rtf

        add_rtf(builder, data)
    else:
        _refuse_other_binaries(data, name, suffix)
        text = decode(data, name, charset)
        if suffix in HTML or (suffix not in MARKDOWN + PLAIN and _HTML.match(text)):
            from .html.site import add_webpage

            add_webpage(builder, text, name)
        else:
            add_markdown(builder, text, plain=suffix in PLAIN or not (suffix or _MARKED_UP.search(text)))


def _refuse_other_binaries(data: bytes, name: str, suffix: str) -> None:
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


def _add_package(builder: Builder, data: bytes, name: str) -> None:
    from .parts.archive import Archive

    archive = Archive(data, name)
    if "META-INF/container.xml" in archive:
        from .epub import add_epub

        add_epub(builder, archive)
    elif "content.xml" in archive:
        from .odt import add_odt

        add_odt(builder, archive)
    elif any(member.startswith("word/") for member in archive.members):
        from .word.reader import add_word

        add_word(builder, archive)
    else:
        refuse_unreadable(name)
        raise InputError(
            f"{name} is a zip with no Word, OpenDocument or EPUB text in it. "
            "If it holds chapters, unpack it and give the folder; otherwise save it again as .docx."
        )
