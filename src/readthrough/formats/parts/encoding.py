"""Bytes to text."""

import codecs

import chardet

from ...errors import InputError

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp932", "gb18030"),
)
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


def _encoding_of(data: bytes) -> str | None:
    # chardet takes a few pasted terminal escapes for a sign of a binary file.
    sample = data.replace(b"\x1b", b" ")
    return chardet.detect(sample, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)["encoding"]


def decode(data: bytes, name: str, declared: str | None = None) -> str:
    try:
        return data.decode(declared or _encoding_of(data) or "no known encoding")
    except (UnicodeDecodeError, LookupError) as error:
        raise InputError(
            f"{name} is not text in an encoding that can be read. Save it as UTF-8 text or Markdown."
        ) from error


def decode_exactly(data: bytes) -> tuple[str, str]:
    """The text, with any byte-order mark as a character, and an encoding that gives the same bytes back."""
    found = next((name for mark, name in _BOMS.items() if data.startswith(mark)), None) or _encoding_of(data)
    encoding = "utf-8" if found in (None, "ascii") else str(found)
    return decode(data, "The file", encoding), encoding
