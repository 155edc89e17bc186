"""The numbers and units in a wording, by what they come to."""

import re
from collections import Counter
from collections.abc import Iterator

from ..languages import ENGLISH, LANGUAGES
from ..languages.language import Language
from .small_words import SHORT_WORDS, UNITS, Mention, number_words

_FIGURE = re.compile(
    r"(?P<sign>(?<![\w.])[-−+](?=\d))?(?P<currency>R?\$|[£€¥])? ?(?P<digits>(?:(?<![\w.])\.)?\d+(?:[.:/]\d+"
    r"|,\d{1,3}\b)*[⁰¹²³⁴-⁹⁻]*)"
    r"|(?P<word>[^\W\d_]+)"
)
_AFTER = re.compile(r"[ -]?(?:per ?(?=cent)|por (?=cento))?(?P<unit>%|°\w?|[ap]\.m|[^\W\d_]+(?:/\w+)?)")


def figures_in(text: str, language: str) -> Iterator[Mention]:
    spelt = number_words(language)
    known = LANGUAGES.get(language, ENGLISH)
    end = 0
    for found in _FIGURE.finditer(text):
        if found.start() < end:
            continue
        word = (found["word"] or "").lower()
        end = found.end()
        if word in spelt:
            digits, end = _with_its_ones(spelt[word], text, end, known)
        elif word == "one" and _is_measure(text, end):
            digits = "1"
        elif word:
            continue
        else:
            digits = re.sub(rf"\{known.thousands}(?=\d{{3}}\b)", "", found["digits"])
        digits = f"0{digits}" if digits.startswith(".") else digits
        words = text[found.start() : end].strip()
        yield "number", ("-" if found["sign"] in ("-", "−") else "") + digits, words
        if found["currency"]:
            yield "unit", f"{digits} {found['currency']}", words
        if (after := _AFTER.match(text, end)) and (unit := _unit(after["unit"])):
            yield "unit", f"{digits} {unit}", words + after[0]


def _with_its_ones(digits: str, text: str, end: int, language: Language) -> tuple[str, int]:
    """Twenty-one is one number. Gives its figures, and where its words end."""
    if not re.fullmatch("[2-9]0", digits):
        return digits, end
    found = re.compile(rf"(?:{language.source_of('after_tens')})(\w+)").match(text, end)
    if not found:
        return digits, end
    word = found[1].lower()
    ones = "1" if word in language.words["one"] else number_words(language.code).get(word, "")
    return (digits[0] + ones, found.end()) if len(ones) == 1 else (digits, end)


def _is_measure(text: str, end: int) -> bool:
    after = _AFTER.match(text, end)
    return bool(after and after["unit"] in (*UNITS, "mg", "ml"))


def _unit(word: str) -> str | None:
    return UNITS.get(word.lower() if len(word) > 3 else word) or _symbol(word)


def _symbol(word: str) -> str | None:
    """MW, mg, km/h and the like, in which case matters."""
    if word == "cent":
        return "%"
    plain = word.lower() in SHORT_WORDS or (
        len(word) > 2 and word.islower() and re.search("[aeiou]", word) and "/" not in word
    )
    return None if plain or (len(word) > 2 and word.istitle()) or (len(word) > 4 and "/" not in word) else word


def figures_swapped(old: str, new: str) -> bool:
    """Whether figures changed places, as against moving along with the words beside them."""

    def company(text: str) -> Counter[str]:
        return Counter(re.findall(r"\d[\d.,]*\W*(?:[^\W\d]+)?", text.lower()))

    return company(old) != company(new) or re.sub(r"\d", "", old) == re.sub(r"\d", "", new)
