"""The lists that a Word file defines, counted as Word counts them."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from ..parts.archive import Element
from ..parts.numbering import Level, Numbering, whole_number
from .names import W, children, is_on, value

_FIGURES = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "decimalZero": "01",
    "cardinalText": "One",
}


class WordLists:
    def __init__(self, numbering: Element | None, list_of_style: Callable[[str], str | None]) -> None:
        self._shapes = {shape.get(W + "abstractNumId"): shape for shape in children(numbering, "abstractNum")}
        self._lists = {used.get(W + "numId"): used for used in children(numbering, "num")}
        self._list_of_style = list_of_style
        self._counters: dict[Element | None, Numbering] = defaultdict(Numbering)
        """Lists of one shape count on from each other, unless one is told to start again."""
        self._begun: set[tuple[str, int]] = set()
        self._definitions = cache(self._find_definitions)
        self._levels = cache(self._find_levels)

    def depth_of(self, list_id: str, style_id: str | None) -> int:
        """For a paragraph that does not give its own."""
        linked = (depth for depth, level in self._definitions(list_id).items() if value(level, "pStyle") == style_id)
        return next(linked, 1) if style_id else 1

    def next_marker(self, list_id: str, depth: int) -> str:
        counters = self._counters[self._shape(list_id)]
        if (list_id, depth) not in self._begun:
            self._begun.add((list_id, depth))
            if start := value(self._overrides(list_id).get(depth), "startOverride"):
                counters.restart(depth, whole_number(start, 1))
        return counters.next_marker(depth, self._levels(list_id))

    def _shape(self, list_id: str) -> Element | None:
        shape = self._shapes.get(value(self._lists.get(list_id), "abstractNumId"))
        if style := value(shape, "numStyleLink"):
            return self._shapes.get(value(self._lists.get(self._list_of_style(style)), "abstractNumId"))
        return shape

    def _overrides(self, list_id: str) -> dict[int, Element]:
        return {_depth(override): override for override in children(self._lists.get(list_id), "lvlOverride")}

    def _find_definitions(self, list_id: str) -> dict[int, Element]:
        levels = {_depth(level): level for level in children(self._shape(list_id), "lvl")}
        for depth, override in self._overrides(list_id).items():
            for level in children(override, "lvl"):
                levels[depth] = level
        return levels

    def _find_levels(self, list_id: str) -> dict[int, Level]:
        levels = {}
        for depth, level in self._definitions(list_id).items():
            figures = value(level, "numFmt") or "decimal"
            pattern = value(level, "lvlText")
            if pattern is None:
                pattern = f"%{depth}."
            if figures == "none":
                pattern = pattern.replace(f"%{depth}", "")
            if figures != "bullet":
                levels[depth] = Level(
                    _FIGURES.get(figures, "1"),
                    pattern,
                    start=whole_number(value(level, "start"), 1),
                    restarts=value(level, "lvlRestart") != "0",
                    all_arabic=is_on(value(level, "isLgl")),
                )
        return levels


def _depth(level: Element) -> int:
    return whole_number(level.get(W + "ilvl"), 0) + 1
