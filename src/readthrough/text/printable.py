"""Keep text from acting on a terminal."""

_PICTURES = {code: 0x2400 + code for code in range(32) if chr(code) not in "\n\t"}
_UNSAFE = (*range(0x7F, 0xA0), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF)
TURNING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
"""These show nothing, and change the direction of all that follows on the line."""
_TABLE = _PICTURES | dict.fromkeys(_UNSAFE, 0xFFFD) | dict.fromkeys(map(ord, TURNING))


def printable(text: str) -> str:
    """`text` with each control character shown as a picture of itself, such as ␛ for escape."""
    return text if text.isprintable() else text.translate(_TABLE)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))
