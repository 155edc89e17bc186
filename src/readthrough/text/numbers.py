"""The numbers in a text, by what they come to: "two hundred", "200" and "two hundred (200)" are one number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from ..languages import ENGLISH, LANGUAGES
from ..languages.language import Language
from ..languages.numerals import Numerals

_DIGITS = r"(?:(?<![\w.])\.)?\d+(?:[.:/]\d+|,\d{1,3}\b)*[⁰¹²³⁴-⁹⁻]*"
_START = re.compile(rf"(?P<digits>{_DIGITS})|[^\W\d_]+")
_BRACKET = re.compile(r" ?\(")
_AFTER_CURRENCY = re.compile(r"(?<=[$£€¥])|(?<=[$£€¥] )")
_SHORT_SCALE = re.compile(r"(k|m|bn)\b", re.IGNORECASE)
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "bn": 10**9}
_PLAIN = re.compile(r"[0-9]{1,15}(?:[.,][0-9]{1,9})?")
_NEXT_WORD = re.compile(r"[ -](\w+)")


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    figures: str
    """Without the marks between thousands. Only money loses other zeros, since 3.10 is not always 3.1."""
    is_ordinal: bool = False
    is_doubtful: bool = False
    """As "one" and "second" are, which are more often not numbers."""
    kind: Literal["number", "date", "time"] = "number"
    """A month or a weekday is a date."""

    @property
    def value(self) -> tuple[str, bool]:
        return self.figures, self.is_ordinal


def numbers_in(text: str, language: str) -> Iterator[Number]:
    """In a language that has no word lists, only those that are in figures."""
    at = 0
    while found := _START.search(text, at):
        at = found.end()
        if number := _number(found, language):
            number = _with_its_repeat(number, text, language)
            at = number.end
            yield number


def _number(found: re.Match[str], language: str) -> Number | None:
    known = LANGUAGES.get(language, ENGLISH)
    if found["digits"]:
        return _in_figures(found, known)
    if language in LANGUAGES and found[0].lower() in known.numerals:
        return _in_words(found, known.numerals)
    return None


def _with_its_repeat(number: Number, text: str, language: str) -> Number:
    bracket = _BRACKET.match(text, number.end)
    found = _START.match(text, bracket.end()) if bracket else None
    again = _number(found, language) if found else None
    if again and again.figures == number.figures and text.startswith(")", again.end):
        return replace(number, end=again.end + 1, is_doubtful=False)
    return number


def _in_figures(found: re.Match[str], language: Language) -> Number:
    text = found.string
    figures = re.sub(rf"\{language.thousands}(?=\d{{3}}\b)", "", found[0])
    if figures.startswith("."):
        figures = f"0{figures}"
    if ending := language.numerals.ordinal_ending.match(text, found.end()):
        return Number(found.start(), ending.end(), figures, is_ordinal=True)
    after = _NEXT_WORD.match(text, found.end())
    scale = language.numerals.scales.get(after[1].lower()) if after else None
    if _AFTER_CURRENCY.match(text, found.start()):
        figures = re.sub("[.,]00$", "", figures)
        if short := _SHORT_SCALE.match(text, found.end()):
            after = short
            scale = _SHORT_SCALES[short[1].lower()]
    if after and scale and _PLAIN.fullmatch(figures):
        value = Decimal(figures.replace(",", ".")) * scale
        return Number(found.start(), after.end(), f"{value.normalize():f}")
    return Number(found.start(), found.end(), figures)


def _in_words(found: re.Match[str], numerals: Numerals) -> Number:
    word = found[0].lower()
    parts = _with([], word, numerals)
    end = found.end()
    rounded = None
    while word not in numerals.ordinals and (following := _goes_on(found.string, end, parts, numerals)):
        if word in numerals.scales:
            rounded = Number(found.start(), end, str(sum(parts)))
        word = following[1].lower()
        parts = _with(parts, word, numerals)
        end = following.end()
    # In "two thousand and three thousand", the three belongs to the next number.
    after = _NEXT_WORD.match(found.string, end)
    if rounded and after and after[1].lower() in numerals.scales:
        return rounded
    is_doubtful = end == found.end() and word in numerals.doubtful
    return Number(found.start(), end, str(sum(parts)), word in numerals.ordinals, is_doubtful)


def _with(parts: list[int], word: str, numerals: Numerals) -> list[int]:
    """A number is a sum of falling parts. A scale multiplies those that are smaller than itself."""
    if scale := numerals.scales.get(word):
        smaller = sum(part for part in parts if part < scale)
        return [*(part for part in parts if part >= scale), (smaller or 1) * scale]
    return [*parts, numerals.ordinals.get(word) or numerals.cardinals[word]]


def _goes_on(text: str, end: int, parts: list[int], numerals: Numerals) -> re.Match[str] | None:
    """The next word, if it belongs to the same number."""
    last = parts[-1]
    following = _NEXT_WORD.match(text, end)
    if following and (scale := numerals.scales.get(following[1].lower())):
        is_spent = any(scale <= part < 10 * scale for part in parts)
        return following if 0 < last < scale and not is_spent else None
    if last < 20:
        return None
    following = (numerals.after_tens if last < 100 else numerals.after_hundreds).match(text, end)
    if not following:
        return None
    word = following[1].lower()
    value = numerals.ordinals.get(word) or numerals.cardinals.get(word, 0)
    room = 10 ** (len(str(last)) - len(str(last).rstrip("0")))
    return following if 0 < value < room else None
