"""Markdown and plain text. Plain text has the same headings, lists and notes, but no inline markup."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from markdown_it.token import Token

from ...text.builder import Builder
from ..parts.lines import find_layout, looks_like_prose
from ..parts.markup import add_markup
from .parser import WIKI_LINK, is_a_note, parser
from .private import public_part
from .sites import as_shown, is_mdx
from .to_html import Page
from .typed import LINE_END

_CLOSING_TAG = re.compile(r"</([a-zA-Z]\w*)\s*>")
_SHOWN_FIELDS = ("subtitle", "description", "abstract")
_LISTED = re.compile(r"^[ \t]*[•◦▪‣][ \t]+", re.MULTILINE)
_HELD_TO_ITS_SIGN = re.compile(r"^( {0,3}(?:#{1,6}|[-*]|\d+\.))[\xa0\u202f\u3000]", re.MULTILINE)
_TICKED = re.compile(r"\[[xX]\] .{0,60}")


def add_markdown(
    builder: Builder, source: str, name: str = "The text", *, plain: bool = False, folder: Path | None = None
) -> None:
    public = public_part(LINE_END.sub("\n", source.removeprefix("\ufeff")), name)
    builder.limit.check_source(public.text)
    builder.title = builder.title or public.fields.get("title")
    for field in _SHOWN_FIELDS:
        builder.set_beside("subtitle", public.fields.get(field))
    builder.set_beside("author", public.fields.get("author"))
    text = _HELD_TO_ITS_SIGN.sub(r"\1 ", _LISTED.sub("- ", public.text))
    mdx = not plain and (name.lower().endswith(".mdx") or is_mdx(text))
    if not plain:
        text = as_shown(text, mdx=mdx)
        _note_links(builder, text)
    tokens, found = _parsed(text, plain=plain, indented_code=not mdx)
    if _is_indented_prose(tokens):
        tokens, found = _parsed(text, plain=plain, indented_code=False)
    typed = text.split("\n")
    paragraphs = [typed[slice(*t.map)] for t in tokens if t.type == "paragraph_open" and t.map and t.level == 0]
    layout = find_layout(paragraphs, markdown=not plain)
    closed = frozenset(tag.lower() for tag in _CLOSING_TAG.findall(text))
    add_markup(builder, Page(typed, public.lines, layout, closed, found.get("footnotes", {})).html(tokens), folder)


def _parsed(text: str, *, plain: bool, indented_code: bool) -> tuple[list[Token], dict[str, Any]]:
    found: dict[str, Any] = {}
    math = "$" in text or "\\begin{" in text
    return parser(plain=plain, indented_code=indented_code, math=math).parse(text, found), found


def _note_links(builder: Builder, text: str) -> None:
    for found in WIKI_LINK.finditer(text) if "[[" in text else ():
        if found["embed"] and is_a_note(found["note"]):
            builder.warnings.append(f"The embedded note {found[0]} is not read. Paste its text in, or give the folder.")
        elif found["shown"]:
            builder.set_beside("linked note", found["note"])
    for ticked in _TICKED.findall(text):
        builder.set_beside("tick", ticked)


def _is_indented_prose(tokens: Sequence[Token]) -> bool:
    """Novelists indent paragraphs with a tab, which Markdown takes for code."""
    indented = [part for token in tokens if token.type == "code_block" for part in token.content.strip().split("\n\n")]
    return 2 * sum(map(looks_like_prose, indented)) > len(indented)
