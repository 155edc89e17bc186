"""What stands at the edge of a PDF's text and would be read out of place: line numbers and drop caps."""

from collections import defaultdict
from itertools import pairwise

from ...languages.commonness import commonness
from ...languages.detection import detect_language
from .page import Page, Word

_STEPS = (1, 2, 5, 10)
DROPPED = 1.8
"""How many times the size of the text a drop cap is, at the least."""


def drop_line_numbers(page: Page) -> None:
    """They count evenly down a margin, where no other word stands."""
    columns: dict[tuple[str, int], list[Word]] = defaultdict(list)
    for word in page.words:
        if word.text.isdecimal() and len(word.text) < 6:
            columns["left", round(word.left / 3)].append(word)
            columns["right", round(word.right / 3)].append(word)
    for column in sorted(columns.values(), key=len, reverse=True):
        if _count_evenly(column) and _stand_in_a_margin(column, page):
            numbers = set(map(id, column))
            page.words = [word for word in page.words if id(word) not in numbers]


def _count_evenly(column: list[Word]) -> bool:
    values = [int(word.text) for word in sorted(column, key=lambda word: word.base)]
    steps = {b - a for a, b in pairwise(values)}
    return (
        len(steps) == 1 and (step := steps.pop()) in _STEPS and (len(values) > 2 or (step > 2 and not values[0] % step))
    )


def _stand_in_a_margin(column: list[Word], page: Page) -> bool:
    top = min(word.base for word in column) - 1
    bottom = max(word.base for word in column) + 1
    beside = [word for word in page.words if top <= word.base <= bottom and not word.text.isdecimal()]
    if not beside:
        return False
    gap = column[0].size / 2
    is_left = max(word.right for word in column) + gap < min(word.left for word in beside)
    is_right = min(word.left for word in column) - gap > max(word.right for word in beside)
    # The numbers of a list's items, or of a table's rows, do not keep step with the lines.
    lines = len({round(word.base / 3) for word in beside})
    counted = max(int(word.text) for word in column) - min(int(word.text) for word in column) + 1
    headed = any(
        word.left < column[0].right and word.right > column[0].left and 0 < top - word.base < 2 * word.size
        for word in page.words
        if not word.text.isdecimal()
    )
    return (is_left or is_right) and lines <= 1.25 * counted and not headed


def join_drop_caps(page: Page, body: float) -> None:
    for cap in [word for word in page.words if word.size > DROPPED * body]:
        letter = cap.text.lstrip("“‘\"'«")
        if len(letter) != 1 or not letter.isupper():
            continue
        level = [word for word in page.words if cap.base - 0.7 * cap.size < word.base < cap.base + body / 2]
        beside = [word for word in level if word is not cap and -body / 2 < word.left - cap.right < 1.5 * body]
        if not beside or any(word.size > 1.2 * body for word in beside):
            continue
        first = min(beside, key=lambda word: (round(word.base), word.left))
        first.opens_paragraph = True
        first.text = cap.text + (" " if _is_a_word_itself(letter, first.text, level) else "") + first.text
        # The lines beside it are not indented, as the first of a paragraph would be.
        for base in {round(word.base) for word in beside}:
            min((word for word in beside if round(word.base) == base), key=lambda word: word.left).left = cap.left
        page.words = [word for word in page.words if word is not cap]


def _is_a_word_itself(letter: str, following: str, around: list[Word]) -> bool:
    """As in "A ferry" and "I was", but not "After" or "It"."""
    if letter not in "AEIOÀÉY":
        return False
    language = detect_language(" ".join(word.text for word in around))
    rest = following.lower().rstrip(",.;:!?")
    return (commonness(rest, language) or 0) > (commonness(letter.lower() + rest, language) or 0) and rest[0].isalpha()
