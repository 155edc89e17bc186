"""All that the product knows of one language. Its word lists are the `words.toml` in its package."""

import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any, Literal

from .numerals import Numerals
from .phrases import Phrase

_NEVER = "(?!)"

Entry = Literal["word", "name", "either"]


@dataclass(frozen=True)
class Formula:
    per_word: float
    """For each word of the average sentence."""
    per_syllable: float
    """For each syllable of the average word."""
    constant: float

    def score(self, length: float, beats: float) -> float:
        return self.per_word * length + self.per_syllable * beats + self.constant


@dataclass(frozen=True)
class Fog:
    """The last two are weights on a share of the words."""

    per_word: float
    per_long_word: float = 0
    per_unfamiliar_word: float = 0


@dataclass(frozen=True)
class Lexicon:
    number: re.Pattern[str]
    admission: re.Pattern[str]
    experience: re.Pattern[str]
    hedge: re.Pattern[str]
    certainty: re.Pattern[str]
    first_person: re.Pattern[str]
    abstract_noun: re.Pattern[str]


@dataclass(frozen=True)
class Claims:
    """The small words of one kind, such as negations. The pattern has a group for each sense."""

    kind: str
    pattern: re.Pattern[str]
    senses: list[str]


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    count_syllables: Callable[[str], int]
    grade: Formula
    flesch: Formula
    fog: Fog
    thousands: str
    """What stands between a number's thousands."""
    stock_phrases: Sequence[Phrase] = ()
    entry_for: Callable[[str], Entry] | None = None
    """What a dictionary makes of a capitalised word, where there is a dictionary."""
    grades_above_english: int = 0
    """How much higher the same audience's band is."""
    shortest_after_hyphen: int = 4
    """The fewest letters in the second half of a hyphenated word."""

    @cached_property
    def words(self) -> dict[str, Any]:
        return tomllib.loads((files(f"{__package__}.{self.code}") / "words.toml").read_text("utf-8"))

    def source_of(self, pattern: str) -> str:
        return "|".join(self.words["patterns"].get(pattern, [_NEVER]))

    @cached_property
    def lexicon(self) -> Lexicon:
        sources = {name: "|".join(ways).replace("'", "['’]") for name, ways in self.words["signals"].items()}
        return Lexicon(**{name: re.compile(rf"\b(?:{source})\b", re.IGNORECASE) for name, source in sources.items()})

    @cached_property
    def claims(self) -> list[Claims]:
        claims = []
        for kind, senses in self.words["claims"].items():
            groups = "|".join(f"({'|'.join(ways)})" for ways in senses.values())
            claims.append(Claims(kind, re.compile(rf"\b(?:{groups})\b", re.IGNORECASE), list(senses)))
        return claims

    @cached_property
    def countries(self) -> dict[str, list[str]]:
        """For a country's name or its people's, both."""
        groups = [line.split() for line in self.words.get("countries", [])]
        return {word: group for group in groups for word in group}

    @cached_property
    def numerals(self) -> Numerals:
        return Numerals.from_table(self.words["numbers"])


@lru_cache(maxsize=200_000)
def syllables(word: str, language: Language) -> int:
    """Of a lower-case word."""
    if "-" in word.strip("-"):
        return sum(syllables(part, language) for part in word.split("-") if part)
    return language.count_syllables(word)


def by_hyphenation(patterns: str) -> Callable[[str], int]:
    @cache
    def hyphenator() -> Any:
        import pyphen

        return pyphen.Pyphen(lang=patterns, left=1, right=1)

    return lambda word: len(hyphenator().positions(word[:40])) + 1
