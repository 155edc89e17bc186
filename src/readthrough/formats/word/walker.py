"""Walk a Word file's body as it reads with every tracked change accepted, and with hidden text out."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE

from ...text.builder import PICTURE
from ...text.document import Origin
from ...text.picture import Drawing
from ...text.pieces import Run
from ..parts.archive import Element, local_name
from ..parts.paragraphs import Paragraph, footnote_mark, plain, standing_for, styled, table_of
from ..parts.pictures import picture_in
from ..parts.scripts import lowered, raised
from ..parts.symbols import is_symbol_font, symbols
from .formulas import from_equation
from .names import RELATION, W, child, value
from .package import related_xml
from .shown import Shown, stand_in
from .styles import Look, WordStyles

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_GONE = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "rt"})
_DRAWN = ("drawing", "pict", "object")
_PICTURES = ("{*}blip", "{*}imagedata", "{*}chart", "{*}relIds", "{*}OLEObject")
_SCRIPTS: dict[str, Callable[[str], str]] = {"superscript": raised, "subscript": lowered}
_HYPERLINK = re.compile(r'HYPERLINK\s+"([^"]+)"')


@dataclass
class _Field:
    """Word spreads a field over runs: its instruction first, then what it shows."""

    instruction: str = ""
    showing: bool = False


@dataclass
class _Open:
    """A paragraph that is being read."""

    paragraph: Paragraph
    style: str | None = None
    shown: list[Shown] = field(default_factory=list)
    anchored: list[Paragraph] = field(default_factory=list)
    """Its boxes and pictures. They follow it, so that no sentence is cut."""

    def add_unheld(self, words: str, look: Look | None = None) -> None:
        self.paragraph.runs.append(Run(words, styled(look.marks if look else ())))
        self.shown.append(stand_in(words))


class Walker:
    def __init__(self, part: Any) -> None:
        self.footnotes: list[str] = []
        self.shown: dict[int, list[Shown]] = {}
        """By the number of each paragraph."""
        self._relations = part.rels
        self._styles = WordStyles(
            related_xml(part, RELATIONSHIP_TYPE.STYLES), related_xml(part, RELATIONSHIP_TYPE.NUMBERING)
        )
        self._notes = {
            (local_name(note), note.get(W + "id")): note
            for kind in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
            if (notes := related_xml(part, kind)) is not None
            for note in notes
        }
        self._number = 0
        self._fields: list[_Field] = []
        self._is_aside = False
        self._new_page = False

    def blocks(self, container: Element) -> list[Paragraph]:
        found: list[Paragraph] = []
        joined: _Open | None = None
        for element in _inside(container, "p", "tbl", "altChunk"):
            name = local_name(element)
            if name != "p" and joined:
                found += self._close(joined, None)
                joined = None
            if name == "tbl":
                found += self._table(element)
                continue
            if not self._is_aside:
                self._number += 1
            current = joined or _Open(Paragraph([], Origin(paragraph=self._number)))
            properties = child(element, "pPr")
            current.style = value(properties, "pStyle")
            if name == "altChunk":
                current.anchored.append(standing_for(None, current.paragraph.origin, "Embedded document"))
            self._read(element, current, None)
            joined = current if _runs_on(properties) else None
            if not joined:
                found += self._close(current, properties)
        return found + (self._close(joined, None) if joined else [])

    def _close(self, current: _Open, properties: Element | None) -> list[Paragraph]:
        paragraph = current.paragraph
        if number := self._styles.shape(paragraph, properties):
            current.shown.insert(0, stand_in(number))
        self._new_page |= child(properties, "sectPr") is not None
        if paragraph.role == "contents":
            return []
        if current.anchored:
            current.shown.append(stand_in(plain(current.anchored)))
        if not self._is_aside:
            self.shown[paragraph.origin.paragraph or 0] = current.shown
        return [paragraph, *current.anchored]

    def _aside(self, container: Element) -> list[Paragraph]:
        """The paragraphs of a box or a note, which take the place of the one that holds it."""
        around = self._is_aside, self._fields, self._new_page
        self._is_aside = True
        self._fields = []
        paragraphs = self.blocks(container)
        self._is_aside, self._fields, self._new_page = around
        return paragraphs

    def _table(self, table: Element) -> list[Paragraph]:
        first = self._number if self._is_aside else self._number + 1
        rows = [
            [self.blocks(cell) for cell in _inside(row, "tc") if value(cell, "tcPr", "cellDel") is None]
            for row in _inside(table, "tr")
            if value(row, "trPr", "del") is None
        ]
        return table_of(rows, Origin(paragraph=first))

    def _read(self, parent: Element, current: _Open, link: str | None) -> None:
        for element in parent:
            name = local_name(element)
            if name == "r":
                self._run(element, current, self._styles.look(current.style, child(element, "rPr")), link)
            elif name == "oMath":
                current.add_unheld(from_equation(element))
            elif name == "oMathPara":
                current.anchored.append(Paragraph([Run(from_equation(element))], current.paragraph.origin, "formula"))
            elif name not in _GONE:
                self._read(element, current, self._link(element) or link)

    def _link(self, element: Element) -> str | None:
        if relation := self._relations.get(element.get(RELATION)):
            return str(relation.target_ref)
        found = _HYPERLINK.search(element.get(W + "instr", ""))
        return found[1] if found else None

    def _run(self, run: Element, current: _Open, look: Look, link: str | None) -> None:
        for element in run:
            name = local_name(element)
            if name in ("fldChar", "instrText"):
                self._follow_field(element)
            elif name == "rPr" or look.hidden or not all(open_field.showing for open_field in self._fields):
                continue
            elif name == "t" and is_symbol_font(look.font):
                current.add_unheld(symbols(element.text or "", look.font), look)
            elif name == "t" or name in _CHARACTERS:
                self._text(
                    element, _CHARACTERS.get(name) or (element.text or "").replace("\n", " "), current, look, link
                )
            elif name == "sym":
                current.add_unheld(_symbol(element), look)
            elif name == "ruby":
                self._read(element, current, link)
            elif name in _DRAWN:
                current.anchored += self._drawn(element, current.paragraph.origin)
            elif name == "AlternateContent":
                self._run(_alternative(element), current, look, link)
            elif (note := self._notes.pop((name.removesuffix("Reference"), element.get(W + "id")), None)) is not None:
                self.footnotes.append(plain(self._aside(note)))
                current.paragraph.runs.append(footnote_mark(str(len(self.footnotes))))

    def _text(self, element: Element, text: str, current: _Open, look: Look, link: str | None) -> None:
        paragraph = current.paragraph
        if text == "\n":
            self._new_page |= element.get(W + "type") == "page"
        elif text.strip():
            paragraph.size = look.size
            paragraph.starts_page |= self._new_page
            self._new_page = False
        for open_field in self._fields:
            if not link and (found := _HYPERLINK.search(open_field.instruction)):
                link = found[1]
        current.shown.append((element, text))
        paragraph.runs.append(Run(_SCRIPTS.get(look.position, str)(text), styled(look.marks, link)))

    def _drawn(self, drawing: Element, origin: Origin) -> list[Paragraph]:
        """The words of its boxes, or else what stands for its picture. A bare line or shape is only ornament."""
        boxes = list(_inside(drawing, "txbxContent"))
        paragraphs = [paragraph for box in boxes for paragraph in self._aside(box)]
        paragraphs += [Paragraph([Run(art.get("string", ""))], origin) for art in drawing.iter("{*}textpath")]
        pictures = [part for part in drawing.iter(*_PICTURES) if set(boxes).isdisjoint(part.iterancestors())]
        if not pictures:
            return paragraphs
        descriptions = (part.get("descr") or part.get("alt") for part in drawing.iter("{*}docPr", "{*}shape"))
        what = "Embedded" if local_name(drawing) == "object" else PICTURE
        description = next(filter(None, descriptions), None)
        return [standing_for(description, origin, what, self._picture(drawing, pictures)), *paragraphs]

    def _picture(self, drawing: Element, pictures: list[Element]) -> Drawing | None:
        """Only a single image with nothing drawn over it, since a shape may be there to hide a part."""
        relation = self._relations.get(pictures[0].get(RELATION.removesuffix("id") + "embed"))
        has_shapes = next(drawing.iter("{*}wsp"), None) is not None
        if len(pictures) > 1 or has_shapes or relation is None or relation.is_external:
            return None
        crop = next(drawing.iter("{*}srcRect"), None)
        sides = ["0" if crop is None else crop.get(side, "0") for side in "ltrb"]
        if not all(re.fullmatch(r"-?\d{1,6}", side) for side in sides):
            return None
        return partial(picture_in, relation.target_part.blob, [max(0, int(side)) / 100_000 for side in sides])

    def _follow_field(self, part: Element) -> None:
        kind = part.get(W + "fldCharType")
        if kind == "begin":
            self._fields.append(_Field())
        elif not self._fields:
            return
        elif kind == "end":
            self._fields.pop()
        elif kind == "separate":
            self._fields[-1].showing = True
        else:
            self._fields[-1].instruction += part.text or ""


def _inside(parent: Element, *names: str) -> Iterator[Element]:
    """The children with these names, through any content controls or tracked insertions around them."""
    for element in parent:
        name = local_name(element)
        if name in names:
            yield element
        elif name not in _GONE and value(element, "sdtPr", "docPartObj", "docPartGallery") != "Table of Contents":
            yield from _inside(element, *names)


def _runs_on(properties: Element | None) -> bool:
    """Accepting the deletion of a paragraph's mark joins it to the next. A drop cap is a paragraph of its own."""
    if properties is None:
        return False
    if (frame := child(properties, "framePr")) is not None and frame.get(W + "dropCap") in ("drop", "margin"):
        return True
    mark = child(properties, "rPr")
    return child(mark, "del") is not None or child(mark, "moveFrom") is not None


def _alternative(choices: Element) -> Element:
    """Word writes a drawing or an emoji twice, the second time for its older versions. That emoji is plain text."""
    fallback = choices.find("{*}Fallback")
    if fallback is not None and choices.find("{*}Choice/{*}drawing") is None:
        return fallback
    return next(iter(choices), choices)


def _symbol(element: Element) -> str:
    code = element.get(W + "char", "")
    font = element.get(W + "font", "")
    character = chr(int(code, 16)) if re.fullmatch(r"[0-9a-fA-F]{1,4}", code) else "\uf0ff"
    if is_symbol_font(font):
        return symbols(character, font)
    return chr(ord(character) - 0xF000) if "\uf020" <= character <= "\uf0ff" else character
