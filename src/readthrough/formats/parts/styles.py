"""What word processors' styles mean. Word, OpenDocument and RTF name them alike."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

from ...text.builder import Builder, Run, Style
from ...text.document import BlockKind, MarkKind, Origin

Role = BlockKind | Literal["title", "contents"]

_ROLES: dict[Role, re.Pattern[str]] = {
    "heading": re.compile(r"heading ?([1-9])"),
    "title": re.compile(r"title"),
    "contents": re.compile(r"(?:toc|contents) ?(?:\d|heading)"),
    "quote": re.compile(r"(?:intense |block ?)?quot(?:e|ations?)|block text"),
    "code": re.compile(r"(?:source )?code(?: ?block)?|html preformatted|preformatted text"),
    "list_item": re.compile(r"list (?:bullet|number) ?(\d)?"),
}
_TYPED_BULLET = re.compile(r"\s*[•◦▪‣]\s+")


@dataclass
class Paragraph:
    runs: list[Run]
    origin: Origin
    role: Role = "paragraph"
    level: int = 0
    marker: str = ""


@dataclass
class Numbering:
    """The counters of one list, a level each."""

    counts: dict[int, int] = field(default_factory=dict)

    def next_marker(self, level: int, start: int = 1) -> str:
        self.counts = {at: count for at, count in self.counts.items() if at <= level}
        self.counts[level] = self.counts.get(level, start - 1) + 1
        return f"{self.counts[level]}."


def role_of(names: Iterable[str], outline: int | None) -> tuple[Role, int]:
    """From a style's name and its ancestors', and its outline level from 1 (0 for body text; None if unset)."""
    for name in names:
        for role, pattern in _ROLES.items():
            found = pattern.fullmatch(name.lower())
            if found and role in ("title", "contents"):
                return role, 1
            if found and not outline and (role != "heading" or outline is None):
                return role, int(found[1] or 1) if pattern.groups else 0
    return ("heading", outline) if outline else ("paragraph", 0)


def styled(on: Iterable[MarkKind], link: str | None = None) -> tuple[Style, ...]:
    return (*((kind, "") for kind in on), *((("link", link),) if link else ()))


def footnote_mark(label: str) -> Run:
    return Run("", (("footnote", label),))


def plain(paragraphs: Iterable[Paragraph]) -> str:
    return " ".join(" ".join("".join(run.text for run in p.runs) for p in paragraphs).split())


def table_of(rows: Sequence[Sequence[Sequence[Paragraph]]], origin: Origin) -> list[Paragraph]:
    """A table of one column is a box around ordinary paragraphs."""
    if all(len(row) <= 1 for row in rows):
        return [paragraph for row in rows for cell in row for paragraph in cell]
    lines = ("\t".join(map(plain, row)) for row in rows)
    return [Paragraph([Run("\n".join(line for line in lines if line.strip()))], origin, "table")]


def add_paragraphs(builder: Builder, paragraphs: Iterable[Paragraph]) -> None:
    for role, group in groupby(paragraphs, key=lambda paragraph: paragraph.role):
        if role == "code":
            lines = list(group)
            builder.add("code", [run for line in lines for run in (*line.runs, Run("\n"))], lines[0].origin)
        elif role != "contents":
            for paragraph in group:
                _add(builder, paragraph)


def _add(builder: Builder, paragraph: Paragraph) -> None:
    runs, role = paragraph.runs, paragraph.role
    assert role != "contents"
    if role == "paragraph" and runs and (bullet := _TYPED_BULLET.match(runs[0].text)):
        runs = [replace(runs[0], text=runs[0].text[bullet.end() :]), *runs[1:]]
        builder.add("list_item", runs, paragraph.origin, level=1, marker="•")
    elif role in ("title", "heading"):
        # A heading is bold by its nature, and its words are not thereby stressed.
        runs = [replace(run, styles=tuple(s for s in run.styles if s[0] != "strong")) for run in runs]
        builder.add("heading", runs, paragraph.origin, level=min(6, paragraph.level))
        if role == "title":
            builder.title = builder.title or plain([paragraph])
    else:
        marker = paragraph.marker or ("•" if role == "list_item" else "")
        builder.add(role, runs, paragraph.origin, level=paragraph.level, marker=marker.strip())
