"""Whether a dictionary has an English word in lower case, with a capital, or both ways."""

import re
from functools import cache
from typing import Any

from ..language import Entry


@cache
def _dictionary() -> Any:
    from spylls.hunspell import Dictionary

    return Dictionary.from_files("en_US")


def entry_for(word: str) -> Entry:
    """Of a capitalised word. The dictionary is American, so "utilise" and "behaviour" are looked up as it has them."""
    american = re.sub(r"(?<=\w{3})is(?=e|ing|ation)", "iz", re.sub(r"(?<=\w{3})our", "or", word))
    # It lacks many such as "benchmarking". Surnames such as Keating have shorter stems.
    stem = re.sub(r"(?<=\w{7})ing$", "", word)
    if not any(_dictionary().lookup(spelling.lower()) for spelling in (word, american, stem)):
        return "name"
    return "either" if _dictionary().dic.homonyms(word) else "word"
