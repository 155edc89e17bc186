"""A language's words for numbers, from the `numbers` table of its `words.toml`."""

import re
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Numerals:
    cardinals: dict[str, int]
    ordinals: dict[str, int]
    scales: dict[str, int]
    """Those that multiply the number before them."""
    doubtful: frozenset[str]
    """Those that, standing alone, are more often not numbers."""
    after_tens: re.Pattern[str]
    after_hundreds: re.Pattern[str]
    """Each takes what joins two words of one number, and then the second as its group."""
    ordinal_ending: re.Pattern[str]

    @classmethod
    def from_table(cls, table: dict[str, Any]) -> "Numerals":
        return cls(
            cardinals=_values(table["cardinals"]),
            ordinals=_values(table["ordinals"]),
            scales=_values(table["scales"]),
            doubtful=frozenset(table["doubtful"]),
            after_tens=re.compile(rf"(?:{table['after_tens']})(\w+)"),
            after_hundreds=re.compile(rf"(?:{table['after_hundreds']})(\w+)"),
            ordinal_ending=re.compile(table["ordinal_ending"]),
        )

    def __contains__(self, word: str) -> bool:
        return word in self.cardinals or word in self.ordinals or word in self.scales


def _values(entries: list[str]) -> dict[str, int]:
    return {word: int(value) for value, *words in map(str.split, entries) for word in words}
