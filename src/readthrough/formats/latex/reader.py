"""Read a LaTeX file, leaving out what its PDF would not show."""

import re
from bisect import bisect_right
from dataclasses import replace
from pathlib import Path

from ...text.builder import Builder
from ...text.document import Origin
from ..parts.styles import add_paragraphs
from .commands import LISTINGS, blank, take_definitions
from .inputs import Source, with_inputs
from .walker import Walker

_UNPARSED = re.compile(
    rf"\\begin\{{(?P<listing>{'|'.join(LISTINGS)})\}}(?P<code>.*?)\\end\{{(?P=listing)\}}"
    r"|\\verb(?P<sign>[^\w*])[^\n]*?(?P=sign)|\\(?:url|href)\{[^{}\n]*\}|\\[\\%]"
    r"|(?P<remark>%[^\n]*)|(?P<comment>\\begin\{comment\}.*?(?:\\end\{comment\}|\Z))|(?P<skipped>\\iffalse\b)",
    re.DOTALL,
)
_CONDITION = re.compile(r"\\[\\%]|%[^\n]*|\\(if(?!f\b|thenelse)[a-z]*|else|fi)\b")


def add_latex(builder: Builder, text: str, folder: Path | None) -> None:
    source = with_inputs(text, folder)
    whole = "".join(source.parts)
    builder.limit.check_source(whole)
    for missing in source.missing:
        builder.lose(missing)
    public, listings = _public(whole)
    parsed, definitions = take_definitions(public)
    walker = Walker(builder, definitions, listings, _Places(source, whole).origin_of)
    add_paragraphs(builder, walker.read(parsed))
    if unknown := ", ".join(f"\\{command}" for command in walker.unknown):
        builder.warnings.append(
            f"These commands are not known, so each is marked and its arguments left out: {unknown}."
        )


def _public(text: str) -> tuple[str, dict[int, str]]:
    """Without its comments, and with the code of each listing apart, by where that starts. No offset changes."""
    parts = []
    listings = {}
    at = 0
    while found := _UNPARSED.search(text, at):
        end = found.end()
        kept = found[0]
        if found["listing"]:
            listings[found.start()] = re.sub(r"\A(?:\[[^\]\n]*\])?(?:\{\w+\})?", "", found["code"])
            kept = f"\\begin{{{found['listing']}}}{' ' * len(found['code'])}\\end{{{found['listing']}}}"
        elif found["skipped"]:
            end = _end_of_skip(text, end)
            kept = blank(text[found.start() : end])
        elif found["remark"]:
            kept = "%".ljust(len(kept))
        elif found["comment"]:
            kept = blank(kept)
        elif kept.startswith(("\\url", "\\href")):
            kept = kept.replace("%", "\x01")
        parts += [text[at : found.start()], kept]
        at = end
    return "".join([*parts, text[at:]]), listings


def _end_of_skip(text: str, start: int) -> int:
    depth = 1
    for found in _CONDITION.finditer(text, start):
        word = found[1] or ""
        if word.startswith("if"):
            depth += 1
        elif word == "fi" or (word == "else" and depth == 1):
            depth -= 1
        if not depth:
            return found.end()
    return len(text)


class _Places:
    def __init__(self, source: Source, whole: str) -> None:
        self._origins = source.origins
        self._breaks = [found.end() for found in re.finditer("\n", whole)]

    def origin_of(self, offset: int) -> Origin:
        start, origin = self._origins[bisect_right(self._origins, offset, key=lambda part: part[0]) - 1]
        below = bisect_right(self._breaks, offset) - bisect_right(self._breaks, start)
        return replace(origin, line=(origin.line or 1) + below)
