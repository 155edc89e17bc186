"""A Word file's styles and list numbering."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from ...text.document import MarkKind
from ..parts.archive import Element
from ..parts.styles import Numbering, Role, role_of

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS: dict[str, MarkKind] = {"i": "emphasis", "b": "strong", "strike": "strike", "dstrike": "strike"}
_SWITCHES = {W + name: name for name in (*_MARKS, "vanish")}


def value(element: Element | None, *path: str) -> str | None:
    found = None if element is None else element.find("/".join(W + name for name in path))
    return None if found is None else found.get(W + "val", "")


def _number(text: str | None, otherwise: int) -> int:
    return int(text) if text and text.isdecimal() else otherwise


def _switches(properties: Element | None) -> dict[str, bool]:
    return {
        _SWITCHES[str(child.tag)]: child.get(W + "val") not in ("0", "false", "off")
        for child in (() if properties is None else properties)
        if child.tag in _SWITCHES
    }


@dataclass(frozen=True)
class Look:
    hidden: bool
    marks: tuple[MarkKind, ...]


class WordStyles:
    def __init__(self, styles: Element | None, numbering: Element | None) -> None:
        self._styles = {style.get(W + "styleId"): style for style in _children(styles, "style")}
        shapes = {shape.get(W + "abstractNumId"): shape for shape in _children(numbering, "abstractNum")}
        self._levels = {
            (used.get(W + "numId"), level.get(W + "ilvl")): level
            for used in _children(numbering, "num")
            for level in _children(shapes.get(value(used, "abstractNumId")), "lvl")
        }
        self._lists: dict[str, Numbering] = defaultdict(Numbering)
        self._lineage = cache(self._find_lineage)
        self._inherited = cache(self._find_inherited)
        self._setting = cache(self._find_setting)

    def _find_lineage(self, style_id: str | None) -> list[Element]:
        lineage: list[Element] = []
        while (style := self._styles.get(style_id)) is not None and style not in lineage:
            lineage.append(style)
            style_id = value(style, "basedOn")
        return lineage

    def _find_inherited(self, style_id: str | None) -> dict[str, bool]:
        return {k: on for style in self._lineage(style_id)[::-1] for k, on in _switches(style.find(W + "rPr")).items()}

    def _find_setting(self, style_id: str | None, path: Sequence[str]) -> str | None:
        return next(filter(None, (value(style, "pPr", *path) for style in self._lineage(style_id))), None)

    def look(self, paragraph_style: str | None, properties: Element | None) -> Look:
        """A paragraph style's italics are its look, not a stress on its words; but it can hide them."""
        switches = {"vanish": self._inherited(paragraph_style).get("vanish", False)}
        if properties is not None:
            switches |= self._inherited(value(properties, "rStyle")) | _switches(properties)
        return Look(switches["vanish"], tuple({kind: None for name, kind in _MARKS.items() if switches.get(name)}))

    def role(self, properties: Element | None) -> tuple[Role, int, str]:
        """A paragraph's role, level and list marker. Call it in document order, once for each."""
        style_id = value(properties, "pStyle")

        def setting(*path: str) -> str | None:
            return value(properties, *path) or self._setting(style_id, path)

        names = [value(style, "name") or "" for style in self._lineage(style_id)] or [style_id or ""]
        outline = setting("outlineLvl")
        # Word counts outline levels from 0, and 9 is body text.
        role, level = role_of(names, (_number(outline, 9) + 1) % 10 if outline else None)
        list_id = setting("numPr", "numId")
        if role not in ("paragraph", "list_item") or list_id in (None, "0"):
            return role, level, ""
        depth = _number(setting("numPr", "ilvl"), 0)
        shape = self._levels.get((list_id, str(depth)))
        if value(shape, "numFmt") in (None, "bullet", "none"):
            return "list_item", depth + 1, "•"
        return "list_item", depth + 1, self._lists[str(list_id)].next_marker(depth, _number(value(shape, "start"), 1))


def _children(parent: Element | None, name: str) -> Iterator[Element]:
    return iter(()) if parent is None else parent.iterchildren(W + name)
