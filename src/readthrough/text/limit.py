"""How many words are taken."""

from dataclasses import dataclass

from ..errors import InputError
from .words import count_words

MOST_WORDS = 2_000_000
_CHUNK = 500_000
_BETWEEN_WORDS = (*" \n\t\r\f\v\x1c\x1d\x1e\x1f", "--", "..")


class TooLong(InputError):
    pass


@dataclass(frozen=True)
class Limit:
    words: int = MOST_WORDS
    advice: str = "Split it, and give one part."

    def check(self, words: int) -> None:
        if words > self.words:
            raise TooLong(f"This text is over the limit of {self.words:,} words. {self.advice}")

    @property
    def in_source(self) -> int:
        """Markup, code and notes are not words of the text, so only a source far over the limit is sure to be."""
        return min(MOST_WORDS, max(200_000, 4 * self.words))

    def check_source(self, text: str) -> None:
        """Refuse quickly, before the slow work of reading it."""
        # Only these and characters beyond ASCII part words, so a text with few of them needs no counting.
        if len(text) < self.in_source or (text.isascii() and _has_few_gaps(text, self.in_source)):
            return
        words = 0
        for at in range(0, len(text), _CHUNK):
            words += count_words(text[at : at + _CHUNK])
            # Each cut may fall inside a word, which is then counted twice.
            if words - at // _CHUNK > self.in_source:
                self.check(words)


ANY_TEXT = Limit()


def _has_few_gaps(text: str, most: int) -> bool:
    gaps = 0
    for gap in _BETWEEN_WORDS:
        gaps += text.count(gap)
        if gaps >= most:
            return False
    return True
