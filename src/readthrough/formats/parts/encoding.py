"""Bytes to text."""

import re

import chardet

from ...errors import InputError

_ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 "
    "cp874 cp932 cp949 gb18030 big5hkscs euc-jp koi8-r iso8859-2 iso8859-7 mac-roman"
).split()
_AS_LIKELY = 0.85


def decode(data: bytes, name: str, declared: str | None = None) -> str:
    try:
        return data.decode(declared or _encoding_of(data, name))
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name} is not text in an encoding that can be read. Save it as UTF-8 text or Markdown."
        ) from error


def decode_exactly(data: bytes) -> tuple[str, str]:
    """The text, with any byte-order mark as a character, and an encoding that gives the same bytes back."""
    encoding = _encoding_of(data, "The file")
    if encoding in ("ascii", "utf-8-sig"):
        encoding = "utf-8"
    elif encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(b"\xff") else "-be"
    return decode(data, "The file", encoding), encoding


def _encoding_of(data: bytes, name: str) -> str:
    """A wrong guess would put nonsense in the author's mouth, so a doubtful one is refused."""
    best, *others = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data) or 1, compat_names=False, include_encodings=_ENCODINGS
    )
    encoding = best["encoding"] or "utf-8"
    if encoding == "ascii" or encoding.startswith("utf"):
        return encoding
    _refuse_damaged_utf8(data, name)
    # Western text with few accents is nearly as likely in any encoding, but only Turkish is mistaken for it.
    rivals = [other for other in others if encoding != "cp1252" or other["encoding"] == "cp1254"]
    for other in rivals:
        if other["encoding"] and other["confidence"] > _AS_LIKELY * best["confidence"]:
            text = data.decode(other["encoding"], "surrogateescape")
            if "".join(text.split()).isprintable() and text != data.decode(encoding, "replace"):
                raise InputError(
                    f"The encoding of {name} could be {encoding} or {other['encoding']}. Save it as UTF-8."
                )
    return encoding


def _refuse_damaged_utf8(data: bytes, name: str) -> None:
    text = data.decode(errors="replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    # By chance, an older encoding can hold an accented letter of UTF-8, but hardly a dash or a curly quote.
    has_punctuation = bool(re.search("[a-z][’”—…]|[‘“][a-zA-Z]", text))
    if "\ufffd" in text and (has_punctuation or 2 * text.count("\ufffd") <= beyond_ascii):
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise InputError(f"{name} is UTF-8, but line {line} has a character in another encoding. Type that again.")
