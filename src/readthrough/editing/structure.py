"""Moves that change how a draft is laid out. Code makes each from sentences that a model has pointed at."""

from collections.abc import Sequence
from typing import Any

from ..findings.wording import quoted
from ..text.changes import BETWEEN_BLOCKS, Change
from ..text.document import Block, Document, Span, within
from ..text.particulars import invented
from ..text.sections import Section
from .moves import add_move, new_move
from .results import Aside, EditInputs, Move, Proposal, Shape


class _Unfit(Exception):
    pass


def add_structure(
    proposal: Proposal,
    inputs: EditInputs,
    shape: Shape,
    at: Span,
    other: Span | None,
    words: Sequence[str],
    notes: dict[str, Any],
) -> None:
    """`other` is a list's last sentence, or the one that a paragraph goes before; with none, it goes to the end."""
    notes = notes | {"shape": shape, "floor_check": "Nothing is cut.", "ceiling_check": "No term is added."}
    document = inputs.part
    try:
        if document.block_at(at.start).kind != "paragraph":
            raise _Unfit("only a paragraph can be rearranged")
        if shape == "list":
            change = _as_a_list(document, at, other or at, words)
        else:
            change, does = _change(inputs, shape, at, other, " ".join(words))
        if any(_clash(change, move) for move in proposal.moves):
            raise _Unfit("it overlaps another")
    except _Unfit as unfit:
        proposal.left.append(Aside(span=at, text=f"A suggestion was dropped: {unfit}."))
        return
    if shape == "list":
        add_move(proposal, change, inputs, "structure", notes)
    else:
        new_move(
            proposal, change, inputs, notes | {"lever": "structure", "does": does, "adds_text": shape == "heading"}
        )


def _change(inputs: EditInputs, shape: Shape, at: Span, other: Span | None, words: str) -> tuple[Change, str]:
    document = inputs.part
    block = document.block_at(at.start)
    opening = quoted(block)
    if shape == "split":
        if at.start == block.start:
            raise _Unfit("a paragraph starts there already")
        gap = document.span(block.start + len(block.cut(block.start, at.start).text.rstrip()), at.start)
        return Change(gap, BETWEEN_BLOCKS), f"Start a new paragraph at {quoted(at)}."
    if shape == "join":
        before = within(document.blocks, block.start - 3, block.start - 2)
        if not before or before[0].kind != "paragraph":
            raise _Unfit("there is no paragraph before it to join")
        return Change(document.span(before[0].end, block.start), " "), f"Join {opening} to the paragraph before it."
    if shape == "heading":
        if not words or invented(words.capitalize(), inputs.vocabulary, document.language, openers=False):
            raise _Unfit("its heading is empty, or has a name or a number that the draft does not")
        heading = f"{'#' * _level_at(inputs.document, block)} {words}{BETWEEN_BLOCKS}"
        return Change(document.span(block.start, block.start), heading), f"Put the heading “{words}” above {opening}."
    target = document.block_at(other.start) if other else None
    if inputs.section and _is_outside(target, inputs.section):
        raise _Unfit("it would leave the section")
    to = target.start if target else len(document.text)
    if block.start <= to <= block.end + len(BETWEEN_BLOCKS) or (target and target.kind not in ("paragraph", "heading")):
        raise _Unfit("a paragraph goes before another one or a heading, somewhere else")
    where = f"before {quoted(target)} ({target.origin})" if target else "to the end"
    return Change(document.span(block.start, block.end), block.text, to), f"Move the paragraph {opening} {where}."


def _is_outside(target: Block | None, section: Section) -> bool:
    """Before the section's own heading, or at the end of a draft that goes on after it."""
    return not section.is_last if target is None else target.kind == "heading" and target.start == section.start


def _level_at(document: Document, block: Block) -> int:
    """That of the heading before it, so that no later text falls under the new one by mistake. A title is not one."""
    above = (one for one in reversed(within(document.blocks, 0, block.start)) if one.kind == "heading")
    return max(2, next((one.level for one in above), 2))


def _as_a_list(document: Document, first: Span, last: Span, words: Sequence[str]) -> Change:
    block = document.block_at(first.start)
    if len(words) < 3 or not first.start <= last.start < block.end:
        raise _Unfit("a list has a lead-in and two items or more, all from one paragraph")
    rest = block.cut(last.end, block.end).text
    replacement = "\n\n- ".join(words) + (BETWEEN_BLOCKS if rest else "")
    return Change(document.span(first.start, block.end - len(rest.lstrip())), replacement)


def _clash(change: Change, move: Move) -> bool:
    """A paragraph that moves can be reworded, and nothing else can be done to it or to its place."""
    pair = (change, move.change)
    for one, other in (pair, pair[::-1]):
        if one.to is not None:
            is_rewording = other.stays_in_its_block and BETWEEN_BLOCKS not in other.replacement
            touches = other.span.start <= one.span.end and one.span.start <= other.span.end
            if (
                (touches and not is_rewording)
                or other.to == one.span.start
                or (other.joins and other.span.end == one.to)
            ):
                return True
    if change.to is not None or move.to is not None:
        return False
    if change.joins or move.change.joins:
        return change.span.end == move.span.end
    return change.span.overlaps(move.span) or change.span == move.span
