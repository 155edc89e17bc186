"""Roughly how many tokens a round and its steps take."""

from collections.abc import Sequence

from ..minds.usage import guess_tokens
from .facts import parts_to_check
from .manuscript import Chapter


def check_tokens(chapters: Sequence[Chapter]) -> tuple[int, int]:
    """In and out. A part gives about 40 facts, and each of those is read twice more."""
    parts = len(parts_to_check(chapters))
    return _text(chapters) * 6 // 5 + parts * 3200, parts * 1800


def round_tokens(chapters: Sequence[Chapter], readers: int, *, is_checked: bool) -> tuple[int, int]:
    sittings = sum(len(chapter.sittings()) for chapter in chapters)
    read, written = (0, 0) if is_checked else check_tokens(chapters)
    read += readers * (_text(chapters) * 6 // 5 + sittings * 2900) + 9000
    written += readers * (sittings * 700 + 1200) + 2500
    return read, written


def _text(chapters: Sequence[Chapter]) -> int:
    return sum(guess_tokens(chapter.document.text) for chapter in chapters)
