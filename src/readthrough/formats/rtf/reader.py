"""Rich Text Format.

striprtf supplies the tables of control words. Its own reader is not used: it shows hidden and deleted text,
and drops headings and emphasis.
"""

import re
from dataclasses import dataclass, field, replace

from striprtf.striprtf import destinations, specialchars

from ...text.builder import Builder
from ...text.document import MarkKind, Origin
from ...text.pieces import Run
from ..parts.numbering import BULLET
from ..parts.paragraphs import Paragraph, footnote_mark, plain, standing_for, styled, table_of
from ..parts.scripts import lowered, raised
from ..parts.styles import add_typed, give_number, role_of
from ..parts.symbols import UNKNOWN_SYMBOL, symbols
from .fonts import CHARACTER_SETS, Fonts

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<hex>(?:\\'[0-9a-fA-F]{2}[\r\n]*)+)"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}]+)",
    re.DOTALL,
)
# Scrivener keeps its inline annotations, inline footnotes and style marks in the text itself.
_SCRIVENER = re.compile(
    rb"\\\{\\\\Scrv_(annot|fn).*?\\\\end_Scrv_\1\\\}|\{\\Scrv_(annot|fn).*?\\end_Scrv_\2\}|<!?\$Scr[\w:]*>",
    re.DOTALL | re.IGNORECASE,
)
_AFTER_AN_ATTACHMENT = re.compile(rb"(\\NeXTGraphic[^{}]{0,400}\})(?:\xac|\\'ac|\xc2\xac)")
_MARKS: dict[str, MarkKind] = {"i": "emphasis", "b": "strong", "strike": "strike"}
_SWITCHES = frozenset({*_MARKS, "v", "deleted", "super", "sub"})
_MARGINS = frozenset(side + pages for side in ("header", "footer") for pages in ("", "l", "r", "f"))
_BOXES = frozenset({"shptxt", "dptxbxtext"})
_GATHERED = frozenset({"footnote", "fldinst", "listtext", "pntext", *_MARGINS, *_BOXES})
_HOLDERS = frozenset({"shp", "shpinst", "shpgrp", "do", "shppict"})
"""These show no text of their own, but may hold a box or a picture."""
_PARAGRAPH_SETTINGS = frozenset({"s", "outlinelevel", "ilvl", "ls", "intbl", "qc", "pagebb"})
_SYMBOL_FIELD = re.compile(r'SYMBOL (\d{1,3}) \\f "([^"]+)"')
_HYPERLINK = re.compile(r'HYPERLINK\s+"([^"]+)"')


@dataclass
class _Group:
    """What a pair of braces inherits, and gives up on closing."""

    runs: list[Run] | None
    """Where its text goes; None for nowhere."""
    destination: str = ""
    opened: str = ""
    """The destination that this very group began, if any."""
    on: frozenset[str] = frozenset()
    link: str | None = None
    font: int | None = None
    size: int = 24
    is_holder: bool = False
    fallback: int = 1
    """How many characters stand in for each Unicode one."""
    paragraph: dict[str, int] = field(default_factory=dict)


def add_rtf(builder: Builder, data: bytes) -> None:
    builder.limit.check_source(re.sub(rb"\\[a-z]+-?\d*|[0-9a-fA-F\r\n]{32,}", b"", data).decode("latin-1"))
    reader = _Reader(builder)
    reader.read(_AFTER_AN_ATTACHMENT.sub(rb"\1", _SCRIVENER.sub(b"", data)))
    add_typed(builder, reader.paragraphs)


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self.paragraphs: list[Paragraph] = []
        self._builder = builder
        self._runs: list[Run] = []
        self._groups = [_Group(self._runs)]
        self._fonts = Fonts()
        self._unread = bytearray()
        """A character of two bytes may be typed half as an escape and half as it is."""
        self._anchored: list[Paragraph] = []
        self._size = 0
        self._new_page = False
        self._styles: dict[int, tuple[str, dict[str, int]]] = {}
        self._rows: list[list[list[Paragraph]]] = [[[]]]
        self._marker = ""
        self._number = 0
        self._skip = 0
        self._optional = False

    def read(self, data: bytes) -> None:
        at = 0
        while token := _TOKEN.search(data, at):
            at = token.end()
            if (typed := _bytes_in(token)) is not None:
                self._unread += typed[self._skip :]
                self._skip = max(0, self._skip - len(typed))
                continue
            self._decode()
            if token["word"] == b"bin":
                at += max(0, int(token["number"] or 0))
            elif token["word"]:
                self._control(token["word"].decode(), int(token["number"]) if token["number"] else None)
            elif token["brace"] == b"{":
                self._groups.append(replace(self._groups[-1], opened=""))
            elif token["brace"] and len(self._groups) == 2:
                break
            elif token["brace"]:
                self._close()
            else:
                self._symbol(token["symbol"].decode("latin-1"))
        else:
            self._decode()
            self._builder.lose("The file is cut short, so its end may be missing.")
        self._end_paragraph()
        self._end_table()

    def _decode(self) -> None:
        group = self._groups[-1]
        if self._unread and group.destination == "fonttbl":
            self._fonts.names[group.font or 0] += self._unread.decode("latin-1")
        elif self._unread and (group.runs is not None or group.destination == "stylesheet"):
            self._write(self._fonts.read(bytes(self._unread), group.font))
        self._unread.clear()

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if group.destination == "stylesheet" and text.strip(" ;"):
            self._styles.setdefault(group.paragraph.get("s", 0), (text.strip(" ;"), group.paragraph))
        elif text and group.runs is not None and not group.on & {"v", "deleted"}:
            if "super" in group.on:
                text = raised(text)
            elif "sub" in group.on:
                text = lowered(text)
            if group.runs is self._runs and text.strip():
                self._size = group.size
            group.runs.append(
                Run(text, styled((kind for word, kind in _MARKS.items() if word in group.on), group.link))
            )

    def _symbol(self, symbol: str) -> None:
        if symbol == "*":
            self._optional = True
        elif symbol in "\r\n":
            self._control("par", None)
        else:
            self._write("-" if symbol == "_" else specialchars.get(symbol, ""))

    def _control(self, word: str, number: int | None) -> None:
        group = self._groups[-1]
        optional = self._optional
        self._optional = False
        if (
            word in destinations
            or word in _GATHERED
            or word in _HOLDERS
            or word in ("nonshppict", "NeXTGraphic")
            or optional
        ):
            self._open(word)
        elif word in CHARACTER_SETS:
            self._fonts.encoding = CHARACTER_SETS[word]
        elif word in _SWITCHES:
            group.on = group.on - {word} if number == 0 else group.on | {word}
        elif word == "nosupersub":
            group.on -= {"super", "sub"}
        elif word == "plain":
            group.on = frozenset()
            group.font = None
            group.size = _Group.size
        elif word == "pard":
            group.paragraph = {}
        elif word in _PARAGRAPH_SETTINGS:
            group.paragraph = group.paragraph | {word: number or 0}
        elif word in ("par", "cell", "row", "sect", "page", "nestcell"):
            self._break(word)
        elif word in specialchars:
            self._write(specialchars[word])
        elif number is not None:
            self._setting(word, number)

    def _open(self, word: str) -> None:
        group = self._groups[-1]
        is_seen = (group.runs is not None or group.is_holder) and not group.on & {"v", "deleted"}
        if word in ("pict", "NeXTGraphic") and is_seen:
            self._anchored.append(standing_for(None, Origin(paragraph=self._number + 1)))
        group.runs = [] if word in _GATHERED and is_seen else None
        group.is_holder = is_seen and word in _HOLDERS
        group.destination = group.opened = word

    def _setting(self, word: str, number: int) -> None:
        group = self._groups[-1]
        if word == "u":
            self._write(self._fonts.read_unicode(chr(number % 65536), group.font))
            self._skip = group.fallback
        elif word == "uc":
            group.fallback = max(0, number)
        elif word == "f":
            group.font = number
        elif word == "fs":
            group.size = number
        else:
            self._fonts.declare(word, number, group.font or 0)

    def _break(self, word: str) -> None:
        group = self._groups[-1]
        if group.runs is not self._runs or word == "nestcell":
            self._write("\n" if group.destination in _BOXES else " ")
        elif word == "row":
            self._rows[-1].pop()
            self._rows.append([[]])
        elif word == "cell":
            self._end_paragraph(in_table=True)
            self._rows[-1].append([])
        elif not group.on & {"v", "deleted"}:
            self._end_paragraph(in_table="intbl" in group.paragraph)
            self._new_page |= word in ("sect", "page")

    def _end_paragraph(self, *, in_table: bool = False) -> None:
        own = self._groups[-1].paragraph
        name, inherited = self._styles.get(own.get("s", 0), ("", {}))
        outline = (inherited | own).get("outlinelevel")
        role, level = role_of([name], None if outline is None else (outline + 1) % 10)
        self._number += 1
        paragraph = Paragraph(_joined(self._runs), Origin(paragraph=self._number), role, level, size=self._size)
        paragraph.centred = "qc" in own
        paragraph.starts_page = self._new_page or "pagebb" in own
        if self._marker or own.get("ls"):
            is_a_number = any(map(str.isalnum, self._marker)) and self._marker not in ("o", UNKNOWN_SYMBOL)
            give_number(paragraph, self._marker if is_a_number else BULLET, min(9, max(0, own.get("ilvl", 0)) + 1))
        ended = [paragraph, *self._anchored]
        self._anchored = []
        self._new_page = self._new_page and not self._runs
        self._runs.clear()
        self._marker = ""
        if in_table:
            self._rows[-1][-1] += ended
        else:
            self._end_table()
            self.paragraphs += ended

    def _end_table(self) -> None:
        rows = [row for row in self._rows if any(row)]
        self._rows = [[[]]]
        if rows:
            self.paragraphs += table_of(rows, next(filter(None, rows[0]))[0].origin)

    def _close(self) -> None:
        self._skip = 0
        group = self._groups.pop()
        if group.opened not in _GATHERED or group.runs is None:
            return
        text = plain([Paragraph(_joined(group.runs), Origin())])
        outer = self._groups[-1]
        if group.opened == "fldinst":
            outer.link = found[1] if (found := _HYPERLINK.search(text)) else None
            if (symbol := _SYMBOL_FIELD.search(text)) and outer.runs is not None:
                outer.runs.append(Run(symbols(chr(int(symbol[1])), symbol[2])))
                outer.runs = None  # its result, if it has one, is the same character
        elif group.opened in _MARGINS:
            self._builder.set_beside("header or footer", text)
        elif group.opened in _BOXES:
            lines = "".join(run.text for run in _joined(group.runs)).split("\n")
            self._anchored += [Paragraph([Run(line)], Origin(paragraph=self._number + 1)) for line in lines]
        elif group.opened != "footnote":
            self._marker = text or BULLET
        elif text:
            self._builder.add_footnote(label := str(len(self._builder.footnotes) + 1), text)
            self._runs.append(footnote_mark(label))


def _bytes_in(token: re.Match[bytes]) -> bytes | None:
    """None for a token that is not text."""
    if token["text"]:
        return token["text"].translate(None, b"\r\n")
    if token["hex"]:
        return bytes.fromhex(token["hex"].decode().replace("\\'", ""))
    return token["symbol"] if token["symbol"] in (b"\\", b"{", b"}") else None


def _joined(runs: list[Run]) -> list[Run]:
    """Runs of one style as one, so that the two halves in which RTF writes an emoji meet."""
    groups: list[list[Run]] = []
    for run in runs:
        if groups and run.text and groups[-1][-1].styles == run.styles:
            groups[-1].append(run)
        else:
            groups.append([run])
    halves = ("".join(run.text for run in group).encode("utf-16-le", "surrogatepass") for group in groups)
    return [Run(text.decode("utf-16-le", "replace"), g[0].styles) for text, g in zip(halves, groups, strict=True)]
