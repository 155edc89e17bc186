"""Tell the files that Readthrough itself wrote, whatever they were named."""

import re
from pathlib import Path

from ...errors import InputError
from ...text.comment import PRODUCT
from ..parts.limits import read_file

_NAMED = re.compile(r"\.(?:earlier-\d+|edited|interview|invitation|letter)\.\w+$")
_PAGE = re.compile(r"<title>[^<]* · Readthrough</title>".encode())
_SIGNED = {
    ".html": _PAGE,
    ".htm": _PAGE,
    ".md": re.compile(
        rb"\A# A reading of .*?\nRead as .*? Simulated by |\A# A letter on round \d+ of "
        rb"|\A# Notes on .*\n\*Coached by ",
        re.DOTALL,
    ),
}


def is_our_output(path: Path) -> bool:
    """A copy, an invitation, a report or a session's notes."""
    if _NAMED.search(path.name):
        return True
    signature = _SIGNED.get(path.suffix.lower())
    try:
        return bool(signature and signature.search(read_file(path)))
    except InputError:
        return False


def has_our_comments(path: Path) -> bool:
    """Such a file is an export, unless the author has gone on to write in it."""
    from ..parts.archive import Archive

    if path.suffix.lower() != ".docx":
        return False
    try:
        archive = Archive(read_file(path), path.name)
        return "word/comments.xml" in archive and f'author="{PRODUCT}"'.encode() in archive.read("word/comments.xml")
    except InputError:
        return False
