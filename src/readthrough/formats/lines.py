"""Find the very line of a text file on which some words start. A Document knows only that of their block."""

from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..text.words import bare_words
from .markdown.typed import LINE_END
from .parts.encoding import decode
from .parts.limits import read_file

_SOUGHT = 4
_MOST_LINES = 200


def line_of(file: Path, first: int, words: str) -> int:
    """`first` is the block's line, which stands if the words are not found as they are typed."""
    sought = bare_words(words)[:_SOUGHT]
    with suppress(InputError, OSError):
        lines = LINE_END.sub("\n", decode(read_file(file), file.name)).split("\n")[first - 1 : first + _MOST_LINES]
        typed = [(word, number) for number, line in enumerate(lines, first) for word in bare_words(line)]
        for at, (_, number) in enumerate(typed):
            if [word for word, _ in typed[at : at + len(sought)]] == sought:
                return number
    return first
