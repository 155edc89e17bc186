"""What a word is. Every count in the product comes from here."""

import re
from collections.abc import Iterator
from itertools import islice

WORDS_A_MINUTE = 238

# Chinese and Japanese have no spaces; two characters come close to one English word of reading.
UNSPACED = "\u3040-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f"
# Nor have Thai, Lao and Khmer, whose words have between three and four letters, each with any marks.
_LETTERS = "\u0e01-\u0e30\u0e32\u0e33\u0e40-\u0e46\u0e81-\u0eb0\u0eb2\u0eb3\u0ec0-\u0ec6\u1780-\u17b3"
_MARKS = "\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u0eb1\u0eb4-\u0ebc\u0ec8-\u0ecd\u17b4-\u17d3"
_INSIDE = rf"[^\s—–―…{UNSPACED}{_LETTERS}\u3000-\u303f\uff01-\uff0f.-]"
_WORD = re.compile(
    rf"[{UNSPACED}]{{1,2}}|(?:[{_LETTERS}][{_MARKS}]*){{1,4}}|[^\W_](?:{_INSIDE}+|-(?!-)|\.(?!\.)|(?<=\d)–(?=\d))*+"
)
_TRAILING = re.compile(r"\W+$")


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def word_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each word's offsets, with any punctuation that follows it closely."""
    return (match.span() for match in _WORD.finditer(text))


def bare_words(text: str) -> list[str]:
    """The words in lower case, without punctuation and with straight apostrophes, for comparing."""
    words = _WORD.findall(text.lower().replace("’", "'"))
    return [word if word[-1].isalnum() else _TRAILING.sub("", word) for word in words]


def opening(text: str, words: int) -> str:
    """The first `words` words of `text`, or all of it if it has no more."""
    spans = list(islice(word_spans(text), words + 1))
    return text if len(spans) <= words else text[: spans[words - 1][1]]


def shortened(text: str, words: int) -> str:
    """`text`, cut to `words` words with an ellipsis if it is longer."""
    kept = opening(text, words)
    return text if kept == text else kept.rstrip(",;:.") + "…"


def counted(number: int, thing: str) -> str:
    return f"{f'{number:,}' if number else 'no'} {thing}{'' if number == 1 else 's'}"


def reading_time(words: int) -> str:
    seconds = words * 60 / WORDS_A_MINUTE
    if seconds < 55:
        return f"{max(5, round(seconds / 5) * 5)} seconds"
    return counted(round(seconds / 60), "minute")


_COMMON = frozenset(
    "what when where which that this with from does have about there your were they them their would could "
    "should think feel like make made part piece".split()
)


def keywords(text: str) -> set[str]:
    """The stems of the words that carry the meaning."""
    return {word.removesuffix("s")[:6] for word in bare_words(text) if len(word) > 3 and word not in _COMMON}
