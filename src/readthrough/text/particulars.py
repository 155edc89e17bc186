"""The numbers, names and quotations in a stretch of text, which a model must never make up."""

import re
from functools import lru_cache

from .builder import plain_document
from .quotes import quotations
from .trust import Signal, count_trust, names_in
from .words import bare_words

_DIGITS = re.compile(r"\d+(?:[.,:]\d+)*")
_THOUSANDS = re.compile(r",(?=\d{3}\b)")
_SHARE = re.compile(r"(\d+(?:[.,]\d+)*) ?(?:%|per ?cent|por cento)")


def particulars(text: str, language: str) -> list[Signal]:
    document = plain_document(text, language)
    if ledger := count_trust(document):
        return [signal for signal in ledger.signals if signal.kind in ("number", "name", "quotation")]
    names = [name for sentence in document.sentences for name in names_in(sentence, set())]
    return names + [Signal(*found.span(), found[0], "number") for found in _DIGITS.finditer(document.text)]


def invented(text: str, source: str, language: str, *, openers: bool = True) -> list[str]:
    """Those of `text` that `source` lacks. With `openers`, a sentence's first word is taken for a possible name."""
    said, words, figures, shares = _known_in(source, language)
    made_up = [figure for figure in _DIGITS.findall(text) if _THOUSANDS.sub("", figure) not in figures]
    made_up += [f"{figure}%" for figure in _SHARE.findall(text) if figure in figures and figure not in shares]
    made_up += [quoted for quoted in quotations(text) if f" {' '.join(bare_words(quoted))} " not in said]
    spelt = [s.text for s in particulars(text, language) if s.kind != "quotation" and not _DIGITS.search(s.text)]
    firsts = (sentence.text.split()[0] for sentence in plain_document(text, language).sentences if openers)
    for phrase in (*spelt, *(word for word in firsts if not _is_common(word, language))):
        if not words.issuperset(re.sub(r"'s$", "", word) for word in bare_words(phrase)):
            made_up.append(phrase)
    return list(dict.fromkeys(made_up))


@lru_cache(maxsize=1)
def _known_in(source: str, language: str) -> tuple[str, set[str], set[str], set[str]]:
    """Its words in order and as a set, its figures and its percentages. Many texts are held against one source."""
    said = bare_words(plain_document(source, language).text)
    words = {re.sub(r"'s$", "", part) for word in said for part in (word, *word.split("-"))}
    figures = {_THOUSANDS.sub("", figure) for figure in _DIGITS.findall(source)}
    return f" {' '.join(said)} ", words, figures, set(_SHARE.findall(source))


def _is_common(word: str, language: str) -> bool:
    from ..languages.commonness import commonness

    return (commonness(word, language) or 0) >= 5.3
