"""Counts, with no model. What depends on a doubtful sentence split is withheld, never guessed."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from ..languages import LANGUAGES
from ..text.document import Document, Span, within
from ..text.trust import MONOTONE_UNDER, Ledger, count_trust, length_spread
from ..text.words import count_words
from . import formulas
from .band import Band, band_of
from .signs import SignKind, signs_in

TRUSTED_FROM = 0.75
_BY_SENTENCE = ("grade", "fog", "ease", "spread", "subject_verb_gap", "long_sentence")
_ENDED = re.compile(r"[.!?…:;—][\W_]*$")
_PERHAPS_ABBREVIATED = re.compile(r"\b(?:[A-Z][a-z]?|[B-DF-HJ-NP-TV-Z]?[b-df-hj-np-tv-xz]{2,4})\.$")


class Spot(BaseModel):
    kind: SignKind
    text: str
    detail: str
    start: int
    end: int
    passage: int
    location: str


class Figures(BaseModel):
    words: int
    sentences: int | None = None
    grade: float | None = None
    fog: float | None = None
    ease: float | None = None
    spread: float | None = None
    """The coefficient of variation of sentence length."""
    monotone: bool | None = None


class PassageFigures(Figures):
    passage: int
    location: str


class Measurement(Figures):
    language: str
    band: Band
    """What long sentences and passives are marked against."""
    confidence: float | None = None
    """The share of words that lie in sentences whose ends are sure."""
    withheld: list[str] = []
    why_withheld: str | None = None
    findings: list[Spot] = []
    passages: list[PassageFigures] = []
    ledger: Ledger | None = None
    warnings: list[str] = []

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def measure(document: Document, band: Band | None = None) -> Measurement:
    band = band or band_of(None, None, document.language)
    result = Measurement(words=document.words, language=document.language, band=band, warnings=list(document.warnings))
    lengths = {sentence.start: count_words(sentence.text) for sentence in document.sentences}
    if not any(lengths.values()):
        return result
    if document.language not in LANGUAGES:
        result.withheld = [*_BY_SENTENCE, "findings", "ledger"]
        result.why_withheld = f"Only English and Portuguese are measured, and this is {document.language}."
        return result
    result.confidence = _confidence(document, lengths)
    result.ledger = count_trust(document)
    trusted = result.confidence >= TRUSTED_FROM
    if not trusted:
        result.withheld = [*_BY_SENTENCE, "ledger"]
        result.ledger = None
        result.why_withheld = f"Only {result.confidence:.0%} of the words are in sentences whose ends are sure."
    counter = formulas.WordCounter(document.language)
    parts = []
    for passage in document.passages:
        own = [
            s
            for s in within(document.sentences, passage.start, passage.end)
            if s.start >= passage.start and lengths[s.start]
        ]
        parts.append(counter.totals(sentence.text for sentence in own))
        figures = _figures(parts[-1], [lengths[s.start] for s in own], document.language) if trusted and own else {}
        place = {"passage": passage.number, "location": str(document.origin_at(passage.start))}
        result.passages.append(PassageFigures.model_validate({"words": passage.words} | place | figures))
    found = sorted(signs_in(document, band, sentences_trusted=trusted), key=lambda sign: sign[1].start)
    result.findings = [_finding(document, *sign) for sign in found]
    whole = (
        _figures(formulas.Totals.of(parts), list(filter(None, lengths.values())), document.language) if trusted else {}
    )
    return result.model_copy(update=whole)


def _figures(totals: formulas.Totals, lengths: Sequence[int], language: str) -> dict[str, Any]:
    spread = length_spread(lengths)
    scores = {way.__name__: round(way(totals, language), 1) for way in (formulas.grade, formulas.fog, formulas.ease)}
    return scores | {
        "sentences": len(lengths),
        "spread": spread,
        "monotone": None if spread is None else spread < MONOTONE_UNDER,
    }


def _finding(document: Document, kind: SignKind, span: Span, detail: str) -> Spot:
    passage = document.passage_at(span.start)
    origin = document.origin_at(span.start)
    return Spot(
        kind=kind,
        text=span.text,
        detail=detail,
        start=span.start,
        end=span.end,
        passage=passage.number,
        location=str(origin),
    )


def _confidence(document: Document, lengths: dict[int, int]) -> float:
    doubtful = 0.0
    for sentence in document.sentences:
        text = sentence.text
        words = lengths[sentence.start]
        runs_on = words > 180 or (words > 55 and len(re.findall("[,;:—]", text)) < words / 30)
        if runs_on or text.count("\n") > 1:
            doubtful += words
        elif not _ENDED.search(text[-8:]):
            # A list's item, or a short line on its own, ends where its line does.
            alone = len(lengths) == 1 and words <= 25
            doubtful += 0 if alone or document.block_at(sentence.start).kind == "list_item" else words
        elif _PERHAPS_ABBREVIATED.search(text[-8:]) and sentence.end < document.block_at(sentence.start).end:
            doubtful += words / 2
    return round(1 - doubtful / sum(lengths.values()), 2)
