"""Read a LaTeX file, leaving out what its PDF would not show."""

import re
from bisect import bisect_right
from dataclasses import replace
from pathlib import Path

from ...text.builder import Builder
from ...text.document import Origin
from ..parts.styles import add_paragraphs
from .commands import take_definitions
from .inputs import Source, with_inputs
from .private import public_source
from .walker import Walker


def add_latex(builder: Builder, text: str, folder: Path | None) -> None:
    source = with_inputs(text, folder)
    whole = "".join(source.parts)
    builder.limit.check_source(whole)
    for missing in source.missing:
        builder.lose(missing)
    public, listings = public_source(whole)
    parsed, definitions = take_definitions(public)
    walker = Walker(builder, definitions, listings, _Places(source, whole).origin_of)
    add_paragraphs(builder, walker.read(parsed))
    if unknown := ", ".join(f"\\{command}" for command in walker.unknown):
        builder.warnings.append(
            f"These commands are not known, so each is marked and its arguments left out: {unknown}."
        )


class _Places:
    def __init__(self, source: Source, whole: str) -> None:
        self._origins = source.origins
        self._breaks = [found.end() for found in re.finditer("\n", whole)]

    def origin_of(self, offset: int) -> Origin:
        start, origin = self._origins[bisect_right(self._origins, offset, key=lambda part: part[0]) - 1]
        below = bisect_right(self._breaks, offset) - bisect_right(self._breaks, start)
        return replace(origin, line=(origin.line or 1) + below)
