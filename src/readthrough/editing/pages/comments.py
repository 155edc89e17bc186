"""What an edit leaves for the author, as comments in the margin."""

from ...text.comment import EDITOR, Comment
from ...text.document import Document, Span
from ..results import Edit, Move


def held_as_comments(edit: Edit) -> list[Comment]:
    document = edit.document
    comments = suggestions_as_comments(edit)
    for question in edit.questions:
        span = question.span or document.units(document.whole)[0]
        comments.append(Comment(EDITOR, "RT", f"A question for you: {question.text}", span))
    return comments


def suggestions_as_comments(edit: Edit) -> list[Comment]:
    comments = []
    for move in edit.moves:
        if move.outcome in ("escalate", "blocked"):
            suggested = move.does or f"It would read: {move.replacement}"
            lines = [f"Suggestion {move.number} needs your decision. {suggested}", *move.grounds, *move.reasons]
            comments.append(Comment(EDITOR, "RT", "\n".join(lines), _words_at(move, edit.document)))
    return comments


def _words_at(move: Move, document: Document) -> Span:
    """A move that changes no word is shown on the sentence that follows it."""
    if move.span.text.strip():
        return move.span
    return document.units(document.span(move.span.end, document.block_at(move.span.end).end))[0]
