"""Which moves the band blocks: only those that lead away from it, and only as many as take the text out of it."""

from collections.abc import Sequence

from ..text.builder import plain_document
from ..text.document import Document
from .band import Band
from .formulas import Totals, WordCounter, grade
from .measuring import measure
from .results import Move


def blocked_by(band: Band, moves: Sequence[Move], document: Document) -> dict[int, str]:
    """Why, by each one's number. A text that was already outside the band may not go farther."""
    if measure(document).grade is None:
        return {}
    language = document.language
    counter = WordCounter(language)

    def totals(text: str) -> Totals:
        return counter.totals(sentence.text for sentence in plain_document(text, language).sentences)

    whole = counter.totals(sentence.text for sentence in document.sentences)
    before = grade(whole, language)
    away: list[tuple[float, Move, Totals]] = []
    for move in (move for move in moves if not move.shape):
        was = totals(move.span.text)
        now = totals(move.replacement)
        whole = whole + now - was
        if move.lever not in ("slip", "style") and (lean := _lean(was, now, band, language)):
            away.append((lean, move, now - was))
    blocked = {}
    for lean, move, shift in sorted(away, key=lambda one: -abs(one[0])):
        after = grade(whole, language) if whole.words and whole.sentences else before
        if lean < 0 and after < min(band.floor, before):
            blocked[move.number] = f"It would push the grade below the floor of {band.floor:g}."
        elif lean > 0 and after > max(band.ceiling, before):
            blocked[move.number] = f"It would push the grade over the ceiling of {band.ceiling:g}."
        if move.number in blocked:
            whole -= shift
    return blocked


def _lean(was: Totals, now: Totals, band: Band, language: str) -> float:
    """How far a move takes its own sentences from the band: under it, by chopping, or over it, by saying more.

    A formula rises when short empty words go and falls when long ones do, and neither is a direction.
    """
    if not (was.words and now.words):
        return 0
    old = grade(was, language)
    new = grade(now, language)
    distance = max(band.floor - old, old - band.ceiling, 0)
    if now.sentences > was.sentences and band.floor - new > distance:
        return new - band.floor + distance
    if now.syllables > was.syllables and new - band.ceiling > distance:
        return new - band.ceiling - distance
    return 0
