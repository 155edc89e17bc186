"""The languages that are measured and edited. Any other is still read, by a model that knows it."""

from .en import ENGLISH
from .language import Lexicon
from .pt import PORTUGUESE

__all__ = ["ENGLISH", "LANGUAGES", "lexicon_of"]

LANGUAGES = {language.code: language for language in (ENGLISH, PORTUGUESE)}


def lexicon_of(language: str) -> Lexicon | None:
    return LANGUAGES[language].lexicon if language in LANGUAGES else None
