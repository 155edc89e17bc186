"""A plain Word file of any Document."""

from itertools import pairwise
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.parser import OxmlElement
from docx.shared import Inches, Pt

from ...text.document import Block, Document, Mark
from .names import RELATION
from .reader import WordText
from .shown import Shown

_MONOSPACE = "Courier New"
_STYLES = {"quote": "Quote", "caption": "Caption", "code": "Source Code"}


def word_copy(document: Document) -> WordText:
    file = docx.Document()
    file.core_properties.author = file.core_properties.comments = ""
    file.core_properties.title = (document.title or "")[:255]
    file.styles.add_style(_STYLES["code"], WD_STYLE_TYPE.PARAGRAPH).font.name = _MONOSPACE
    if document.title and document.title != document.blocks[0].text:
        file.add_heading(document.title, 0)
    shown: list[Shown] = []
    for block, marks in document.marked_blocks():
        if block.kind == "table":
            rows = [row.split("\t") for row in block.text.split("\n")]
            table = file.add_table(len(rows), max(map(len, rows)), "Table Grid")
            for cells, row in zip(rows, table.rows, strict=True):
                for text, cell in zip(cells, row.cells, strict=False):
                    shown += _shown(cell.paragraphs[0].add_run(text))
            file.add_paragraph()
        else:
            shown += _write(_paragraph(file, block), block, marks)
    for reference in document.references:
        file.add_paragraph(reference)
    for footnote in document.footnotes:
        file.add_paragraph().add_run(f"[{footnote.label}] {footnote.text}").font.size = Pt(9)
    return WordText(file.part, shown)


def _paragraph(file: Any, block: Block) -> Any:
    if block.kind == "heading":
        return file.add_heading(level=block.level)
    bulleted = block.kind == "list_item" and block.marker == "•"
    paragraph = file.add_paragraph(style="List Bullet" if bulleted else _STYLES.get(block.kind))
    if block.kind == "list_item":
        paragraph.paragraph_format.left_indent = Inches(0.3 * block.level)
        paragraph.add_run("" if bulleted or not block.marker else f"{block.marker} ")
    elif block.kind == "scene_break":
        paragraph.alignment = 1
    return paragraph


def _write(paragraph: Any, block: Block, marks: list[Mark]) -> list[Shown]:
    shown: list[Shown] = []
    edges = sorted({block.start, block.end, *(edge for mark in marks for edge in (mark.start, mark.end))})
    for start, end in pairwise(edges):
        run = paragraph.add_run(block.cut(start, end).text)
        on = {mark.kind: mark for mark in marks if mark.start <= start and end <= mark.end}
        run.italic, run.bold, run.font.strike = (kind in on or None for kind in ("emphasis", "strong", "strike"))
        if "code" in on:
            run.font.name = _MONOSPACE
        if "link" in on and on["link"].is_safe_link:
            run.underline = True
            relation = paragraph.part.relate_to(on["link"].target, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            run.element.addnext(link := OxmlElement("w:hyperlink", {RELATION: relation}))
            link.append(run.element)
        shown += _shown(run)
        for mark in marks:
            if mark.kind == "footnote" and mark.end == end:
                paragraph.add_run(mark.target).font.superscript = True
    return shown


def _shown(run: Any) -> list[Shown]:
    return [(child, str(child)) for child in run.element.xpath("w:t | w:br | w:tab")]
