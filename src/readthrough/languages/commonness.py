"""How common a word is, from wordfreq."""

from functools import cache


@cache
def _measured() -> frozenset[str]:
    from wordfreq import available_languages

    # These need word splitters that are not installed.
    return frozenset(available_languages()) - {"zh", "ja", "ko"}


def commonness(word: str, language: str) -> float | None:
    """On the Zipf scale: 3 is once in a million words, and 6 once in a thousand. None for a language without counts."""
    from wordfreq import zipf_frequency

    return float(zipf_frequency(word, language)) if language in _measured() else None
