"""Readability formulas. Nothing in the product optimises toward them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import NamedTuple

from ..languages import LANGUAGES
from ..languages.commonness import commonness
from ..languages.language import syllables
from ..text.words import bare_words

_FAMILIAR = 5000
"""A word outside this many of the commonest is unfamiliar."""
_USUAL_EASE = 62
_USUAL_COMMONNESS = 4.6
_EASE_A_STEP = 120
"""Flesch's score and the words' commonness in ordinary essays and fiction, and the ratio of their spreads there."""
_FUNCTION_WORD = 6
"""Words commoner than this are grammar, and say nothing of a text's vocabulary."""
_SLIGHT = re.compile(r"(?:es|ed|ing)$")


@cache
def _familiar_words(language: str) -> frozenset[str]:
    from wordfreq import top_n_list

    return frozenset(top_n_list(language, _FAMILIAR))


@dataclass(frozen=True)
class Totals:
    sentences: int = 0
    words: int = 0
    syllables: int = 0
    long_words: int = 0
    unfamiliar: int = 0
    commonness: float = 0
    """That of a stretch's different words, averaged, times its number of words."""

    @staticmethod
    def of(parts: Iterable["Totals"]) -> "Totals":
        return Totals(*map(sum, zip(*(vars(part).values() for part in parts), strict=True)))

    def __add__(self, other: "Totals") -> "Totals":
        return Totals.of([self, other])

    def __sub__(self, other: "Totals") -> "Totals":
        return self + Totals(*(-count for count in vars(other).values()))


class _Word(NamedTuple):
    syllables: int
    commonness: float
    is_telling: bool
    is_long: bool
    is_unfamiliar: bool


class WordCounter:
    """Remembers each word's figures, since a text uses few words many times."""

    def __init__(self, language: str) -> None:
        self._language = LANGUAGES[language]
        self._look_up = cache(self._figures_of)

    def totals(self, sentences: Iterable[str]) -> Totals:
        sentences = list(sentences)
        uses = Counter(bare_words("\n".join(sentences)))
        words = [(self._look_up(word), times) for word, times in uses.items()]
        telling = [word.commonness for word, _ in words if word.is_telling]
        return Totals(
            sentences=len(sentences),
            words=uses.total(),
            syllables=sum(word.syllables * times for word, times in words),
            long_words=sum(times for word, times in words if word.is_long),
            unfamiliar=sum(times for word, times in words if word.is_unfamiliar),
            commonness=fmean(telling or [_USUAL_COMMONNESS]) * uses.total(),
        )

    def _figures_of(self, word: str) -> _Word:
        language = self._language
        count = syllables(word, language)
        how_common = commonness(word, language.code) or 0
        may_be_unfamiliar = bool(language.fog.per_unfamiliar_word) and not word.isdecimal()
        return _Word(
            syllables=count,
            commonness=how_common,
            is_telling=word.isalpha() and 0 < how_common < _FUNCTION_WORD,
            is_long="-" not in word and count >= 3 and syllables(_SLIGHT.sub("", word), language) >= 3,
            is_unfamiliar=may_be_unfamiliar and word not in _familiar_words(language.code),
        )


def grade(totals: Totals, language: str) -> float:
    """Flesch-Kincaid."""
    return LANGUAGES[language].grade.score(totals.words / totals.sentences, totals.syllables / totals.words)


def fog(totals: Totals, language: str) -> float:
    weights = LANGUAGES[language].fog
    hard = weights.per_long_word * totals.long_words + weights.per_unfamiliar_word * totals.unfamiliar
    return weights.per_word * totals.words / totals.sentences + hard / totals.words


def ease(totals: Totals, language: str) -> float:
    """The mean of Flesch's reading ease and of how common the content words are, put on the same scale."""
    flesch = LANGUAGES[language].flesch.score(totals.words / totals.sentences, totals.syllables / totals.words)
    return (flesch + _USUAL_EASE + _EASE_A_STEP * (totals.commonness / totals.words - _USUAL_COMMONNESS)) / 2
