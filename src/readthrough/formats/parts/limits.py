"""How much input is taken. Each limit is checked before the slow work that it bounds."""

from collections import deque
from itertools import islice

from ...errors import InputError
from ...text.builder import MOST_WORDS, refuse_over_limit
from ...text.words import word_spans

MOST_BYTES = 100_000_000
_BETWEEN_WORDS = (*filter(str.isspace, map(chr, range(128))), "--", "..")


def check_size(size: int, name: str, *, unpacked: bool = False) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"{name} {'unpacks to' if unpacked else 'is'} over the limit of {MOST_BYTES // 1_000_000} MB. "
            "Split it, or save it without its pictures."
        )


def check_words(text: str) -> None:
    """Only these and characters beyond ASCII part words, so a text with few of them needs no counting yet."""
    if sum(map(text.count, _BETWEEN_WORDS)) + len(text.encode(errors="replace")) - len(text) >= MOST_WORDS:
        counted = deque(enumerate(islice(word_spans(text), MOST_WORDS + 1), 1), maxlen=1)
        refuse_over_limit(counted[0][0] if counted else 0)
