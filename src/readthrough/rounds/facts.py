"""What a book states, sorted so that facts which could disagree meet in one brief of bounded size."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from typing import Literal

from rapidfuzz.distance import OSA

from ..text.document import Document, Span
from ..text.passages import parts_of
from ..text.trust import names_in
from .manuscript import Chapter

FactKind = Literal["looks", "age", "name", "kin", "past", "time", "place", "object", "knowledge"]
BUNDLE_CHARACTERS = 22_000
"""With its instructions and its answer, a brief of this size fits a context of 16,000 tokens."""
_PART_WORDS = 2600
_MOST_SPELLINGS = 24
_LINE_CHARACTERS = 14


@dataclass(frozen=True)
class Fact:
    about: str
    kind: FactKind
    says: str
    chapter: int
    span: Span

    @property
    def size(self) -> int:
        return len(self.about) + len(self.says) + _LINE_CHARACTERS


def parts_to_check(chapters: Sequence[Chapter]) -> list[tuple[Chapter, Span]]:
    return [(chapter, part) for chapter in chapters for part in parts_of(chapter.document, _PART_WORDS)]


def bundles(facts: Sequence[Fact]) -> list[list[Fact]]:
    """Each fact is in two: with all that is said of its subject, and with all of its kind.

    The second finds what the first cannot, as when a landlady has two names and so is two subjects.
    """
    if sum(fact.size for fact in facts) <= BUNDLE_CHARACTERS:
        return [sorted(facts, key=_subject)] if facts else []
    return [*_packed(facts, _subject, _kind), *_packed(facts, _kind, _subject)]


def _subject(fact: Fact) -> str:
    return fact.about.casefold()


def _kind(fact: Fact) -> str:
    return fact.kind


def _packed(facts: Sequence[Fact], outer: Callable[[Fact], str], inner: Callable[[Fact], str]) -> list[list[Fact]]:
    packed: list[list[Fact]] = []
    room = 0
    for _, grouped in groupby(sorted(facts, key=lambda fact: (outer(fact), inner(fact))), outer):
        group = list(grouped)
        cells = [group] if _size(group) <= BUNDLE_CHARACTERS else [list(cell) for _, cell in groupby(group, inner)]
        for piece in (piece for cell in cells for piece in _fitting(cell)):
            if _size(piece) > room:
                packed.append([])
                room = BUNDLE_CHARACTERS
            packed[-1] += piece
            room -= _size(piece)
    return packed


def _size(facts: Sequence[Fact]) -> int:
    return sum(fact.size for fact in facts)


def _fitting(cell: list[Fact]) -> Iterator[list[Fact]]:
    """In a very long book, each later run of one subject's facts is set beside the first, which established it."""
    if _size(cell) <= BUNDLE_CHARACTERS:
        yield cell
        return
    halves: list[list[Fact]] = []
    room = 0
    for fact in cell:
        if fact.size > room:
            halves.append([])
            room = BUNDLE_CHARACTERS // 2
        halves[-1].append(fact)
        room -= fact.size
    for later in halves[1:]:
        yield halves[0] + later


def alike_names(document: Document) -> list[tuple[str, str, Span, Span]]:
    """Pairs of names that a slip of the pen would join, each with the sentence that first has it."""
    first: dict[str, Span] = {}
    uses: Counter[str] = Counter()
    for sentence in document.sentences:
        for word in (word for name in names_in(sentence, set()) for word in name.text.split()):
            if word.isalpha() and not word.isupper() and len(word) > 3:
                first.setdefault(word, sentence)
                uses[word] += 1
    pairs = []
    for one, other in combinations(first, 2):
        most = 1 if min(len(one), len(other)) < 6 else 2
        is_plural = one.rstrip("s") == other.rstrip("s")
        if max(uses[one], uses[other]) > 1 and not is_plural and first[one] != first[other]:
            apart = OSA.distance(one, other, score_cutoff=most)
            if apart <= most:
                pairs.append((apart, -uses[one] - uses[other], one, other))
    return [(one, other, first[one], first[other]) for _, _, one, other in sorted(pairs)[:_MOST_SPELLINGS]]
