"""Mirror Hebrew and Arabic, so that a page's words run from left to right in the order in which they are read."""

import re
from collections.abc import Iterator
from itertools import groupby

from .page import Word

RIGHT_TO_LEFT = re.compile("[\u05d0-\u05f4\u0620-\u064a\u066e-\u06d3\u0750-\u077f\ufb1d-\ufdff\ufe70-\ufefc]")
_APART = 1.5
"""In ems. Words further apart than this are not one phrase."""


def set_left_to_right(words: list[Word], width: float) -> list[Word]:
    backwards = sum(map(_is_backwards, words))
    if not backwards:
        return words
    is_mirrored = 2 * backwards > sum(any(map(str.isalpha, word.text)) for word in words)
    if is_mirrored:
        _mirror(words, 0, width)
    ordered = []
    for _, row in groupby(words, key=lambda word: round(word.base / 3)):
        line = sorted(row, key=lambda word: word.left)
        for phrase in list(_against_the_page(line, is_mirrored=is_mirrored)):
            _mirror(phrase, phrase[0].left, phrase[-1].right)
        ordered += sorted(line, key=lambda word: word.left)
    return ordered


def _is_backwards(word: Word) -> bool:
    return not word.text.isascii() and bool(RIGHT_TO_LEFT.search(word.text))


def _mirror(words: list[Word], left: float, right: float) -> None:
    for word in words:
        word.left, word.right = left + right - word.right, left + right - word.left


def _against_the_page(line: list[Word], *, is_mirrored: bool) -> Iterator[list[Word]]:
    """The phrases that run the other way from the page, with any numbers and signs inside them."""
    start = end = None
    for at, word in enumerate(line):
        has_letters = any(map(str.isalpha, word.text))
        is_against = has_letters and _is_backwards(word) != is_mirrored
        is_apart = at and word.left - line[at - 1].right > _APART * word.size
        if start is not None and (is_apart or (has_letters and not is_against)):
            yield line[start:end]
            start = None
        if is_against:
            start = at if start is None else start
            end = at + 1
    if start is not None:
        yield line[start:end]
