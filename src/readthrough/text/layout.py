"""A stretch of a document as plain text that keeps its shape, for a model or a terminal."""

from collections.abc import Sequence

from .document import VERBATIM, Block, Document, Span


def laid_out(document: Document, span: Span, *, numbered: bool = False, first: int = 1) -> str:
    """With `numbered`, each of `document.units(span)` has its number before it, from `first`."""
    parts = []
    end = span.start
    for number, unit in enumerate(document.units(span), first):
        block = document.block_at(unit.start)
        label = f"[{number}] " if numbered else ""
        between = document.text[end : unit.start]
        end = unit.end
        if unit.start > block.start:
            parts.append(f"{between}{label}{unit.text}")
            continue
        parts.append("\n\n* * *\n\n" if between.strip() else "\n\n")
        if block.kind in VERBATIM and block.kind != "placeholder":
            parts.append(f"{label}({block.kind})\n{unit.text}")
        else:
            parts.append(f"{_lead(block)}{label}{unit.text}")
    return "".join(parts).strip("\n")


def _lead(block: Block) -> str:
    if block.kind == "heading":
        return "#" * block.level + " "
    if block.kind == "list_item":
        return f"{'  ' * (block.level - 1)}{block.marker or ' '} "
    return {"quote": "> ", "caption": "(caption) "}.get(block.kind, "")


def numbered(spans: Sequence[Span], number: int | None) -> Span | None:
    """The span that a model picked by its number, from 1. Any other number points at nothing."""
    if number is None or not 1 <= number <= len(spans):
        return None
    picked = spans[number - 1]
    return Span(picked.start, picked.end, picked.text)
