"""Cut a document into the passages that readers meet.

Each cut depends only on the text just around it, so a revision leaves earlier passages as they were.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .document import PROSE, VERBATIM, Block, Document, Passage, Span, within
from .words import count_words, word_spans

AIM = 85
LIMIT = 200
_STRETCH = 120
"""A passage may run this long to end with its paragraph."""
_SCRAP = 30


@dataclass(frozen=True, slots=True)
class _Piece:
    start: int
    end: int
    words: int
    rest: int
    """Words from this piece to the end of its block."""
    opens_block: bool
    heading: bool


def cut_passages(text: str, blocks: Sequence[Block], sentences: Sequence[Span]) -> tuple[Passage, ...]:
    groups = [group for section in _sections(blocks, sentences) for group in _group(section)]
    return tuple(
        Passage(g[0].start, g[-1].end, text[g[0].start : g[-1].end], number, sum(piece.words for piece in g))
        for number, g in enumerate(groups, 1)
    )


def _sections(blocks: Sequence[Block], sentences: Sequence[Span]) -> Iterator[list[_Piece]]:
    """Runs of pieces that start afresh at each scene break, and at each heading that follows text."""
    section: list[_Piece] = []
    has_text = False
    for block in blocks:
        if block.kind in ("heading", "scene_break") and has_text and not section[-1].heading:
            yield section
            section = []
            has_text = False
        if block.kind != "scene_break":
            section += _pieces(block, sentences)
            has_text = has_text or block.kind != "placeholder"
    if section:
        yield section


def _pieces(block: Block, sentences: Sequence[Span]) -> Iterator[_Piece]:
    sized: list[tuple[int, int, int]] = []
    for span in within(sentences, block.start, block.end) if block.kind in PROSE else [block]:
        words = count_words(span.text)
        whole = words <= LIMIT or block.kind in VERBATIM
        sized += [(span.start, span.end, words)] if whole else _break_up(span)
    rest = sum(words for _, _, words in sized)
    for start, end, words in sized:
        yield _Piece(start, end, words, rest, start == block.start, block.kind == "heading")
        rest -= words


def _break_up(sentence: Span) -> Iterator[tuple[int, int, int]]:
    """A sentence longer than any passage is cut at a comma or the like, or failing that between words."""
    start = 0
    words = 0
    last_end = 0
    for word_start, word_end in word_spans(sentence.text):
        if words >= _STRETCH or (words >= AIM and not sentence.text[last_end - 1].isalnum()):
            end = start + len(sentence.text[start:word_start].rstrip())
            yield sentence.start + start, sentence.start + end, words
            start = word_start
            words = 0
        words = words + 1
        last_end = word_end
    yield sentence.start + start, sentence.end, words


def _group(section: list[_Piece]) -> list[list[_Piece]]:
    groups: list[list[_Piece]] = [[]]
    sizes = [0]
    for piece in section:
        if groups[-1] and _starts_passage(sizes[-1], groups[-1][-1], piece):
            groups.append([])
            sizes.append(0)
        groups[-1].append(piece)
        sizes[-1] += piece.words
    if len(groups) > 1 and sizes[-1] < _SCRAP and sum(sizes[-2:]) <= _STRETCH + _SCRAP:
        groups[-2:] = [groups[-2] + groups[-1]]
    return groups


def _starts_passage(words: int, last: _Piece, piece: _Piece) -> bool:
    if words + piece.words > LIMIT:
        return True
    if last.heading:
        return False
    if piece.opens_block:
        return words >= 55 and (words + piece.rest > _STRETCH or words + piece.rest / 2 > AIM)
    return words + piece.rest > _STRETCH and words >= _SCRAP and words + piece.words / 2 > AIM


def parts_of(document: Document, words: int, begin: int = 0, end: int | None = None) -> list[Span]:
    """The document, or its passages from `begin` to `end`, in even parts.

    Each has `words` words at most, or a little more to end with a paragraph.
    """
    passages = within(document.passages, begin, len(document.text) if end is None else end)
    total = sum(passage.words for passage in passages)
    size = total / max(1, -(-total // words))
    parts = []
    start = None
    taken = 0
    for passage in passages:
        start = passage.start if start is None else start
        taken = taken + passage.words
        ends_block = document.block_at(passage.end - 1).end == passage.end
        if (taken >= size and (ends_block or taken >= 1.3 * size)) or passage is passages[-1]:
            parts.append(document.span(start, passage.end))
            start = None
            taken = 0
    return parts
