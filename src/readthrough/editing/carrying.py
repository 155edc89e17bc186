"""Take an edit's undecided moves into the draft as it now is. They keep their numbers."""

from ..findings.finding import Place
from ..findings.following import Versions
from ..text.document import Document, Span
from .checks import fault_in
from .pages.comments import suggestions_as_comments
from .results import Aside, Edit, EditInputs, Move, Proposal


def carried(edit: Edit, was: EditInputs, document: Document) -> Proposal:
    """Those that were written are left behind, and so is any whose words have changed, or are now a quotation."""
    versions = Versions.of(edit.document, document)
    is_written = edit.written_digest is not None and not edit.undone
    proposal = Proposal(**{name: getattr(edit, name) for name in Proposal.model_fields}).model_copy(deep=True)
    if edit.document.text == document.text and _kinds(edit.document) == _kinds(document):
        return proposal
    moves = [move for move in proposal.moves if not (is_written and move.accepted)]
    now = was.model_copy(update={"document": document, "section": None})
    found = filter(None, (_found_again(move, versions) for move in moves))
    proposal.moves = [move for move in found if move.does or not fault_in(move.change, now)]
    proposal.questions = [Aside(span=one.span and _same(one.span, versions), text=one.text) for one in edit.questions]
    proposal.left = []
    return proposal


def _kinds(document: Document) -> list[str]:
    return [block.kind for block in document.blocks]


def remember(edit: Edit, was: EditInputs, inputs: EditInputs) -> None:
    """What any later edit of the draft takes from this one."""
    declined = [move.span.text for move in edit.moves if move.outcome == "declined" and not move.shape]
    taken = {move.span.text for move in edit.moves if move.accepted}
    inputs.declined = [words for words in dict.fromkeys([*was.declined, *declined]) if words not in taken]
    own = [comment.text for comment in suggestions_as_comments(edit)]
    inputs.outdated = own if edit.written else was.outdated


def _same(span: Span, versions: Versions) -> Span | None:
    now = versions.now_at(Place.of(span, versions.old))
    return now if now.text == span.text else None


def _found_again(move: Move, versions: Versions) -> Move | None:
    new = versions.new
    start = _sentence_start(move.span.end if move.does and move.to is None else move.span.start, versions)
    if move.does is None:
        span = _same(versions.old.span(move.span.start, move.span.start + len(move.span.text.rstrip())), versions)
        span = span and new.span(span.start, span.start + len(move.span.text))
    elif start is None:
        return None
    elif move.shape == "move":
        block = new.block_at(start)
        to = len(new.text) if move.to == len(versions.old.text) else _sentence_start(move.to or 0, versions)
        if to is None or (to < len(new.text) and new.block_at(to).start != to):
            return None
        return move.model_copy(update={"span": new.span(block.start, block.end), "replacement": block.text, "to": to})
    else:
        opens = new.block_at(start).start == start
        span = new.span(start - len(move.span.text), start) if opens != (move.shape == "split") else None
    if span is None or span.text != move.span.text:
        return None
    location = str(new.origin_at(span.end if move.does else span.start))
    return move.model_copy(update={"span": span, "location": location})


def _sentence_start(offset: int, versions: Versions) -> int | None:
    """Where the sentence that started there starts now, even if it was reworded."""
    old = versions.old
    now = versions.now_at(Place.of(old.units(old.span(offset, old.block_at(offset).end))[0], old))
    return now.start if now.text else None
