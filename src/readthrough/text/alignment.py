"""Match the passages of two versions of a draft by what they say."""

from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import takewhile

from .document import Document, Passage, Span, within
from .words import bare_words

_SAME_PASSAGE = 0.35
"""The share of word pairs that a rewritten passage must keep to count as the same one."""
_REWRITTEN = 0.5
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


def changed_sentences(old: Document, new: Document) -> list[tuple[Span, Span]]:
    """Each run of sentences that went, with the run that came in its place. Either may be empty."""
    was = old.units(old.whole)
    now = new.units(new.whole)
    matcher = SequenceMatcher(None, [unit.text for unit in was], [unit.text for unit in now], autojunk=False)
    return [
        (_run(old, was, i, i_end), _run(new, now, j, j_end))
        for tag, i, i_end, j, j_end in matcher.get_opcodes()
        if tag != "equal"
    ]


def _run(document: Document, units: list[Span], first: int, end: int) -> Span:
    start = units[first].start if first < len(units) else len(document.text)
    return document.span(start, units[end - 1].end if end > first else start)


def align(old: Document, new: Document) -> list[Pair]:
    """Every passage of both versions once, in reading order."""
    changes = changed_sentences(old, new)
    went = _shares_changed(old, [cut for cut, _ in changes])
    came = _shares_changed(new, [added for _, added in changes])
    was, now = ([passage.text for passage in version.passages] for version in (old, new))
    pairs: list[Pair] = []
    for tag, i, i_end, j, j_end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        if tag == "equal":
            pairs += [Pair(i + k + 1, j + k + 1, False) for k in range(i_end - i)]
            continue
        rewritten = {one for one in old.passages[i:i_end] if went[one.number] > _REWRITTEN}
        rewritten |= {one for one in new.passages[j:j_end] if came[one.number] > _REWRITTEN}
        for before, after in _match(old.passages[i:i_end], new.passages[j:j_end], rewritten):
            # An edit can shift the cuts after it. Those passages differ, but their words did not change.
            is_changed = bool((before and went[before.number]) or (after and came[after.number]))
            pairs.append(Pair(before.number if before else None, after.number if after else None, is_changed))
    return pairs


def _shares_changed(document: Document, changed: list[Span]) -> dict[int, float]:
    """By each passage's number."""
    shares = dict.fromkeys(range(1, len(document.passages) + 1), 0.0)
    for span in changed:
        for passage in within(document.passages, span.start, span.end) if span.text else ():
            shares[passage.number] += len(passage.cut(span.start, span.end).text) / len(passage.text)
    return shares


def _match(
    old: tuple[Passage, ...], new: tuple[Passage, ...], rewritten: set[Passage]
) -> list[tuple[Passage | None, Passage | None]]:
    """Pair the most alike, in order. Those left between two pairs stand in for each other if both are `rewritten`."""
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
        both = len(list(takewhile(rewritten.issuperset, zip(cut, added, strict=False))))
        matched += zip(cut[:both], added, strict=False)
        matched += [(passage, None) for passage in cut[both:]] + [(None, passage) for passage in added[both:]]
        if i < len(old):
            matched.append((old[i], new[j]))
        from_old = i + 1
        from_new = j + 1
    return matched


def _word_pairs(passage: Passage) -> list[tuple[str, str]]:
    words = bare_words(passage.text)
    return list(zip(["", *words], words, strict=False))
