"""How much a stretch of text gives a reader to hold on to, by counting alone."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from ...languages import lexicon_of
from ...languages.commonness import commonness
from ...text.document import Document, Span
from ...text.trust import COSTLY, SignalKind, count_trust
from ...text.words import bare_words, count_words, counted

_VOCABULARY_FROM = 35
_FUNCTION_WORD = 5.9
_RARE_WORD = 2.8
_USUAL_REPEATED = 0.25
_USUAL_RARE = 0.07
_USUAL_COMMONNESS = 5.75
"""What nine passages in ten of ordinary prose stay under."""
_PARTICULARS: dict[SignalKind, str] = {
    "name": "name",
    "number": "number",
    "quotation": "quotation",
    "admission": "admission",
    "experience": "first-hand remark",
}


@dataclass(frozen=True)
class Tally:
    words: int
    signals: Counter[SignalKind]
    first_person: int
    abstract: int
    portable_share: float
    repeated: float = 0
    """The share of its telling words that it has already used."""
    rare: float = 0
    """The share of its words that few people know."""
    empty: float = 0
    """How far its words lean to the very commonest, which name nothing."""

    @property
    def needle(self) -> float:
        """From -2 to 2. Plain exposition comes out near 0."""
        per_word = 1 / max(self.words, 12)
        particular = min(0.12, sum(self.signals[kind] for kind in COSTLY) * per_word)
        personal = min(0.06, self.first_person * per_word)
        abstract = max(0.0, self.abstract * per_word - 0.03)
        hedged = (self.signals["hedge"] + self.signals["certainty"]) * per_word
        pull = 0.35 + 10 * particular + 7 * personal - 13 * abstract - 8 * hedged - 0.5 * self.portable_share
        pull -= 9 * max(0.0, self.repeated - _USUAL_REPEATED) + 22 * max(0.0, self.rare - _USUAL_RARE)
        return max(-2.0, min(2.0, pull - 7 * max(0.0, self.empty)))

    def __str__(self) -> str:
        """The figures that moved the needle."""
        found = [counted(self.signals[kind], name) for kind, name in _PARTICULARS.items() if self.signals[kind]]
        found = found or ["no names, numbers or quotations"]
        found.append(counted(self.abstract, "abstract noun"))
        if hedges := self.signals["hedge"]:
            found.append(counted(hedges, "hedge"))
        if self.rare > _USUAL_RARE:
            found.append(f"{self.rare:.0%} rare words")
        if self.repeated > _USUAL_REPEATED:
            found.append(f"{self.repeated:.0%} repeats among its telling words")
        if self.empty > 0:
            found.append("more of the commonest words than is usual")
        return f"Counted in {counted(self.words, 'word')}: {'; '.join(found)}."


class Tallies:
    def __init__(self, document: Document) -> None:
        ledger = count_trust(document)
        self._signals = ledger.signals if ledger else ()
        self._language = document.language
        self._lexicon = lexicon_of(document.language)

    def of(self, *spans: Span) -> Tally | None:
        """None in a language that is not measured."""
        if self._lexicon is None:
            return None
        text = "\n".join(span.text for span in spans)
        inside = [signal for signal in self._signals if any(map(signal.overlaps, spans))]
        portable = sum(
            len(s.cut(span.start, span.end).text)
            for s in inside
            if s.kind == "portable"
            for span in spans
            if s.overlaps(span)
        )
        return Tally(
            words=count_words(text),
            signals=Counter(signal.kind for signal in inside),
            first_person=len(self._lexicon.first_person.findall(text)),
            abstract=len(self._lexicon.abstract_noun.findall(text)),
            portable_share=portable / max(1, len(text)),
            **self._vocabulary(text),
        )

    def _vocabulary(self, text: str) -> dict[str, float]:
        """A sentence or a title has too few words to show any of these."""
        words = [word for word in bare_words(text) if word.isalpha()]
        if len(words) < _VOCABULARY_FROM:
            return {}
        how_common = {word: commonness(word, self._language) or 0 for word in words}
        telling = [word[:5] for word in words if how_common[word] < _FUNCTION_WORD][:_VOCABULARY_FROM]
        names = {name.lower() for name in re.findall(r"(?<=[\w,] )[A-ZÀ-Þ][a-zà-ÿ]+\b", text)}
        rare = {word for word in words if how_common[word] < _RARE_WORD and word not in names}
        return {
            "repeated": 1 - len(set(telling)) / len(telling) if telling else 0,
            "rare": (len(rare) + len(set(re.findall(r"\b[A-Z]{2,5}s?\b", text)) if not text.isupper() else ()) / 2)
            / len(words),
            "empty": fmean(how_common.values()) - _USUAL_COMMONNESS,
        }

    def most_telling(self, spans: list[Span], needle: float) -> Span | None:
        """The span that pulls hardest in the needle's direction, if any does."""
        pulls = [(tally.needle * needle, -at) for at, span in enumerate(spans) if (tally := self.of(span))]
        pull, at = max(pulls, default=(0.0, 0))
        return Span(spans[-at].start, spans[-at].end, spans[-at].text) if pull > 0 else None
