"""Carry the look of a change's old words over to its new ones, so that emphasis follows a word that moves."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from .changes import Change, smallest
from .document import Block, Span

Look = frozenset[Hashable]
"""All that sets a character apart, in whatever terms its format has."""

_TOKEN = re.compile(r"\w+(?:['’]\w+)*|\S")
_MASKS = 0xF0000
_MOST_MASKS = 0xFFF0
"""Characters that no draft has."""
_STEM = 4
_AS_SUBJECT = {"me": "i", "him": "he", "her": "she", "us": "we", "them": "they"}


@dataclass(frozen=True)
class Letter:
    character: str
    look: Look
    origin: int | None = None
    """Where it stood in the document, if it is part of something that has only moved."""


@dataclass(frozen=True)
class Rewrite:
    span: Span
    letters: list[Letter]


@dataclass(frozen=True)
class Styled:
    """A block, and how its file sets it."""

    block: Block
    looks: Sequence[Look]
    """One for each character."""
    fixed: Sequence[Span] = ()
    """What can only stay or move whole."""
    usual: Look = frozenset()
    """What any new word has, such as the typeface, if a word near it does."""

    def look_at(self, offset: int) -> Look:
        if self.block.start <= offset < self.block.end:
            return self.looks[offset - self.block.start]
        return frozenset.intersection(*self.looks)

    def shared(self, looks: Iterable[Look]) -> Look:
        looks = list(looks)
        return frozenset.intersection(*looks) | (self.usual & frozenset.union(*looks))

    def look_of(self, span: Span) -> Look:
        return self.shared(map(self.look_at, range(span.start, span.end)))


def rewrites(change: Change, styled: Styled) -> list[Rewrite]:
    """`change` as its smallest edits, none of which cuts into a fixed or styled phrase that the new wording keeps."""
    pins = _pins(change, styled)
    edits = list(_edits(change, pins))
    moved = set(pins.values())
    spare = [token for cut, _ in edits for token in _tokens(cut) if token.start not in moved]
    looks: dict[int, Look] = {at: styled.look_at(origin) for at, origin in pins.items()}
    wanting = {cut: [token for token in _tokens(added) if token.start not in pins] for cut, added in edits}
    kin = _kin(wanting, spare)
    for cut, tokens in wanting.items():
        for token, look in _looks_in_an_edit(change, cut, tokens, kin, spare, styled).items():
            looks |= dict.fromkeys(range(token.start, token.end), look)
    return [Rewrite(cut, list(_letters(cut, added, looks, pins, styled))) for cut, added in edits]


def _tokens(span: Span) -> list[Span]:
    return [span.cut(span.start + found.start(), span.start + found.end()) for found in _TOKEN.finditer(span.text)]


def _stretches(span: Span, styled: Styled) -> Iterator[tuple[Hashable, Span]]:
    """Each run of whole words in `span` that has something in its look."""
    opened: dict[Hashable, Span] = {}
    for token in _tokens(span):
        look = frozenset.union(*map(styled.look_at, range(token.start, token.end)))
        for part in [part for part in opened if part not in look]:
            yield part, opened.pop(part)
        for part in look:
            opened[part] = span.cut(opened.get(part, token).start, token.end)
    yield from opened.items()


def _pins(change: Change, styled: Styled) -> dict[int, int]:
    """For each character of the replacement that repeats a fixed or styled phrase, where it stood."""
    old = change.span
    phrases = {phrase for phrase in styled.fixed if old.start <= phrase.start and phrase.end <= old.end}
    phrases |= {stretch for _, stretch in _stretches(old, styled) if stretch.text != old.text.strip()}
    pins: dict[int, int] = {}
    for phrase in sorted(phrases, key=lambda phrase: (-len(phrase.text), phrase.start)):
        origins = range(phrase.start, phrase.end)
        if set(pins.values()).isdisjoint(origins) and (at := _place_of(phrase, change, pins)) is not None:
            pins |= zip(range(at, at + len(origins)), origins, strict=True)
    return pins


def _place_of(phrase: Span, change: Change, pins: dict[int, int]) -> int | None:
    """Where the same words stand twice, those around them tell which is which."""
    old = change.span.text
    new = change.replacement
    size = len(phrase.text)
    words = "".join(r"\s" if character.isspace() else re.escape(character) for character in phrase.text)
    before = r"(?<!\w)" if phrase.text[0].isalnum() else ""
    after = r"(?!\w)" if phrase.text[-1].isalnum() else ""
    pattern = re.compile(before + words + after, re.IGNORECASE)
    ours = phrase.start - change.span.start
    taken = set(pins.values())
    was = [found.start() for found in pattern.finditer(old) if change.span.start + found.start() not in taken]
    now = [found.start() for found in pattern.finditer(new) if pins.keys().isdisjoint(range(*found.span()))]

    def likeness(pair: tuple[int, int]) -> tuple[int, float]:
        a, b = pair
        led = _in_step(reversed(old[:a]), reversed(new[:b]))
        followed = _in_step(old[a + size :], new[b + size :])
        return led + followed, -abs(a / len(old) - b / len(new))

    pairs = sorted(((a, b) for a in {*was, ours} for b in now), key=likeness, reverse=True)
    while pairs:
        a, b = pairs[0]
        if a == ours:
            return b
        pairs = [pair for pair in pairs if pair[0] != a and pair[1] != b]
    return None


def _in_step(one: Iterable[str], other: Iterable[str]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0].lower() == pair[1].lower(), zip(one, other, strict=False)))


def _edits(change: Change, pins: dict[int, int]) -> Iterator[tuple[Span, Span]]:
    """What is cut from the document, and the stretch of the replacement that is put there.

    Pinned characters are masked, so that they can be matched with nothing but themselves.
    """
    span = change.span
    replacement = Span.of(change.replacement)
    old = list(span.text)
    new = list(change.replacement)
    for word in re.finditer(r"\w+|\S", change.replacement):
        places = [(at, pins[at] - span.start) for at in range(*word.span()) if at in pins]
        # A word whose capital has changed is rewritten whole.
        is_same = all(old[was] == new[at] for at, was in places)
        for at, was in places:
            old[was] = chr(_MASKS + was % _MOST_MASKS)
            new[at] = old[was] if is_same else chr(_MASKS + _MOST_MASKS)
    shift = -span.start
    for edit in smallest(Change(Span(span.start, span.end, "".join(old)), "".join(new))):
        start = edit.span.start + shift
        yield span.cut(edit.span.start, edit.span.end), replacement.cut(start, start + len(edit.replacement))
        shift += len(edit.replacement) - len(edit.span.text)


def _plain(word: Span) -> str:
    return _AS_SUBJECT.get(word.text.lower(), word.text.lower())


def _kin(wanting: dict[Span, list[Span]], spare: list[Span]) -> dict[Span, Span]:
    """For a new word, the cut one that is the same or has the same stem."""
    kin: dict[Span, Span] = {}
    for size in (None, _STEM):
        for cut, tokens in wanting.items():
            for token in (token for token in tokens if token not in kin and token.text[0].isalnum()):
                alike = [old for old in spare if _plain(old)[:size] == _plain(token)[:size]]
                is_telling = len(token.text) >= _STEM or _plain(token) in _AS_SUBJECT.values()
                near = [old for old in alike if old.overlaps(cut) or is_telling]
                if free := [old for old in near if old not in kin.values()]:
                    kin[token] = min(free, key=lambda old: abs(old.start - cut.start))
    return kin


def _looks_in_an_edit(
    change: Change, cut: Span, tokens: list[Span], kin: dict[Span, Span], spare: list[Span], styled: Styled
) -> dict[Span, Look]:
    """A word with no kin looks like all that it replaces; if it replaces nothing, like both its neighbours."""
    gone = [old for old in spare if old.overlaps(cut) and old not in kin.values()]
    around = map(styled.look_of, gone) if gone else map(styled.look_at, (cut.start - 1, cut.end))
    common = styled.shared(around)
    looks = {token: styled.look_of(kin[token]) if token in kin else common for token in tokens}
    heirs = [t for t in tokens if t.text[0].isalpha() and (t not in kin or kin[t].text.lower() != t.text.lower())]
    for part, stretch in _stretches(change.span, styled):
        words = _tokens(stretch)
        is_lost = all(word in gone and part in styled.look_of(word) for word in words)
        if heirs and is_lost and words[0].text.isalpha():
            # All the words that had it are reworded, so it goes to the one in their place.
            heir = heirs[(stretch.start - cut.start) * len(heirs) // len(cut.text)]
            looks[heir] |= {part}
    return looks


def _letters(cut: Span, added: Span, looks: dict[int, Look], pins: dict[int, int], styled: Styled) -> Iterator[Letter]:
    """A space looks like what is on both sides of it."""
    for at, character in enumerate(added.text, added.start):
        if at in looks:
            origin = pins.get(at)
            was = "" if origin is None else styled.block.cut(origin, origin + 1).text
            is_same = was == character or (was.isspace() and character.isspace())
            yield Letter(character, looks[at], origin if is_same else None)
            continue
        left = next((looks[k] for k in range(at, added.start - 1, -1) if k in looks), None)
        right = next((looks[k] for k in range(at, added.end) if k in looks), None)
        sides = (
            styled.look_at(cut.start - 1) if left is None else left,
            styled.look_at(cut.end) if right is None else right,
        )
        yield Letter(character, styled.shared(sides))
