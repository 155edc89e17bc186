"""Any Document as Markdown."""

import re
from html import escape
from itertools import pairwise

from ...text.builder import PICTURE
from ...text.document import Block, Document, Mark

_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~#$={}]|%(?=%)|^[-+]", re.MULTILINE)
_NUMBERED = re.compile(r"^\d+(?=[.)](?: |$))", re.MULTILINE)
_SIGNS = {"emphasis": "*", "strong": "**", "strike": "~~"}


def escaped(text: str) -> str:
    return _NUMBERED.sub(r"\g<0>\\", _SPECIAL.sub(r"\\\g<0>", text))


def markdown_copy(document: Document) -> str:
    blocks = [_block(block, marks) for block, marks in document.marked_blocks()]
    if document.references:
        heading, *entries = map(escaped, document.references)
        blocks += [f"## {heading}", *entries]
    notes = [f"[^{number}]: {escaped(note.text)}" for number, note in enumerate(document.footnotes, 1)]
    return "\n\n".join([*blocks, *notes]) + "\n"


def _block(block: Block, marks: list[Mark]) -> str:
    if block.kind == "scene_break":
        return block.text
    if block.kind == "formula":
        return f"$$\n{block.text}\n$$"
    if block.kind == "placeholder":
        what, _, described = block.text[1:-1].partition(": ")
        return f"![{escaped(described)}]()" if what == PICTURE else f'<embed title="{escape(described or what)}">'
    if block.kind == "caption":
        return f"<figcaption>{_inline(block, marks)}</figcaption>"
    if block.kind == "code":
        fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", block.text))])
        return f"{fence}\n{block.text}\n{fence}"
    if block.kind == "table":
        rows = [list(map(escaped, row.split("\t"))) for row in block.text.split("\n")]
        width = max(map(len, rows))
        return "\n".join(
            f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in [rows[0], ["--"] * width, *rows[1:]]
        )
    bullet = block.marker if re.fullmatch(r"\d+[.)]", block.marker) else "-"
    if any(map(str.isalnum, block.marker)) and bullet == "-":
        bullet = f"- {escaped(block.marker)}"
    item = "    " * (block.level - 1) + (f"{bullet} " if block.marker else "    ")
    lead = {"heading": "#" * block.level + " ", "quote": "> ", "list_item": item}.get(block.kind, "")
    return lead + _inline(block, marks).replace("\n", "<br>" if lead else "\\\n")


def _inline(block: Block, marks: list[Mark]) -> str:
    parts = []
    for start, end in pairwise(sorted({block.start, block.end, *(at for m in marks for at in (m.start, m.end))})):
        typed = block.cut(start, end).text
        on = [mark for mark in marks if mark.start <= start and end <= mark.end]
        core = (
            f"`{typed.strip()}`" if any(m.kind == "code" for m in on) and "`" not in typed else escaped(typed.strip())
        )
        for mark in on if typed.strip() else ():
            if mark.kind in _SIGNS:
                core = f"{_SIGNS[mark.kind]}{core}{_SIGNS[mark.kind]}"
            elif mark.is_safe_link:
                core = f"[{core}](<{mark.target.replace('>', '%3E')}>)"
        parts.append(typed.replace(typed.strip(), core, 1) if typed.strip() else typed)
        parts += [f"[^{m.target}]" for m in marks if m.kind == "footnote" and m.end == end and m.target.isdecimal()]
    return "".join(parts)
