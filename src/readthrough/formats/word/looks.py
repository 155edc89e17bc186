"""A run's formatting as a set, so that it can be carried from some words to others."""

from collections import Counter
from collections.abc import Hashable, Sequence
from copy import deepcopy

from docx.oxml.parser import OxmlElement
from lxml import etree

from ...text.carrying import Look
from ..parts.archive import Element, local_name
from .names import W

_ORDER = (
    "rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof snapToGrid vanish "
    "webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText vertAlign rtl cs em lang "
    "eastAsianLayout specVanish oMath"
).split()
"""As the schema has them. Word refuses a file with them in another order."""
_TYPEFACE = ("rFonts", "sz", "szCs", "color", "lang", "rtl")


class Looks:
    def __init__(self) -> None:
        self._settings: dict[Hashable, Element] = {}

    def of(self, run: Element) -> Look:
        found: dict[Hashable, Element] = {}
        for setting in run.iterfind(f"{W}rPr/*"):
            if local_name(setting) != "rPrChange":
                found[etree.tostring(setting, with_tail=False)] = setting
        self._settings.update(found)
        return frozenset(found)

    def typeface(self, looks: Sequence[Look]) -> Look:
        """What most of these have, and is no stress on a word."""
        counts = Counter(part for look in looks for part in look)
        usual = (part for part, count in counts.items() if count * 2 > len(looks))
        return frozenset(part for part in usual if local_name(self._settings[part]) in _TYPEFACE)

    def properties(self, look: Look) -> Element:
        by_name = {local_name(self._settings[part]): self._settings[part] for part in sorted(look, key=str)}
        properties: Element = OxmlElement("w:rPr")
        for name in sorted(by_name, key=lambda name: _ORDER.index(name) if name in _ORDER else len(_ORDER)):
            properties.append(deepcopy(by_name[name]))
        return properties
