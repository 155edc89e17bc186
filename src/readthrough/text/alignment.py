"""Match the passages of two versions of a draft by what they say."""

from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher

from .document import Document, Passage
from .words import bare_words

_SAME_PASSAGE = 0.35
"""The share of word pairs that a rewritten passage must keep to count as the same one."""
_SAME_PIECE = 0.4
"""The share of a text's runs of three words that an earlier version has. Two pieces by one author share under 0.1."""


@dataclass(frozen=True)
class Pair:
    """Passage numbers in the old and new version. A cut passage has no `new`; an added one has no `old`."""

    old: int | None
    new: int | None
    changed: bool


def is_version_of(new: Document, old: Document) -> bool:
    """Whether much of `new` was in `old`. A long text that only quotes a short one is no version of it."""
    now = _word_triples(new)
    was = _word_triples(old)
    return new.text == old.text or len(now & was) >= _SAME_PIECE * max(1, len(now))


def _word_triples(document: Document) -> set[tuple[str, str, str]]:
    words = bare_words(document.text)
    return set(zip(words, words[1:], words[2:], strict=False))


def align(old: Document, new: Document) -> list[Pair]:
    """Every passage of both versions once, in reading order."""
    was, now = ([passage.text for passage in version.passages] for version in (old, new))
    pairs: list[Pair] = []
    for tag, i, i_end, j, j_end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        if tag == "equal":
            pairs += [Pair(i + k + 1, j + k + 1, False) for k in range(i_end - i)]
            continue
        for before, after in _match(old.passages[i:i_end], new.passages[j:j_end]):
            # An edit can shift the cuts after it. Those passages differ, but their words did not change.
            recut = bool(before and after and before.text in new.text and after.text in old.text)
            pairs.append(Pair(before.number if before else None, after.number if after else None, not recut))
    return pairs


def _match(old: tuple[Passage, ...], new: tuple[Passage, ...]) -> list[tuple[Passage | None, Passage | None]]:
    """Pair the most alike, in order. Those left between two pairs stand in for each other."""
    bags = {passage: Counter(_word_pairs(passage)) for passage in (*old, *new)}
    likeness = {
        (i, j): (bags[a] & bags[b]).total() / max(1, min(bags[a].total(), bags[b].total()))
        for i, a in enumerate(old)
        for j, b in enumerate(new)
    }
    anchors: list[tuple[int, int]] = []
    for (i, j), share in sorted(likeness.items(), key=lambda item: -item[1]):
        if share >= _SAME_PASSAGE and all((i - a) * (j - b) > 0 for a, b in anchors):
            anchors.append((i, j))
    matched: list[tuple[Passage | None, Passage | None]] = []
    from_old = from_new = 0
    for i, j in [*sorted(anchors), (len(old), len(new))]:
        cut = old[from_old:i]
        added = new[from_new:j]
        both = min(len(cut), len(added))
        matched += zip(cut, added, strict=False)
        matched += [(passage, None) for passage in cut[both:]] + [(None, passage) for passage in added[both:]]
        if i < len(old):
            matched.append((old[i], new[j]))
        from_old = i + 1
        from_new = j + 1
    return matched


def _word_pairs(passage: Passage) -> list[tuple[str, str]]:
    words = bare_words(passage.text)
    return list(zip(["", *words], words, strict=False))
