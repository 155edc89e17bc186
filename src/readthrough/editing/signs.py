"""Signs of difficulty that code can find and locate."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from ..languages import LANGUAGES
from ..languages.commonness import commonness
from ..languages.language import Language
from ..text.document import Document, Span
from ..text.words import count_words
from .band import Band

SignKind = Literal[
    "nominalisation", "repeated_term", "not_x_but_y", "subject_verb_gap", "long_sentence", "hidden_actor"
]
Sign = tuple[SignKind, Span, str]

REPEATED_FROM = 5
GAP_FROM = 8
_PASSIVES_ARE_USUAL_FROM = 13
"""Academics expect the passive, so for them only one that hides who decides, believes or is obliged is marked."""
_TOO_COMMON = 5.5
_TERM = re.compile(r"[^\W\d_]{4,}(?:-[^\W\d_]+)*(?![\w'’])")
_PIECE = re.compile(r"[\w'’-]+|[,;:()—]")


class _Grammar:
    def __init__(self, language: Language) -> None:
        self.nominalisation = re.compile(language.source_of("nominalisation"), re.IGNORECASE)
        self.contrast = re.compile(language.source_of("contrast"), re.IGNORECASE)
        self.finite_verb = re.compile(language.source_of("finite_verb"))
        self.past_or_participle = re.compile(language.source_of("past_or_participle"))
        self.after_participle = re.compile(language.source_of("after_participle"))
        self.agentless = re.compile(language.source_of("agentless"), re.IGNORECASE)
        self.evasive = re.compile(language.source_of("evasive"), re.IGNORECASE)
        self.not_from_a_verb = frozenset(language.words["not_from_a_verb"])
        self.opens_subject = frozenset(language.words["opens_subject"])
        self.relatives = frozenset(language.words["relatives"])
        self.conjunctions = frozenset(language.words["conjunctions"])

    def is_finite(self, word: str, before: str, following: str) -> bool:
        """`before` is the sentence so far."""
        if self.finite_verb.fullmatch(word):
            return True
        if not self.past_or_participle.fullmatch(word) or self.after_participle.fullmatch(following):
            return False
        return not self.finite_verb.fullmatch(before.split()[-1])


def signs_in(document: Document, band: Band, *, sentences_trusted: bool) -> Iterator[Sign]:
    language = document.language
    sentences = document.sentences
    grammar = _Grammar(LANGUAGES[language])
    longest = round(10 + 2 * band.ceiling)
    uses: dict[str, list[int]] = defaultdict(list)
    for sentence in sentences:
        for found in grammar.nominalisation.finditer(sentence.text):
            if found[0].lower().removesuffix("s") not in grammar.not_from_a_verb:
                yield "nominalisation", sentence.cut(sentence.start + found.start(), sentence.start + found.end()), ""
        for found in _TERM.finditer(sentence.text):
            uses[found[0].lower()].append(sentence.start + found.start())
        if sentences_trusted and (length := count_words(sentence.text)) > longest:
            yield "long_sentence", sentence, f"{length} words, where over {longest} is long for this audience"
        for found in grammar.agentless.finditer(sentence.text):
            if band.floor < _PASSIVES_ARE_USUAL_FROM or grammar.evasive.search(sentence.text[: found.start()]):
                yield "hidden_actor", sentence, f"“{found[0]}” does not say by whom"
                break
        if sentences_trusted and (gap := _gap(sentence, grammar)):
            yield "subject_verb_gap", gap[0], f"about {gap[1]} words between subject and verb (an estimate)"
    for term, places in uses.items():
        if len(places) >= REPEATED_FROM and (commonness(term, language) or 0) < _TOO_COMMON:
            yield "repeated_term", document.span(places[0], places[0] + len(term)), f"{len(places)} times"
    for block in (block for block in document.blocks if block.kind in ("paragraph", "list_item")):
        for found in grammar.contrast.finditer(block.text):
            yield "not_x_but_y", block.cut(block.start + found.start(), block.start + found.end()), ""


def _gap(sentence: Span, grammar: _Grammar) -> tuple[Span, int] | None:
    """From a subject that opens the sentence to the first verb that no clause inside it claims."""
    if sentence.text.partition(" ")[0].lower() not in grammar.opens_subject:
        return None
    pieces = list(_PIECE.finditer(sentence.text[:600]))
    words = clauses = 0
    for piece, following in pairwise(pieces[2:]):
        word = piece[0].lower()
        if word in ";:" or (word == "," and following[0] in grammar.conjunctions):
            return None
        if word in ",()—":
            if words and following[0].lower() not in grammar.relatives:
                clauses = 0
            continue
        if grammar.is_finite(word, sentence.text[: piece.start()], following[0]):
            if not clauses:
                subject_to_verb = sentence.cut(sentence.start, sentence.start + piece.end())
                return (subject_to_verb, words) if words >= GAP_FROM else None
            clauses -= 1
        if word in grammar.relatives:
            clauses += 1
        words += 1
    return None
