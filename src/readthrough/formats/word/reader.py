"""Word's .docx, as it reads with every tracked change accepted and with comments and hidden text out."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.package import Package
from lxml import etree

from ...errors import InputError
from ...text.builder import Builder, Run
from ...text.document import Origin
from ..parts.archive import Archive, Element, local_name, parse_xml
from ..parts.limits import check_words
from ..parts.scripts import lowered, raised
from ..parts.styles import Paragraph, add_paragraphs, footnote_mark, plain, styled, table_of
from .styles import W, WordStyles, value

RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_GONE = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "rt"})
_SCRIPTS: dict[str | None, Callable[[str], str]] = {"superscript": raised, "subscript": lowered}
_SYMBOLS = "Characters inserted from a symbol font, such as Wingdings, are not read, and this file has some."
_HYPERLINK = re.compile(r'HYPERLINK\s+"([^"]+)"')


Shown = tuple[Element, str]
"""An element that shows some of the text, and that text."""


@dataclass
class _Field:
    """Word spreads a field over runs: its instruction first, then what it shows."""

    instruction: str = ""
    showing: bool = False


@dataclass
class WordText:
    """One walk through a Word file."""

    part: Any
    paragraphs: list[Paragraph] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)


def add_word(builder: Builder, archive: Archive) -> None:
    text = read_word(archive)
    add_paragraphs(builder, text.paragraphs)
    for number, note in enumerate(text.footnotes, 1):
        builder.add_footnote(str(number), note)
    builder.warnings += text.warnings
    _set_beside(builder, text.part)


def _set_beside(builder: Builder, part: Any) -> None:
    def words(element: Element) -> str:
        return " ".join("".join(t.text or "" for t in paragraph.iter(W + "t")) for paragraph in element.iter(W + "p"))

    for element in part.element.body.iter(W + "txbxContent", "{*}docPr"):
        # Word writes each drawing twice, the second time for its older versions.
        if next(element.iterancestors("{*}Fallback", W + "del"), None) is not None:
            continue
        if element.tag == W + "txbxContent":
            builder.set_beside("text box", words(element))
        else:
            builder.set_beside("caption", element.get("descr"))
    for relation in part.rels.values():
        if relation.reltype in (RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER) and not relation.is_external:
            builder.set_beside("header or footer", words(relation.target_part.element))
        elif relation.reltype == RELATIONSHIP_TYPE.IMAGE and not relation.is_external:
            builder.set_beside("picture", f"picture {zlib.crc32(relation.target_part.blob):08x}")


def read_word(archive: Archive) -> WordText:
    try:
        part: Any = Package.open(io.BytesIO(archive.data)).main_document_part
        body = part.element.body
        walker = _Walker(part)
    except (
        KeyError,
        AttributeError,
        ValueError,
        OpcError,
        etree.XMLSyntaxError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        rels = archive.read("_rels/.rels") + archive.read("[Content_Types].xml")
        if re.search(rb"purl\.oclc\.org/ooxml|macroEnabled|template\.main", rels):
            raise InputError(
                f"{archive.name} is a template, or is in Strict or macro format. Save it as .docx."
            ) from error
        raise archive.damaged() from error
    if body is None:
        raise archive.damaged()
    check_words(" ".join(text.text or "" for text in body.iter(W + "t")))
    walker.text.paragraphs = walker.blocks(body)
    for name, what in (("txbxContent", "Text boxes"), ("altChunk", "Documents embedded in it")):
        if next(body.iter(W + name), None) is not None:
            walker.text.warnings.append(f"{what} are not read, and this file has some.")
    return walker.text


def related_xml(part: Any, kind: str) -> Element | None:
    found = (rel.target_part for rel in part.rels.values() if rel.reltype == kind and not rel.is_external)
    return next((parse_xml(target.blob) for target in found), None)


class _Walker:
    def __init__(self, part: Any) -> None:
        self.text = WordText(part)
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

    def blocks(self, container: Element) -> list[Paragraph]:
        found: list[Paragraph] = []
        joined: Paragraph | None = None
        for element in _inside(container, "p", "tbl"):
            if local_name(element) == "tbl":
                found += [*filter(None, [joined]), *self._table(element)]
                joined = None
                continue
            self._number += 1
            properties = element.find(W + "pPr")
            paragraph = joined or Paragraph([], Origin(paragraph=self._number))
            shown_before = len(self.text.shown)
            paragraph.runs += self._runs(element, value(properties, "pStyle"), None, self.text.shown)
            # Accepting the deletion of a paragraph's mark joins it to the next.
            if value(properties, "rPr", "del") is not None or value(properties, "rPr", "moveFrom") is not None:
                joined = paragraph
                continue
            paragraph.role, paragraph.level, paragraph.marker = self._styles.role(properties)
            if paragraph.role == "contents":
                del self.text.shown[shown_before:]
            else:
                found.append(paragraph)
            joined = None
        return found + ([joined] if joined else [])

    def _table(self, table: Element) -> list[Paragraph]:
        first = self._number + 1
        rows = [
            [self.blocks(cell) for cell in _inside(row, "tc") if value(cell, "tcPr", "cellDel") is None]
            for row in _inside(table, "tr")
            if value(row, "trPr", "del") is None
        ]
        return table_of(rows, Origin(paragraph=first))

    def _runs(self, parent: Element, style: str | None, link: str | None, shown: list[Shown]) -> Iterator[Run]:
        for child in parent:
            name = local_name(child)
            if name == "r":
                yield from self._run(child, style, link, shown)
            elif name not in _GONE:
                yield from self._runs(child, style, self._link(child) or link, shown)

    def _link(self, element: Element) -> str | None:
        if relation := self.text.part.rels.get(element.get(RELATION)):
            return str(relation.target_ref)
        found = _HYPERLINK.search(element.get(W + "instr", ""))
        return found[1] if found else None

    def _run(self, run: Element, style: str | None, link: str | None, shown: list[Shown]) -> Iterator[Run]:
        look = self._styles.look(style, run.find(W + "rPr"))
        for child in run:
            name = local_name(child)
            if name in ("fldChar", "instrText"):
                self._follow_field(child)
            elif look.hidden or not all(open_field.showing for open_field in self._fields):
                continue
            elif name == "t" or name in _CHARACTERS:
                text = _CHARACTERS.get(name) or (child.text or "").replace("\n", " ")
                linked = (_HYPERLINK.search(open_field.instruction) for open_field in self._fields)
                shown.append((child, text))
                text = _SCRIPTS.get(value(run, "rPr", "vertAlign"), str)(text)
                yield Run(text, styled(look.marks, link or next((found[1] for found in linked if found), None)))
            elif name == "sym" and _SYMBOLS not in self.text.warnings:
                self.text.warnings.append(_SYMBOLS)
            elif name == "ruby":
                yield from self._runs(child, style, link, shown)
            elif (note := self._notes.pop((name.removesuffix("Reference"), child.get(W + "id")), None)) is not None:
                runs = (self._runs(paragraph, None, None, []) for paragraph in note.iter(W + "p"))
                self.text.footnotes.append(plain(Paragraph(list(part), Origin()) for part in runs))
                yield footnote_mark(str(len(self.text.footnotes)))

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
    for child in parent:
        name = local_name(child)
        if name in names:
            yield child
        elif name not in _GONE and value(child, "sdtPr", "docPartObj", "docPartGallery") != "Table of Contents":
            yield from _inside(child, *names)
