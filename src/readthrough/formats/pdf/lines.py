"""A PDF's words as lines in reading order: column by column, without running heads and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from .page import BROKEN, Page, Word

_GAP = 0.9
"""In ems. A wider space than this may be a gutter, or the edge of a cell."""
_MARGIN = 0.13
_PAGE_NUMBER = re.compile(
    r"\W*(?:p(?:age|ágina|ág|g)?\.? ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|de|/) ?\d+)?\W*", re.IGNORECASE
)


@dataclass
class Line:
    words: list[Word]
    page: int
    column: tuple[float, float] = (0, 0)
    """The left and right edges of the text around it."""
    size: float = field(init=False)
    base: float = field(init=False)

    def __post_init__(self) -> None:
        typical = sorted(self.words, key=lambda word: word.size)[len(self.words) // 2]
        self.size = typical.size
        self.base = typical.base

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def cells(self, gap: float) -> list[list[Word]]:
        cells = [[self.words[0]]]
        for before, word in pairwise(self.words):
            if word.left - before.right > gap * self.size:
                cells.append([])
            cells[-1].append(word)
        return cells


def body_size(pages: list[Page]) -> float:
    return Counter(round(word.size, 1) for page in pages for word in page.words).most_common(1)[0][0]


def reading_order(pages: list[Page]) -> list[Line]:
    stretches = {page.number: list(_stretches(page)) for page in pages}
    furniture = _furniture([(page, _rows(stretches[page.number])) for page in pages], body_size(pages))
    kept = ([line for line in lines if id(line.words[0]) not in furniture] for lines in stretches.values())
    return [line for lines in kept for line in _by_column(lines)]


def _stretches(page: Page) -> Iterator[Line]:
    """Words that follow each other closely along one baseline."""
    words: list[Word] = []
    for word in page.words:
        if words:
            last = words[-1]
            size = max(word.size, words[-1].size)
            if (
                last.text.endswith(BROKEN)
                or abs(word.base - last.base) > size / 2
                or not -size < word.left - last.right < _GAP * size
            ):
                yield Line(words, page.number)
                words = []
        words.append(word)
    if words:
        yield Line(words, page.number)


def _rows(stretches: list[Line]) -> list[Line]:
    rows: list[list[Line]] = []
    for stretch in sorted(stretches, key=lambda stretch: stretch.base):
        if rows and stretch.base - rows[-1][-1].base <= min(stretch.size, rows[-1][-1].size) * 0.6:
            rows[-1].append(stretch)
        else:
            rows.append([stretch])
    return [Line([w for part in sorted(row, key=lambda s: s.left) for w in part.words], row[0].page) for row in rows]


def _furniture(pages: list[tuple[Page, list[Line]]], body: float) -> set[int]:
    """The ids of the words in page numbers, and in lines that stand apart in a margin on more than one page."""
    outer: list[Line] = []
    repeats: dict[tuple[str, int], list[Line]] = defaultdict(list)
    for page, rows in pages:
        leading = min(median([b.base - a.base for a, b in pairwise(rows)] or [0]), 2 * body)
        for edge in (rows, rows[::-1]):
            apart = (at for at in (1, 2) if at >= len(edge) or abs(edge[at].base - edge[at - 1].base) > 1.25 * leading)
            for row in edge[: next(apart, 0)]:
                in_margin = not _MARGIN < row.base / page.height < 1 - _MARGIN
                if row.size <= body * 1.15 and _PAGE_NUMBER.fullmatch(row.text) and (in_margin or edge is not rows):
                    outer.append(row)
                elif row.size <= body * 1.3 and in_margin and not re.match(r"(?i)(?:chapter|capítulo) \w+$", row.text):
                    repeats[re.sub(r"\W*\d+\W*", "", row.text), round(row.base / 6)].append(row)
    outer += [row for rows in repeats.values() if len({row.page for row in rows}) > 1 for row in rows]
    return {id(word) for row in outer for word in row.words}


def _by_column(stretches: list[Line]) -> Iterator[Line]:
    gutter = _gutter(stretches)
    if gutter is None:
        rows = _rows(stretches)
        lefts = sorted(row.left for row in rows)
        rights = sorted(row.right for row in rows)
        for row in rows:
            row.column = (lefts[len(rows) // 10], rights[-1 - len(rows) // 10])
        yield from rows
        return
    # Whatever crosses the gutter, such as a title, ends the columns above it.
    across = [line for line in stretches if line.left < gutter < line.right]
    bands: list[tuple[list[Line], list[Line], list[Line]]] = [([], [], [])]
    for line in sorted(stretches, key=lambda line: line.base):
        wide, left, right = bands[-1]
        if any(abs(line.base - other.base) < line.size / 2 for other in across):
            if left or right:
                bands.append(([], [], []))
            bands[-1][0].append(line)
        else:
            (left if line.right <= gutter else right).append(line)
    for wide, left, right in bands:
        for row in _rows(wide):
            row.column = (min(line.left for line in wide), max(line.right for line in stretches))
            yield row
        yield from _by_column(left)
        yield from _by_column(right)


def _gutter(stretches: list[Line]) -> float | None:
    """A place with lines of prose side by side on both sides of it. A table's cells are too short to count."""
    prose = [line for line in stretches if len(line.words) >= 4 or line.right - line.left > 12 * line.size]
    best = None
    most = 1
    for start, count in Counter(round(line.left) for line in prose).most_common(6):
        place = start - 2
        left = [line for line in prose if line.right <= place]
        right = [line for line in prose if line.left >= place]
        beside = sum(any(abs(line.base - other.base) < 1.5 * line.size for other in left) for line in right)
        crossed = sum(
            line.left < place < line.right and min(r.base for r in right) < line.base < max(r.base for r in right)
            for line in prose
        )
        if count > 1 and beside - crossed > most:
            best = place
            most = beside - crossed
    return best
