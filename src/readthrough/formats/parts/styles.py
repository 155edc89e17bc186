"""What word processors' styles mean. Word, OpenDocument and RTF name them alike."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from ...text.builder import Builder
from ...text.pieces import Run
from .headings import promote_headings
from .numbering import BULLET
from .paragraphs import Paragraph, Role, plain

_HEADING = "heading|überschrift|titre|t[ií]tulo|titolo|kop|nagłówek|rubrik|overskrift|nadpis|заголовок|見出し|标题"
_ROLES: dict[Role, re.Pattern[str]] = {
    "heading": re.compile(rf"(?:{_HEADING}) ?([1-9])|heading|chapter ?(?:title|heading|name|number)"),
    "title": re.compile(r"title"),
    "paragraph": re.compile(r"subtitle"),
    "contents": re.compile(r"(?:toc|contents) ?(?:\d|heading)"),
    "caption": re.compile(r"(?:image |table |figure )?caption"),
    "quote": re.compile(r"(?:intense |block ?)?quot(?:e|ations?)|block text"),
    "code": re.compile(r"(?:source )?code(?: ?block)?|html preformatted|preformatted text"),
    "list_item": re.compile(r"list (?:bullet|number) ?(\d)?"),
}
_DIVISION = re.compile(r"(?:chapter|part|book|cap[ií]tulo|chapitre|kapitel|parte) ", re.IGNORECASE)
_TITLE_LETTERS = 80
_TYPED_BULLET = re.compile(r"\s*[•◦▪‣]\s+")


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


def give_number(paragraph: Paragraph, marker: str, depth: int) -> str:
    """An item's number stands beside it, and a heading's is among its words. Gives what was put among them."""
    if paragraph.role == "paragraph" and _DIVISION.match(marker) and len(plain([paragraph])) < _TITLE_LETTERS:
        paragraph.role = "heading"
        paragraph.level = depth
    if paragraph.role in ("paragraph", "list_item"):
        paragraph.role = "list_item"
        paragraph.level = depth
        paragraph.marker = marker or " "
    elif paragraph.role in ("heading", "title") and marker != BULLET:
        paragraph.runs.insert(0, Run(f"{marker} "))
        return f"{marker} "
    return ""


def add_typed(builder: Builder, paragraphs: Sequence[Paragraph]) -> None:
    """Add a word processor's paragraphs, whose headings may have been made by hand."""
    promote_headings(paragraphs)
    add_paragraphs(builder, paragraphs)


def add_paragraphs(builder: Builder, paragraphs: Iterable[Paragraph]) -> None:
    for role, group in groupby(paragraphs, key=lambda paragraph: paragraph.role):
        if role == "code":
            lines = list(group)
            builder.add("code", [run for line in lines for run in (*line.runs, Run("\n"))], lines[0].origin)
        elif role != "contents":
            for paragraph in group:
                _add(builder, paragraph)


def _add(builder: Builder, paragraph: Paragraph) -> None:
    runs = paragraph.runs
    role = paragraph.role
    assert role != "contents"
    if role == "paragraph" and runs and (bullet := _TYPED_BULLET.match(runs[0].text)):
        runs = [replace(runs[0], text=runs[0].text[bullet.end() :]), *runs[1:]]
        builder.add("list_item", runs, paragraph.origin, level=1, marker=BULLET)
    elif role in ("title", "heading"):
        # A heading is bold by its nature, and its words are not thereby stressed.
        runs = [replace(run, styles=tuple(s for s in run.styles if s[0] != "strong")) for run in runs]
        builder.add("heading", runs, paragraph.origin, level=min(6, paragraph.level))
        if role == "title":
            builder.title = builder.title or plain([paragraph])
    else:
        marker = paragraph.marker or (BULLET if role == "list_item" else "")
        builder.add(role, runs, paragraph.origin, level=paragraph.level, marker=marker.strip())
