"""What a Word file's styles make of a paragraph or a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ...text.document import MarkKind
from ..parts.archive import Element
from ..parts.numbering import whole_number
from ..parts.paragraphs import Paragraph
from ..parts.styles import give_number, role_of
from .names import W, child, children, is_on, value
from .numbering import WordLists

_MARKS: dict[str, MarkKind] = {"i": "emphasis", "b": "strong", "strike": "strike", "dstrike": "strike"}
_SETTINGS = {W + name: name for name in (*_MARKS, "vanish", "sz", "vertAlign", "rFonts", "rStyle")}
_USUAL_HALF_POINTS = 20


def _settings(properties: Element | None) -> dict[str, str]:
    found = {}
    for setting in () if properties is None else properties:
        if name := _SETTINGS.get(str(setting.tag)):
            found[name] = setting.get(W + ("ascii" if name == "rFonts" else "val"), "")
    return found


@dataclass(frozen=True)
class Look:
    hidden: bool
    marks: tuple[MarkKind, ...]
    size: int
    position: str
    font: str


class WordStyles:
    def __init__(self, styles: Element | None, numbering: Element | None) -> None:
        self._styles = {style.get(W + "styleId"): style for style in children(styles, "style")}
        self._usual_size = whole_number(value(styles, "docDefaults", "rPrDefault", "rPr", "sz"), _USUAL_HALF_POINTS)
        defaults = (name for name, style in self._styles.items() if is_on(style.get(W + "default")))
        self._normal = next((name for name in defaults if self._styles[name].get(W + "type") == "paragraph"), None)
        self._lineage = cache(self._find_lineage)
        self._names = cache(self._find_names)
        self._inherited = cache(self._find_inherited)
        self._setting = cache(self._find_setting)
        self._look = cache(self._find_look)
        self._role = cache(role_of)
        self._lists = WordLists(numbering, lambda style_id: self._setting(style_id, ("numPr", "numId")))

    def _find_lineage(self, style_id: str | None) -> list[Element]:
        lineage: list[Element] = []
        while (style := self._styles.get(style_id)) is not None and style not in lineage:
            lineage.append(style)
            style_id = value(style, "basedOn")
        return lineage

    def _find_names(self, style_id: str | None) -> tuple[str, ...]:
        """A Word in another language may keep the English name only as the id."""
        pairs = [(value(style, "name"), style.get(W + "styleId")) for style in self._lineage(style_id)]
        return tuple(name for pair in pairs for name in pair if name) or (style_id or "",)

    def _find_inherited(self, style_id: str | None) -> dict[str, str]:
        inherited: dict[str, str] = {}
        for style in reversed(self._lineage(style_id)):
            inherited |= _settings(child(style, "rPr"))
        return inherited

    def _find_setting(self, style_id: str | None, path: Sequence[str]) -> str | None:
        settings = (value(style, "pPr", *path) for style in self._lineage(style_id))
        return next((setting for setting in settings if setting is not None), None)

    def look(self, paragraph_style: str | None, properties: Element | None) -> Look:
        return self._look(paragraph_style, tuple(_settings(properties).items()))

    def _find_look(self, paragraph_style: str | None, own: tuple[tuple[str, str], ...]) -> Look:
        """A paragraph style's italics are its look, not a stress on its words; but it can hide them."""
        stress = self._inherited(dict(own).get("rStyle")) | dict(own)
        whole = self._inherited(paragraph_style or self._normal) | stress
        return Look(
            hidden=is_on(whole.get("vanish")),
            marks=tuple({kind: None for name, kind in _MARKS.items() if is_on(stress.get(name))}),
            size=whole_number(whole.get("sz"), self._usual_size),
            position=whole.get("vertAlign", ""),
            font=whole.get("rFonts", ""),
        )

    def shape(self, paragraph: Paragraph, properties: Element | None) -> str:
        """Give a paragraph its role and number, in document order. Gives any words that this puts before its own."""
        style_id = value(properties, "pStyle")

        def setting(*path: str) -> str | None:
            own = value(properties, *path)
            return self._setting(style_id, path) if own is None else own

        # Word counts outline levels from 0, and 9 is body text.
        outline = setting("outlineLvl")
        rank = (whole_number(outline, 9) + 1) % 10 if outline else None
        paragraph.role, paragraph.level = self._role(self._names(style_id), rank)
        paragraph.centred = setting("jc") == "center"
        paragraph.starts_page |= is_on(setting("pageBreakBefore"))
        list_id = setting("numPr", "numId")
        if not list_id or list_id == "0":
            return ""
        level = setting("numPr", "ilvl")
        depth = min(9, whole_number(level, 0) + 1) if level else self._lists.depth_of(list_id, style_id)
        return give_number(paragraph, self._lists.next_marker(list_id, depth), depth)
