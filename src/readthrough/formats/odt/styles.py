"""An OpenDocument file's styles, and the lists that it defines."""

import re
from functools import cache

from ..parts.archive import Element, local_name
from ..parts.numbering import Level, whole_number


def attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: given for name, given in element.items()}


class OdtStyles:
    def __init__(self, parts: list[Element]) -> None:
        self._styles = {attributes(s).get("name"): s for part in parts for s in part.iterfind("*/{*}style")}
        self.lists = {attributes(s).get("name"): _levels(s) for part in parts for s in part.iterfind("*/{*}list-style")}
        self.outline = next((_levels(s) for part in parts for s in part.iterfind("*/{*}outline-style")), {})
        faces = (attributes(face) for part in parts for face in part.iterfind("*/{*}font-face"))
        self._families = {face.get("name"): face.get("font-family", "").strip("'") for face in faces}
        self.named = cache(self._find)

    def _find(self, name: str | None) -> tuple[list[str], dict[str, str]]:
        """The names of a style and its ancestors, and the properties that it ends up with."""
        names: list[str] = []
        properties: dict[str, str] = {}
        while name and name not in names:
            names.append(name)
            if (style := self._styles.get(name)) is None:
                break
            own = attributes(style)
            for group in style.iterchildren("{*}text-properties", "{*}paragraph-properties"):
                own |= attributes(group)
            if family := self._families.get(own.get("font-name")):
                own["font-name"] = family
            properties = own | properties
            name = own.get("parent-style-name")
        return [name.replace("_20_", " ") for name in names], properties


def _levels(style: Element) -> dict[int, Level]:
    levels = {}
    for level in style:
        given = attributes(level)
        if local_name(level) not in ("list-level-style-number", "outline-level-style"):
            continue
        depth = min(9, whole_number(given.get("level"), 1))
        first = max(1, depth + 1 - whole_number(given.get("display-levels"), 1))
        numbers = ".".join(f"%{at}" for at in range(first, depth + 1))
        pattern = given.get("num-prefix", "") + numbers + given.get("num-suffix", "")
        if "num-list-format" in given:
            pattern = re.sub(r"(%\d)%", r"\1", given["num-list-format"])
        figures = given.get("num-format", "")
        levels[depth] = Level(figures, pattern if figures else "", whole_number(given.get("start-value"), 1))
    return levels
