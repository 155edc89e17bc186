"""Make changes in a Markdown or text file, leaving every byte outside them as it was."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from ...text.carrying import Letter, Look, Rewrite, Styled, rewrites
from ...text.changes import Change, Unwritable, by_block
from ...text.document import Block, Document, Mark
from ..parts.encoding import decode_exactly
from .rearranging import Retyped, rearranged
from .source import TypedBlock, TypedSource

_SPECIAL = re.compile(r"[*`]|\[(?!-?@)|\](?=[(\[:])|<(?=[a-zA-Z/!])|(?<!\w)_|_(?!\w)|%(?=%)|~(?=~)|&(?=#?\w+;)")
_SIGNS = {
    "strong": r"\*\*|__|</?(?:b|strong)\b[^>]*>",
    "emphasis": r"[*_]|</?(?:i|em|cite)\b[^>]*>",
    "strike": r"~~|</?(?:s|del|strike)\b[^>]*>",
}
_OTHER_SIGNS = ("==", *(rf"</?{tag}\b[^>]*>" for tag in ("u", "mark", "ins", "small", "span")))
"""Those of looks that a Document does not record."""
_BARE_BULLET = re.compile(r"(?<=[\r\n]-)[\r\n]\s*")
"""Where a new item's space was a line's end in the file."""
_NOT_PROSE = "it would alter a link, a tag, a formula or something else that is not prose"


@dataclass(frozen=True)
class _Marked:
    """A stretch of a block that stands between two signs."""

    start: int
    end: int
    signs: str


@dataclass
class _Piece:
    """A character of the new text, as it will be typed."""

    character: str
    typed: str
    look: Look
    origin: int | None
    """Its place in the block's old text, if it had one."""
    stays: bool = False
    before: str = ""
    after: str = ""

    @property
    def is_a_break(self) -> bool:
        return self.character == "\n" and self.origin is None


def with_changes(data: bytes, document: Document, changes: Sequence[Change], *, plain: bool) -> bytes:
    text, encoding = decode_exactly(data)
    source = TypedSource(text, plain=plain)
    marks = dict(document.marked_blocks())
    retyped: dict[int, Retyped] = {}
    for block, own in by_block(document, changes).items():
        typed = source.typed_block(block)
        new = _Retyping(source, block, typed, marks[block]).with_changes(own)
        if _not_prose(source, text[typed.start : typed.end]) - _not_prose(source, new):
            raise Unwritable(_NOT_PROSE)
        retyped[block.start] = Retyped(typed.start, typed.end, _BARE_BULLET.sub(" ", new))
    parts = []
    at = 0
    for one in rearranged(source, document, changes, retyped):
        if one.start < at:
            raise Unwritable("another suggestion rearranges the same paragraphs")
        parts += [text[at : one.start], one.text]
        at = one.end
    try:
        return "".join([*parts, text[at:]]).encode(encoding)
    except UnicodeEncodeError as error:
        raise Unwritable(f"the file's encoding, {encoding}, has no {error.object[error.start]!r}") from error


def _not_prose(source: TypedSource, text: str) -> Counter[str]:
    return Counter(found[0] for found in source.syntax.whole.finditer(text))


class _Retyping:
    """One block, typed again with its changes."""

    def __init__(self, source: TypedSource, block: Block, typed: TypedBlock, marks: list[Mark]) -> None:
        self._source = source
        self._block = block
        self._typed = typed
        self._gaps = list(typed.gaps)
        recorded = [_Marked(m.start, m.end, signs) for kind, signs in _SIGNS.items() for m in marks if m.kind == kind]
        self._marks = [mark for mark in (*recorded, *self._unrecorded()) if self._has_signs(mark)]
        self._looks: list[Look] = [
            frozenset(mark for mark in self._marks if mark.start <= at < mark.end)
            for at in range(block.start, block.end)
        ]

    def with_changes(self, changes: Sequence[Change]) -> str:
        styled = Styled(self._block, self._looks, self._typed.fixed)
        edits = [edit for change in changes for edit in rewrites(change, styled)]
        added = [list(self._added(edit.letters)) for edit in edits]
        kept = [self._kept(at) for at in range(len(self._block.text))]
        pieces = [piece for piece in self._in_order(edits, added, kept) if isinstance(piece, _Piece)]
        self._check_fixed(pieces)
        self._move_emphasis(pieces)
        parts = self._in_order(edits, added, kept)
        return "".join(part if isinstance(part, str) else part.before + part.typed + part.after for part in parts)

    def _unrecorded(self) -> Iterator[_Marked]:
        for signs in _OTHER_SIGNS:
            places = [at for at, gap in enumerate(self._gaps, self._block.start) for _ in re.findall(signs, gap)]
            for start, end in zip(places[::2], places[1::2], strict=False):
                if start < end:
                    yield _Marked(start, end, signs)

    def _kept(self, at: int) -> _Piece:
        return _Piece(self._block.text[at], self._typed.typed[at], self._looks[at], at, stays=True)

    def _added(self, letters: list[Letter]) -> Iterator[_Piece]:
        text = "".join(letter.character for letter in letters)
        special = set() if self._source.plain else {found.start() for found in _SPECIAL.finditer(text)}
        in_headings = {at for found in re.finditer(r"^#+ .*", text, re.MULTILINE) for at in range(*found.span())}
        for at, letter in enumerate(letters):
            if letter.origin is not None:
                origin = letter.origin - self._block.start
                yield _Piece(letter.character, self._typed.typed[origin], letter.look, origin)
                continue
            typed = letter.character.replace("\n", self._source.line_end)
            look = frozenset() if letter.character == "\n" or at in in_headings else letter.look
            yield _Piece(letter.character, f"\\{typed}" if at in special else typed, look, None)

    def _in_order(self, edits: list[Rewrite], added: list[list[_Piece]], kept: list[_Piece]) -> Iterator[_Piece | str]:
        """A note or a tag inside what is cut stays, after the new words."""
        unused = dict(enumerate(self._gaps))
        at = 0
        for edit, pieces in zip(edits, added, strict=True):
            start = edit.span.start - self._block.start
            end = edit.span.end - self._block.start
            for index in range(at, start):
                yield from (unused.pop(index, ""), kept[index])
            # New words go outside any markup that opens before the next word, or closes after the last.
            if start < end or (start and not self._block.text[start - 1].isspace()):
                yield unused.pop(start, "")
            words = len("".join(piece.character for piece in pieces).rstrip())
            yield from pieces[:words]
            yield from (unused.pop(index, "") for index in range(start + 1, end))
            if start < end and not self._block.text[end - 1].isspace():
                yield unused.pop(end, "")
            yield from pieces[words:]
            at = end
        for index in range(at, len(kept)):
            yield from (unused.pop(index, ""), kept[index])
        yield unused.pop(len(kept), "")

    def _check_fixed(self, pieces: list[_Piece]) -> None:
        places = {piece.origin: at for at, piece in enumerate(pieces)}
        for span in self._typed.fixed:
            now = [places.get(at - self._block.start, -1) for at in range(span.start, span.end)]
            if now[0] < 0 or now != list(range(now[0], now[0] + len(now))):
                raise Unwritable(_NOT_PROSE)

    def _signs(self, mark: _Marked, at: int) -> list[re.Match[str]]:
        """Those in the gap at `at`, and not inside a note or a picture there."""
        gap = self._gaps[at - self._block.start]
        others = [found.span() for found in self._source.syntax.whole.finditer(gap)]
        signs = re.finditer(mark.signs, gap)
        return [sign for sign in signs if not any(start <= sign.start() < end for start, end in others)]

    def _has_signs(self, mark: _Marked) -> bool:
        """Emphasis inside a link, say, goes wherever the link does."""
        return bool(self._signs(mark, mark.start) and self._signs(mark, mark.end))

    def _take_sign(self, mark: _Marked, at: int, which: int) -> str:
        if not (signs := self._signs(mark, at)):
            raise Unwritable("its emphasis cannot be carried over")
        sign = signs[which]
        index = at - self._block.start
        self._gaps[index] = self._gaps[index][: sign.start()] + self._gaps[index][sign.end() :]
        return sign[0]

    def _move_emphasis(self, pieces: list[_Piece]) -> None:
        """A mark whose first and last characters stay keeps its signs. Any other gets them again, on its words."""
        runs = {mark: list(_runs(mark, pieces)) for mark in self._marks}
        upset = [mark for mark in self._marks if not self._is_in_place(mark, runs[mark], pieces)]
        stretches = []
        for mark in self._marks:
            if any(mark.start < other.end and other.start < mark.end for other in upset):
                signs = self._take_sign(mark, mark.start, -1), self._take_sign(mark, mark.end, 0)
                stretches += [(last - first, first, last, *signs) for first, last in runs[mark]]
        for _, first, last, opening, closing in sorted(stretches, key=lambda stretch: stretch[0]):
            pieces[first].before = opening + pieces[first].before
            pieces[last].after += closing

    def _is_in_place(self, mark: _Marked, runs: list[tuple[int, int]], pieces: list[_Piece]) -> bool:
        if len(runs) != 1:
            return False
        ends = [pieces[at] for at in runs[0]]
        wanted = [mark.start - self._block.start, mark.end - 1 - self._block.start]
        return [piece.origin for piece in ends] == wanted and all(piece.stays for piece in ends)


def _runs(mark: _Marked, pieces: list[_Piece]) -> Iterator[tuple[int, int]]:
    """The first and last piece of each stretch that has `mark`. Only a new paragraph's space ends one."""
    solid = [at for at, piece in enumerate(pieces) if not piece.character.isspace() or piece.is_a_break]
    for is_marked, group in groupby(solid, key=lambda at: mark in pieces[at].look):
        run = list(group)
        is_as_it_was = mark.end - mark.start == run[-1] - run[0] + 1
        if is_marked and (is_as_it_was or any(pieces[at].character.isalnum() for at in run)):
            yield run[0], run[-1]
