"""The numbers, names and quotations in a stretch of text, which a model must never make up."""

import re
from dataclasses import dataclass
from functools import lru_cache

from .builder import plain_document
from .dates import numbers_and_dates
from .numbers import Number
from .quotes import quotations
from .trust import Signal, count_trust, names_in
from .words import bare_words

_DIGITS = re.compile(r"\d+(?:[.,:]\d+)*")
_THOUSANDS = re.compile(r",(?=\d{3}\b)")
_SHARE = re.compile(" ?(?:%|per ?cent|por cento)")


@dataclass(frozen=True)
class _Known:
    said: str
    """Its bare words, in order."""
    words: set[str]
    figures: set[str]
    numbers: set[tuple[str, bool]]
    """The value of each, however it is written."""
    shares: set[str]


def particulars(text: str, language: str) -> list[Signal]:
    document = plain_document(text, language)
    if ledger := count_trust(document):
        return [signal for signal in ledger.signals if signal.kind in ("number", "name", "quotation")]
    names = [name for sentence in document.sentences for name in names_in(sentence, set())]
    return names + [Signal(*found.span(), found[0], "number") for found in _DIGITS.finditer(document.text)]


def invented(text: str, source: str, language: str, *, openers: bool = True) -> list[str]:
    """Those of `text` that `source` lacks. With `openers`, a sentence's first word is taken for a possible name."""
    known = _known_in(source, language)
    numbers = numbers_and_dates(text, language)
    restated = [number for number in numbers if number.value in known.numbers]
    rest = _without_other_forms(text, numbers, known)
    made_up = [figure for figure in _DIGITS.findall(rest) if _THOUSANDS.sub("", figure) not in known.figures]
    made_up += [f"{figures}%" for figures in _shares(restated, text) if figures not in known.shares]
    made_up += [quoted for quoted in quotations(text) if f" {' '.join(bare_words(quoted))} " not in known.said]
    spelt = [s.text for s in particulars(rest, language) if s.kind != "quotation" and not _DIGITS.search(s.text)]
    firsts = (sentence.text.split()[0] for sentence in plain_document(rest, language).sentences if openers)
    for phrase in (*spelt, *(word for word in firsts if not _is_common(word, language))):
        if not known.words.issuperset(re.sub(r"'s$", "", word) for word in bare_words(phrase)):
            made_up.append(phrase)
    return list(dict.fromkeys(made_up))


def _without_other_forms(text: str, numbers: list[Number], known: _Known) -> str:
    """Takes out each number or date that the source has. Its very figures stay, since they can be part of a name."""
    spans = {(one.start, one.end) for one in numbers if not one.is_doubtful}
    spans -= {(one.start, one.end) for one in numbers if one.value not in known.numbers}
    for start, end in sorted(spans, reverse=True):
        if text[start:end] not in known.figures:
            text = f"{text[:start]}a{text[end:]}"
    return text


@lru_cache(maxsize=1)
def _known_in(source: str, language: str) -> _Known:
    """Many texts are held against one source."""
    said = bare_words(plain_document(source, language).text)
    words = {re.sub(r"'s$", "", part) for word in said for part in (word, *word.split("-"))}
    figures = {_THOUSANDS.sub("", figure) for figure in _DIGITS.findall(source)}
    numbers = [
        one for one in numbers_and_dates(source, language) if not one.is_doubtful or _SHARE.match(source, one.end)
    ]
    return _Known(f" {' '.join(said)} ", words, figures, {one.value for one in numbers}, set(_shares(numbers, source)))


def _shares(numbers: list[Number], text: str) -> list[str]:
    return [number.figures for number in numbers if _SHARE.match(text, number.end)]


def _is_common(word: str, language: str) -> bool:
    from ..languages.commonness import commonness

    return (commonness(word, language) or 0) >= 5.3
