"""Word's .docx, as it reads with every tracked change accepted and with comments and hidden text out."""

import zlib
from dataclasses import dataclass
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE

from ...text.bibliography import bibliography_in
from ...text.builder import Builder
from ..parts.archive import Archive, Element
from ..parts.styles import add_typed
from .names import W
from .package import main_part
from .shown import Shown
from .walker import Walker


@dataclass(frozen=True)
class WordText:
    part: Any
    shown: list[Shown]
    """All that its Document holds, in order."""


def add_word(builder: Builder, archive: Archive) -> None:
    part = main_part(archive)
    walker = _walk(builder, part)
    for number, note in enumerate(walker.footnotes, 1):
        builder.add_footnote(str(number), note)
    if next(part.element.body.iter(W + "altChunk"), None) is not None:
        builder.lose("A document that is embedded in this one is not read. Open the file in Word, and save it again.")
    for relation in part.rels.values():
        if relation.is_external:
            continue
        if relation.reltype in (RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER):
            builder.set_beside("header or footer", _words(getattr(relation.target_part, "element", None)))
        elif relation.reltype == RELATIONSHIP_TYPE.IMAGE:
            builder.set_beside("picture", f"picture {zlib.crc32(relation.target_part.blob):08x}")


def read_word(archive: Archive) -> WordText:
    builder = Builder()
    part = main_part(archive)
    shown = _walk(builder, part).shown
    starts = [*(piece.origin.paragraph or 0 for piece in builder.pieces), max(shown, default=0) + 1]
    apart = {number for at in bibliography_in(builder.pieces) for number in range(starts[at], starts[at + 1])}
    return WordText(part, [one for number, own in shown.items() if number not in apart for one in own])


def _walk(builder: Builder, part: Any) -> Walker:
    builder.limit.check_source(" ".join(text.text or "" for text in part.element.body.iter(W + "t")))
    walker = Walker(part)
    add_typed(builder, walker.blocks(part.element.body))
    return walker


def _words(margin: Element | None) -> str:
    paragraphs = () if margin is None else margin.iter(W + "p")
    return " ".join("".join(text.text or "" for text in paragraph.iter(W + "t")) for paragraph in paragraphs)
