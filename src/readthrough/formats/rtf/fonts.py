"""An RTF file's bytes mean what the font in force says that they do."""

import codecs
from collections import defaultdict

from striprtf.striprtf import charset_map

from ..parts.symbols import is_symbol_font, symbols

CHARACTER_SETS = {"ansi": "cp1252", "mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_MAC_PAGES = {
    10000: "mac_roman",
    10001: "shift_jis",
    10002: "big5",
    10003: "euc_kr",
    10004: "mac_arabic",
    10006: "mac_greek",
    10007: "mac_cyrillic",
    10008: "gb2312",
    10029: "mac_latin2",
    10079: "mac_iceland",
    10081: "mac_turkish",
}
_MAC_CHARSETS = {
    77: 10000,
    78: 10001,
    79: 10003,
    80: 10008,
    81: 10002,
    84: 10004,
    85: 10006,
    86: 10081,
    88: 10029,
    89: 10007,
}
_SYMBOL_CHARSET = 2


class Fonts:
    def __init__(self) -> None:
        self.default = 0
        self.encoding = "cp1252"
        self.names: dict[int, str] = defaultdict(str)
        self._encodings: dict[int, str] = {}

    def declare(self, word: str, number: int, font: int) -> None:
        if word == "deff":
            self.default = number
        elif word == "ansicpg":
            self.encoding = _codec(_page(number)) or self.encoding
        elif word == "cpg" and (codec := _codec(_page(number))):
            self._encodings[font] = codec
        elif word == "fcharset" and number > _SYMBOL_CHARSET:
            name = _page(_MAC_CHARSETS[number]) if number in _MAC_CHARSETS else charset_map.get(number, "")
            if codec := _codec(name):
                self._encodings[font] = codec

    def read(self, data: bytes, font: int | None) -> str:
        font = self.default if font is None else font
        if is_symbol_font(name := self.names[font].strip(" ;")):
            return symbols(data.decode("latin-1"), name)
        return data.decode(self._encodings.get(font, self.encoding), "replace")

    def read_unicode(self, character: str, font: int | None) -> str:
        name = self.names[self.default if font is None else font].strip(" ;")
        return symbols(character, name) if is_symbol_font(name) else character


def _page(number: int) -> str:
    return _MAC_PAGES.get(number, f"cp{number}")


def _codec(name: str) -> str | None:
    try:
        return codecs.lookup(name).name
    except LookupError:
        return None
