"""The numbers, names and quotations in a stretch of text, which a model must never make up."""

import re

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
    known = plain_document(source, language)
    words = {re.sub(r"'s$", "", part) for word in bare_words(known.text) for part in (word, *word.split("-"))}
    figures = {_THOUSANDS.sub("", figure) for figure in _DIGITS.findall(source)}
    made_up = [figure for figure in _DIGITS.findall(text) if _THOUSANDS.sub("", figure) not in figures]
    shares = set(_SHARE.findall(source))
    made_up += [f"{figure}%" for figure in _SHARE.findall(text) if figure in figures and figure not in shares]
    made_up += [quoted for quoted in quotations(text) if not _said(quoted, known.text)]
    spelt = [s.text for s in particulars(text, language) if s.kind != "quotation" and not _DIGITS.search(s.text)]
    firsts = (sentence.text.split()[0] for sentence in plain_document(text, language).sentences if openers)
    for phrase in (*spelt, *(word for word in firsts if not _is_common(word, language))):
        if not words.issuperset(re.sub(r"'s$", "", word) for word in bare_words(phrase)):
            made_up.append(phrase)
    return list(dict.fromkeys(made_up))


def _said(quoted: str, source: str) -> bool:
    return f" {' '.join(bare_words(quoted))} " in f" {' '.join(bare_words(source))} "


def _is_common(word: str, language: str) -> bool:
    from ..languages.commonness import commonness

    return (commonness(word, language) or 0) >= 5.3
