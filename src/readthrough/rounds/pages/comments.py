"""A round as remarks in the margin of its book."""

from collections.abc import Iterator

from ...findings.wording import quoted
from ...text.comment import PRODUCT, Comment
from ..book import Book
from ..results import BetaRound, PanelReader

_MARKED = {"loved": "Loved", "doubted": "Doubted", "drifted": "Drifted", "lost": "Lost"}


def round_comments(result: BetaRound, readers: list[PanelReader], book: Book) -> list[Comment]:
    model = result.model.name if result.model else "a model"
    about = "\n".join(filter(None, (result.summary, f"The readers were simulated by {model}.", *result.caveats)))
    comments = [Comment(PRODUCT, "RT", about, book.opening(1))]
    for reader in readers:
        comments += _of_reader(reader, book)
    for slip in result.check.slips if result.check else ():
        for place, other in zip(slip.places, reversed(slip.places), strict=True):
            said = f"{slip.about} [{slip.id}]\nSee {quoted(other.span)}, in chapter {other.passage}."
            comments.append(Comment(PRODUCT, "RT", said, place.span))
    return comments


def _of_reader(reader: PanelReader, book: Book) -> Iterator[Comment]:
    """Their marks are on their words, and their note on a chapter is at its end."""
    name = reader.persona.name
    initials = "".join(word[0] for word in name.split()).upper()[:3]
    put_down = next((note for note in reader.notes if note.put_down), None)
    for note in reader.notes:
        end = book.document.units(book.document.passages[note.chapter - 1])[-1]
        for moment in note.moments:
            span = book.quoted(note.chapter, moment.quote, moment.start)
            yield Comment(name, initials, f"{_MARKED[moment.kind]}. {moment.said}", span or end)
        lines = [f"{note.attention.capitalize()}, in this chapter. {note.note}"]
        if note is put_down:
            lines.append("Left to myself, I would have put it down here.")
        if note.expects:
            lines.append(f"I expect: {note.expects}")
        yield Comment(name, initials, "\n".join(lines), end)
