"""Shorten a sentence's stock phrases."""

import re

from ...languages import LANGUAGES


def plainer(sentence: str, language: str) -> str:
    for phrase in LANGUAGES[language].stock_phrases:
        for found in reversed(list(re.finditer(rf"\b{phrase.wordy}\b(?![-'’])", sentence, re.IGNORECASE))):
            before = sentence[: found.start()]
            after = sentence[found.end() :]
            is_a_title = found[0][1:] != found[0][1:].lower()
            if phrase.fits(before, after) and not is_a_title:
                rest = phrase.plain + after
                sentence = before + (rest[0].upper() + rest[1:] if found[0][0].isupper() else rest)
    return sentence
