"""Rich Text Format.

striprtf supplies the tables of control words. Its own reader is not used: it shows hidden and deleted text,
and drops headings and emphasis.
"""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from striprtf.striprtf import charset_map, destinations, specialchars

from ..text.builder import Builder, Run
from ..text.document import MarkKind, Origin
from .parts.limits import check_words
from .parts.scripts import lowered, raised
from .parts.styles import Paragraph, add_paragraphs, footnote_mark, plain, role_of, styled, table_of

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<hex>(?:\\'[0-9a-fA-F]{2}[\r\n]*)+)"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}]+)",
    re.DOTALL,
)
# Scrivener keeps its inline annotations and style marks in the text itself.
_SCRIVENER = re.compile(rb"\\\{\\\\Scrv_annot.*?\\\\end_Scrv_annot\\\}|<!?\$Scr[\w:]*>", re.DOTALL)
_MARKS: dict[str, MarkKind] = {"i": "emphasis", "b": "strong", "strike": "strike"}
_SWITCHES = frozenset({*_MARKS, "v", "deleted", "super", "sub"})
_GATHERED = frozenset({"footnote", "fldinst", "listtext", "pntext"})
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
    font: int = 0
    fallback: int = 1
    """How many characters stand in for each Unicode one."""
    paragraph: dict[str, int] = field(default_factory=dict)


def add_rtf(builder: Builder, data: bytes) -> None:
    check_words(re.sub(rb"\\[a-z]+-?\d*|[0-9a-fA-F\r\n]{32,}", b"", data).decode("latin-1"))
    reader = _Reader(builder)
    reader.read(_SCRIVENER.sub(b"", data))
    add_paragraphs(builder, reader.paragraphs)
    if re.search(rb"\\(?:shptxt|dptxbxtext)\b", data):
        builder.warnings.append("Text boxes are not read, and this file has some.")


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self.paragraphs: list[Paragraph] = []
        self._builder = builder
        self._runs: list[Run] = []
        self._groups = [_Group(self._runs)]
        self._encoding = "cp1252"
        self._fonts: dict[int, str] = {}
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
            elif token["symbol"]:
                self._symbol(token["symbol"].decode("latin-1"))
            else:
                typed = token["text"] and token["text"].translate(None, b"\r\n")
                self._bytes(bytes.fromhex(token["hex"].decode().replace("\\'", "")) if typed is None else typed)
        else:
            self._builder.lose("The file is cut short, so its end may be missing.")
        self._end_paragraph()
        self._end_table()

    def _bytes(self, data: bytes) -> None:
        data, self._skip = data[self._skip :], max(0, self._skip - len(data))
        self._write(data.decode(self._fonts.get(self._groups[-1].font, self._encoding), "replace"))

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if group.destination == "stylesheet" and text.strip(" ;"):
            self._styles.setdefault(group.paragraph.get("s", 0), (text.strip(" ;"), group.paragraph))
        elif text and group.runs is not None and not group.on & {"v", "deleted"}:
            text = raised(text) if "super" in group.on else lowered(text) if "sub" in group.on else text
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
        group, optional, self._optional = self._groups[-1], self._optional, False
        if word in destinations or word in _GATHERED or optional:
            group.runs = [] if word in _GATHERED and group.runs is not None else None
            group.destination = group.opened = word
        elif word in _SWITCHES:
            group.on = group.on - {word} if number == 0 else group.on | {word}
        elif word == "nosupersub":
            group.on -= {"super", "sub"}
        elif word == "plain":
            group.on = frozenset()
        elif word == "pard":
            group.paragraph = {}
        elif word in ("s", "outlinelevel", "ilvl", "ls", "intbl"):
            group.paragraph = group.paragraph | {word: number or 0}
        elif word in ("par", "cell", "row", "sect", "page", "nestcell"):
            self._break(word)
        elif word in specialchars:
            self._write(specialchars[word])
        elif number is not None:
            self._encoding_control(word, number)

    def _encoding_control(self, word: str, number: int) -> None:
        group = self._groups[-1]
        if word == "u":
            self._write(chr(number % 65536))
            self._skip = group.fallback
        elif word == "uc":
            group.fallback = max(0, number)
        elif word == "f":
            group.font = number
        elif word == "ansicpg" or (word == "fcharset" and number in charset_map and number):
            with suppress(LookupError):
                if word == "ansicpg":
                    self._encoding = codecs.lookup(f"cp{number}").name
                else:
                    self._fonts[group.font] = codecs.lookup(charset_map[number]).name

    def _break(self, word: str) -> None:
        group = self._groups[-1]
        if group.runs is not self._runs or word == "nestcell":
            self._write(" ")
        elif word == "row":
            self._rows[-1].pop()
            self._rows.append([[]])
        elif word == "cell":
            self._end_paragraph(in_table=True)
            self._rows[-1].append([])
        elif not group.on & {"v", "deleted"}:
            self._end_paragraph(in_table="intbl" in group.paragraph)

    def _end_paragraph(self, *, in_table: bool = False) -> None:
        own = self._groups[-1].paragraph
        name, inherited = self._styles.get(own.get("s", 0), ("", {}))
        outline = (inherited | own).get("outlinelevel")
        role, level = role_of([name], None if outline is None else (outline + 1) % 10)
        if role in ("paragraph", "list_item") and (self._marker or own.get("ls")):
            role, level = "list_item", own.get("ilvl", 0) + 1
        self._number += 1
        marker = self._marker if self._marker[:1].isalnum() and role == "list_item" else ""
        paragraph = Paragraph(_joined(self._runs), Origin(paragraph=self._number), role, level, marker)
        self._runs.clear()
        self._marker = ""
        if in_table:
            self._rows[-1][-1].append(paragraph)
        else:
            self._end_table()
            self.paragraphs.append(paragraph)

    def _end_table(self) -> None:
        rows, self._rows = [row for row in self._rows if any(row)], [[[]]]
        if rows:
            self.paragraphs += table_of(rows, next(filter(None, rows[0]))[0].origin)

    def _close(self) -> None:
        self._skip = 0
        group = self._groups.pop()
        if group.opened not in _GATHERED or group.runs is None:
            return
        text, outer = plain([Paragraph(_joined(group.runs), Origin())]), self._groups[-1]
        if group.opened == "fldinst":
            outer.link = found[1] if (found := _HYPERLINK.search(text)) else None
        elif group.opened != "footnote":
            self._marker = text or "•"
        elif text:
            self._builder.add_footnote(label := str(len(self._builder.footnotes) + 1), text)
            self._runs.append(footnote_mark(label))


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
