"""Which language a text is in."""

import re
from functools import cache
from typing import Any

from ..errors import InputError

_SAMPLE = 1500


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # The three-letter labels are dialects and creoles that draw votes from their larger neighbours.
    identifier.set_languages([label for label in identifier.labels if len(label) == 2])
    return identifier


def language_code(given: str) -> str:
    """The ISO 639-1 code in a tag such as pt-BR."""
    if found := re.fullmatch(r"([a-z]{2})(?:[-_][\w-]+)?", given.strip().lower()):
        return found[1]
    raise InputError(f"{given!r} is not a language code. Give one of two letters, such as en, pt or ja.")


def detect_language(text: str) -> str:
    """An ISO 639-1 code, from the start, middle and end of `text`. Too few words to tell count as English."""
    if not text.strip():
        return "en"
    if len(text) > 3 * _SAMPLE:
        text = " ".join(text[at : at + _SAMPLE] for at in (0, len(text) // 2, len(text) - _SAMPLE))
    language, confidence = _identifier().classify(text)
    return str(language) if confidence >= 0.4 else "en"
