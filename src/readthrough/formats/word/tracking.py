"""The marks with which Word tracks a change."""

from collections.abc import Iterator
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count

from docx.oxml.parser import OxmlElement

from ...text.comment import PRODUCT
from ..parts.archive import Element, local_name
from .names import W
from .runs import XML_SPACE, unused_id

_NOT_OF_THE_LOOK = ("rPr", "sectPr", "pPrChange")


class Marks:
    def __init__(self, body: Element) -> None:
        self.ids: Iterator[int] = count(unused_id(body))
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def new(self, kind: str) -> Element:
        return OxmlElement(f"w:{kind}", {W + "id": str(next(self.ids)), W + "author": PRODUCT, W + "date": self._date})

    def delete(self, run: Element) -> Element:
        run.addprevious(deletion := self.new("del"))
        deletion.append(run)
        for text in run.iter(W + "t"):
            text.tag = W + "delText"
            text.set(XML_SPACE, "preserve")
        return deletion

    def on_the_end_of(self, paragraph: Element, kind: str) -> None:
        """Track its own mark, as inserted or deleted."""
        properties = properties_of(paragraph)
        if (mark := properties.find(W + "rPr")) is None:
            later = [child for child in properties if child.tag in (W + "sectPr", W + "pPrChange")]
            properties.insert(len(properties) - len(later), mark := OxmlElement("w:rPr"))
        mark.insert(len(mark.findall(W + "ins")), self.new(kind))


def properties_of(paragraph: Element) -> Element:
    if (properties := paragraph.find(W + "pPr")) is None:
        paragraph.insert(0, properties := OxmlElement("w:pPr"))
    return properties


def look_of(paragraph: Element) -> Element:
    """A copy of its properties, for a new paragraph."""
    look = OxmlElement("w:pPr")
    own = paragraph.find(W + "pPr")
    look.extend(deepcopy(one) for one in (() if own is None else own) if local_name(one) not in _NOT_OF_THE_LOOK)
    return look
