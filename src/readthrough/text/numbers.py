"""The numbers in a text, by what they come to: "two hundred", "200" and "two hundred (200)" are one number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from ..languages import ENGLISH, LANGUAGES
from ..languages.language import Language
from ..languages.numerals import Numerals

_DIGITS = r"(?:(?<![\w.])\.)?\d+(?:[.:/]\d+|,\d{1,3}\b)*[⁰¹²³⁴-⁹⁻]*"
_START = re.compile(rf"(?P<digits>{_DIGITS})|[^\W\d_]+")
_IN_BRACKETS = re.compile(rf" ?\(({_DIGITS})\)")
_PLAIN = re.compile(r"[0-9]{1,15}(?:[.,][0-9]{1,9})?")
_NEXT_WORD = re.compile(r"[ -](\w+)")


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    figures: str
    """Without the marks between thousands. Other zeros stay, since 3.10 is not always 3.1."""
    is_ordinal: bool = False
    is_doubtful: bool = False
    """As "one" and "second" are, which are more often not numbers."""

    @property
    def value(self) -> tuple[str, bool]:
        return self.figures, self.is_ordinal


def numbers_in(text: str, language: str) -> Iterator[Number]:
    """In a language that has no word lists, only those that are in figures."""
    known = LANGUAGES.get(language, ENGLISH)
    at = 0
    while found := _START.search(text, at):
        at = found.end()
        if found["digits"]:
            number = _in_figures(found, known)
        elif language in LANGUAGES and found[0].lower() in known.numerals:
            number = _in_words(found, known.numerals)
        else:
            continue
        again = _IN_BRACKETS.match(text, number.end)
        if again and _figures(again[1], known) == number.figures:
            number = replace(number, end=again.end(), is_doubtful=False)
        at = number.end
        yield number


def _figures(digits: str, language: Language) -> str:
    figures = re.sub(rf"\{language.thousands}(?=\d{{3}}\b)", "", digits)
    return f"0{figures}" if figures.startswith(".") else figures


def _in_figures(found: re.Match[str], language: Language) -> Number:
    figures = _figures(found[0], language)
    if ending := language.numerals.ordinal_ending.match(found.string, found.end()):
        return Number(found.start(), ending.end(), figures, is_ordinal=True)
    after = _NEXT_WORD.match(found.string, found.end())
    if after and (scale := language.numerals.scales.get(after[1].lower())) and _PLAIN.fullmatch(figures):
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
