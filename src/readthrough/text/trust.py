"""The trust ledger: what a text spends that would be costly to fake, and what comes free.

Patterns miss things, so every count is a lower bound.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean
from typing import Literal

from ..languages import lexicon_of
from ..languages.language import Lexicon
from .document import Document, Span
from .skim import NUMBER
from .words import bare_words, count_words

SignalKind = Literal["number", "name", "quotation", "admission", "experience", "hedge", "certainty", "portable"]
COSTLY: tuple[SignalKind, ...] = ("number", "name", "quotation", "admission", "experience")
FREE: tuple[SignalKind, ...] = ("hedge", "certainty", "portable")

_PORTABLE_FROM_WORDS = 6
_VARIETY_WINDOW = 50
_CAPITALISED = r"(?:(?:Mrs?|Ms|Dra?|Sra?|Prof|St)\. )?[A-ZÀ-ÖØ-Þ][\w-]*[^\W_]"
_NAME = re.compile(rf"(?<![\w'’-]){_CAPITALISED}(?: (?:d[aeo]s? )?{_CAPITALISED})*")
_BEFORE_OPENING_WORD = re.compile(r"(?:^|[:“\"‘«(—\n]|\s')\W*$")
_QUOTATION = re.compile(r"“[^“”]+”|\"[^\"]+\"|«[^«»]+»|(?<!\w)[‘'](?=\w)(?:[^‘’']|(?<=\w)['’](?=\w))+['’](?!\w)")


@dataclass(frozen=True, slots=True)
class Signal(Span):
    kind: SignalKind


@dataclass(frozen=True)
class Ledger:
    signals: tuple[Signal, ...]
    counts: dict[SignalKind, int]
    sentences: int
    length_spread: float | None
    """The coefficient of variation of sentence length; None under four sentences."""
    variety: float | None
    """The share of different words in each fifty, averaged; None under fifty words."""


def count_trust(document: Document) -> Ledger | None:
    """The ledger, or None for a language that is not measured."""
    words = lexicon_of(document.language)
    if words is None:
        return None
    known_names = {
        word for sentence in document.sentences for name in names_in(sentence, set()) for word in name.text.split()
    }
    quotations = list(_quotations(document))
    signals = quotations + [s for sentence in document.sentences for s in _signals(sentence, words, known_names)]
    signals.sort(key=lambda signal: (signal.start, -signal.end))
    lengths = [count_words(sentence.text) for sentence in document.sentences]
    counts = Counter(signal.kind for signal in signals)
    return Ledger(
        signals=tuple(signals),
        counts={kind: counts[kind] for kind in COSTLY + FREE},
        sentences=len(lengths),
        length_spread=length_spread(lengths),
        variety=_variety([word for sentence in document.sentences for word in bare_words(sentence.text)]),
    )


MONOTONE_UNDER = 0.3


def length_spread(lengths: Sequence[int]) -> float | None:
    if len(lengths) < 4 or not (mean := fmean(lengths)):
        return None
    return round(sqrt(fmean((length - mean) ** 2 for length in lengths)) / mean, 2)


def _found(pattern: re.Pattern[str], span: Span, kind: SignalKind) -> list[Signal]:
    return [Signal(span.start + m.start(), span.start + m.end(), m[0], kind) for m in pattern.finditer(span.text)]


def _signals(sentence: Span, words: Lexicon, known_names: set[str]) -> list[Signal]:
    particular = [
        *_found(NUMBER, sentence, "number"),
        *_found(words.number, sentence, "number"),
        *names_in(sentence, known_names),
        *(_found(words.admission, sentence, "admission") or _found(words.experience, sentence, "experience"))[:1],
    ]
    signals = particular + _found(words.hedge, sentence, "hedge") + _found(words.certainty, sentence, "certainty")
    if not (particular or words.first_person.search(sentence.text)) and (
        count_words(sentence.text) >= _PORTABLE_FROM_WORDS
    ):
        signals.append(Signal(sentence.start, sentence.end, sentence.text, "portable"))
    return signals


def names_in(sentence: Span, known: set[str]) -> Iterator[Signal]:
    """Capitalised words. One that opens a sentence or a speech counts only if it is a name elsewhere."""
    for name in _found(_NAME, sentence, "name"):
        at = name.start - sentence.start
        first, _, rest = name.text.partition(" ")
        opens = _BEFORE_OPENING_WORD.search(sentence.text[max(0, at - 4) : at].rjust(min(at, 5), "x"))
        if name.text.isupper() and (rest or len(first) < 3):
            continue  # shouting
        if not opens or first in known or first.endswith("."):
            yield name
        elif rest:
            yield Signal(name.end - len(rest), name.end, rest, "name")


def _quotations(document: Document) -> Iterator[Signal]:
    """Block quotes, speech, and quoted words that are more than a term in scare quotes."""
    for block in document.blocks:
        if block.kind == "quote" or (block.kind == "paragraph" and block.text.startswith("—")):
            yield Signal(block.start, block.end, block.text, "quotation")
        elif block.kind in ("paragraph", "list_item"):
            for quoted in _found(_QUOTATION, block, "quotation"):
                if count_words(quoted.text) >= 3 or quoted.text[-2] in ",!?":
                    yield quoted


def _variety(words: list[str]) -> float | None:
    starts = range(0, len(words) - _VARIETY_WINDOW + 1, _VARIETY_WINDOW)
    shares = [len(set(words[at : at + _VARIETY_WINDOW])) / _VARIETY_WINDOW for at in starts]
    return round(fmean(shares), 2) if shares else None


def with_admissions(ledger: Ledger, sentences: list[Span]) -> Ledger:
    """With those that a model found and the word lists did not."""
    counted = [signal for signal in ledger.signals if signal.kind == "admission"]
    missed = [Signal(s.start, s.end, s.text, "admission") for s in sentences if not any(map(s.overlaps, counted))]
    return replace(
        ledger,
        signals=tuple(sorted((*ledger.signals, *missed), key=lambda signal: signal.start)),
        counts=ledger.counts | {"admission": len(counted) + len(missed)},
    )
