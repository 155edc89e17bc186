"""Join and move paragraphs in a Markdown or text file."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...text.changes import Change, Unwritable
from ...text.document import Block, Document
from .source import TypedSource

_IN_THE_WAY = "a note or some markup stands in the way"


class Retyped(NamedTuple):
    """What takes the place of a stretch of the file."""

    start: int
    end: int
    text: str


def rearranged(
    source: TypedSource, document: Document, changes: Sequence[Change], retyped: Mapping[int, Retyped]
) -> list[Retyped]:
    """In the file's order. `retyped` has the blocks with new wording, by their starts."""
    staying = dict(retyped)
    edits = []
    for change in changes:
        if change.joins:
            edits.append(_join(source, document.block_at(change.span.start - 1), document.block_at(change.span.end)))
        elif change.to is not None:
            block = document.block_at(change.span.start)
            edits += _move(source, document, block, change.to, staying.pop(block.start, None))
    return sorted([*edits, *staying.values()], key=lambda edit: (edit.start, edit.end))


def _join(source: TypedSource, first: Block, second: Block) -> Retyped:
    start = source.typed_block(first).end
    end = source.typed_block(second).start
    if source.text[start:end].strip():
        raise Unwritable(_IN_THE_WAY)
    return Retyped(start, end, " ")


def _move(source: TypedSource, document: Document, block: Block, to: int, new: Retyped | None) -> list[Retyped]:
    text = source.text
    typed = source.typed_block(block)
    rest = text[typed.end :]
    if rest.strip() and "\n" not in rest[: len(rest) - len(rest.lstrip())].replace("\r", "\n"):
        raise Unwritable(_IN_THE_WAY)
    words = text[source.line_start(block) : typed.start] + (new.text if new else text[typed.start : typed.end])
    gap = source.line_end * 2
    if block == document.blocks[-1]:
        cut = Retyped(len(text[: typed.start].rstrip()), typed.end, "")
    else:
        cut = Retyped(source.line_start(block), len(text[: len(text) - len(rest.lstrip())].rstrip(" \t")), "")
    if to == len(document.text):
        at = source.typed_block(document.blocks[-1]).end
        return [cut, Retyped(at, at, gap + words)]
    at = source.line_start(document.block_at(to))
    return [cut, Retyped(at, at, words + gap)]
