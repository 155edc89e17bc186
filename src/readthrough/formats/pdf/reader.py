"""A PDF has only lines. This finds its headings, paragraphs, lists, tables and footnotes again."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise
from statistics import fmean

from ...errors import InputError
from ...languages import ENGLISH, LANGUAGES
from ...languages.commonness import commonness
from ...languages.detection import detect_language
from ...text.builder import PICTURE, Builder
from ...text.document import Origin
from ...text.pieces import Run
from ...text.words import UNSPACED, bare_words
from ..parts.lines import stopped
from ..parts.paragraphs import Paragraph, footnote_mark, standing_for, styled
from ..parts.styles import add_paragraphs
from .lines import Line, body_size, reading_order
from .margins import drop_line_numbers, join_drop_caps
from .page import BROKEN, Page, Word
from .words import picture_on, read_pages

_MARKER = re.compile(r"[•◦▪‣●○■·*\ue000-\uf8ff-]|\(?\d{1,2}[.)]")
_NOTE = re.compile(r"(\d{1,3}|[*†‡])\s*(\S.*)")
_CAPTION = re.compile(r"(?:Fig(?:ure|ura|\.)|Tab(?:le|ela)) ?\d+[a-z]?(?:\.\d+)?(?:[.:]| [|–—-]) ", re.IGNORECASE)
_CELL_GAP = 1.3
_RUNS_ON = re.compile(f"[{UNSPACED}\u3000-\u303f\uff01-\uff5e—/]")
_KNOWN_WORD = 2.3
"""On wordfreq's Zipf scale, where 3 is once in a million words."""

Place = tuple[int, float]
"""A page, and a distance from its top."""


def add_pdf(builder: Builder, data: bytes, name: str) -> None:
    pages = read_pages(data, name, builder.limit)
    if not any(page.words for page in pages):
        raise InputError(f"{name} has no text: it is scanned or blank. Run it through text recognition (OCR) first.")
    if unread := [str(page.number) for page in pages if page.unreadable]:
        which = f"Page {unread[0]} is" if len(unread) == 1 else f"Pages {', '.join(unread)} are"
        builder.warnings.append(
            f"{which} scanned or damaged, and left out. Text recognition (OCR) would recover a scan."
        )
    body = body_size(pages)
    for placed in pages:
        drop_line_numbers(placed)
        join_drop_caps(placed, body)
    lines = list(_without_footnotes(reading_order(pages), body, builder))
    steps = Counter(
        round(b.base - a.base) for a, b in pairwise(lines) if 0 < b.base - a.base < 3 * body and not stopped(a.text)
    )
    text = " ".join(line.text for line in lines)
    typewritten = fmean(["code" in word.marks for page in pages for word in page.words]) > 0.7
    page = _Typography(
        body,
        min(steps.most_common(1), default=(1.2 * body,))[0],
        set(bare_words(text)),
        detect_language(text),
        typewritten,
    )
    groups = list(page.group(lines))
    sizes = sorted({round(group[0].size) for group in groups if page.is_heading(group)}, reverse=True)
    placed_paragraphs = [((group[0].page, group[0].base), page.paragraph(group, sizes)) for group in groups]
    add_paragraphs(builder, _with_pictures(placed_paragraphs, pages, data))


def _with_pictures(paragraphs: list[tuple[Place, Paragraph]], pages: list[Page], data: bytes) -> Iterator[Paragraph]:
    """Each goes before the first paragraph that starts below it. One at the same place on many pages is a logo."""
    heights = Counter(round(top) for page in pages for top, _ in page.pictures)
    is_a_logo = {top for top, times in heights.items() if times > max(2, len(pages) / 2)}
    waiting: deque[tuple[Place, Paragraph]] = deque()
    for page in pages:
        origin = Origin(page=page.number)
        if page.unreadable:
            waiting.append(((page.number, 0), standing_for(None, origin, "Unread page")))
        for (top, _), bounds in sorted(page.pictures.items()):
            if round(top) not in is_a_logo:
                drawing = partial(picture_on, data, page.number, bounds)
                waiting.append(((page.number, top), standing_for(None, origin, PICTURE, drawing)))
    for place, paragraph in [*paragraphs, ((len(pages) + 1, 0), None)]:
        while waiting and waiting[0][0] < place:
            yield waiting.popleft()[1]
        if paragraph:
            yield paragraph


def _without_footnotes(lines: list[Line], body: float, builder: Builder) -> Iterator[Line]:
    """Footnotes are the small, numbered lines at the foot of a column."""
    for _, grouped in groupby(lines, key=lambda line: (line.page, line.column)):
        column = list(grouped)
        foot = len(column)
        while foot > 0 and column[foot - 1].size < 0.93 * body:
            foot -= 1
        foot = next((at for at in range(foot, len(column)) if foot and _NOTE.match(column[at].text)), len(column))
        notes: list[list[str]] = []
        for line in column[foot:]:
            found = _NOTE.match(line.text)
            if found and (not notes or stopped(notes[-1][1]) or line.words[0].size < line.size):
                notes.append([found[1], found[2]])
            else:
                notes[-1][1] = f"{notes[-1][1]} {line.text}".replace(f"{BROKEN} ", "")
        for label, text in notes:
            builder.add_footnote(label, text)
        for line in column[:foot]:
            _attach_raised(line, {label for label, _ in notes})
            yield line


def _attach_raised(line: Line, labels: set[str]) -> None:
    """A raised number is a footnote's mark if that footnote is there. Otherwise it is a power, and stays."""
    for before, word in list(pairwise(line.words)):
        if word.text in labels and word.size < 0.85 * line.size:
            before.note = word.text
            line.words.remove(word)
    for word in line.words:
        if word.note and word.note not in labels and word.text[-1].isalnum():
            word.text = word.text + word.note
            word.note = None


@dataclass(frozen=True)
class _Typography:
    body: float
    leading: float
    vocabulary: set[str]
    language: str
    typewritten: bool
    """Whether the prose itself is set in a fixed-width font, as manuscripts are."""

    def group(self, lines: list[Line]) -> Iterator[list[Line]]:
        tabular = [self._is_row(line) and not self._is_code(line) for line in lines]
        in_table = [
            row and any(tabular[max(0, at - 1) : at] + tabular[at + 1 : at + 2]) for at, row in enumerate(tabular)
        ]
        group: list[Line] = []
        for at, line in enumerate(lines):
            if group and (in_table[at] != in_table[at - 1] or (not in_table[at] and self._parts(group, line))):
                yield group
                group = []
            group.append(line)
        if group:
            yield group

    def _is_row(self, line: Line) -> bool:
        cells = line.cells(_CELL_GAP)
        # In a justified line every space is as wide as the next, and the line fills its column.
        justified = len(cells) == len(line.words) > 2 and self._fills(line) and line.left - line.column[0] < line.size
        spaces = [b.left - a.right for a, b in pairwise(line.words)]
        even = justified and max(spaces) - min(spaces) < line.size / 2
        return len(cells) - bool(_MARKER.fullmatch(cells[0][0].text)) > 1 and not even

    def _fills(self, line: Line, following: Word | None = None, slack: float = 0.12) -> bool:
        """Whether the next word would not have fitted, give or take a share of the column."""
        left, right = line.column
        room = right - line.right - (following.right - following.left if following else 0)
        return room < max(line.size, slack * (right - left))

    def _parts(self, group: list[Line], line: Line) -> bool:
        last = group[-1]
        if line.words[0].opens_paragraph:
            return True
        if self._is_code(last) or self._is_code(line):
            return not (self._is_code(last) and self._is_code(line)) and (stopped(last.text) or not self._fills(last))
        if abs(line.size - last.size) > 0.08 * self.body or (_bold(last) != _bold(line) and not self._fills(last)):
            return True
        below = line.page == last.page and line.base - last.base > 0 and line.left < last.column[1]
        if below and line.base - last.base > 1.2 * self.leading * max(1, line.size / self.body) + 0.5:
            return stopped(last.text) or not line.text[0].islower() or not self._fills(last, line.words[0])
        if _CAPTION.match(line.text) and (stopped(last.text) or not self._fills(last, line.words[0])):
            return True
        if line.text[0].islower() and not stopped(last.text):
            return False
        ended = stopped(last.text) or not self._fills(last, line.words[0])
        if _MARKER.fullmatch(line.words[0].text) and (ended or _MARKER.fullmatch(group[0].words[0].text)):
            return True
        indent = line.left - line.column[0]
        was = last.left - last.column[0]
        hanging = len(group) == 1 and was < indent and self._fills(last) and not stopped(last.text)
        if line.size > 1.12 * self.body or hanging:
            return False
        if _MARKER.fullmatch(group[0].words[0].text):
            return ended and indent <= group[0].left - group[0].column[0] + line.size / 2
        if indent > was + 0.6 * line.size:
            return ended
        if not below and stopped(last.text):
            return not self._fills(last, line.words[0], slack=0)
        return not self._fills(last, line.words[0]) and (stopped(last.text) or not below or indent > 0.6 * line.size)

    def _is_code(self, line: Line) -> bool:
        return not self.typewritten and all("code" in word.marks for word in line.words)

    def is_heading(self, group: list[Line]) -> bool:
        text = " ".join(line.text for line in group)
        larger = group[0].size > 1.12 * self.body
        stands_out = larger or (all(map(_bold, group)) and not stopped(text) and len(group) == 1)
        return stands_out and len(text) < 200 and not self._is_table(group)

    def _is_table(self, group: list[Line]) -> bool:
        return len(group) > 1 and all(map(self._is_row, group))

    def paragraph(self, group: list[Line], heading_sizes: list[int]) -> Paragraph:
        origin = Origin(page=group[0].page)
        first = group[0].words[0].text
        if self._is_table(group):
            rows = ("\t".join(" ".join(word.text for word in cell) for cell in line.cells(_CELL_GAP)) for line in group)
            return Paragraph([Run("\n".join(rows).replace(BROKEN, "-"))], origin, "table")
        if all(map(self._is_code, group)):
            return Paragraph([Run("\n".join(line.text for line in group).replace(BROKEN, "-"))], origin, "code")
        if self.is_heading(group):
            return Paragraph(list(self._runs(group)), origin, "heading", heading_sizes.index(round(group[0].size)) + 1)
        runs = list(self._runs(group))
        if _CAPTION.match(group[0].text):
            return Paragraph(runs, origin, "caption")
        if _MARKER.fullmatch(first) and any(word.text[0].isalnum() for word in group[0].words[1:]):
            return Paragraph(runs[1:], origin, "list_item", 1, first if first.strip("(")[0].isdigit() else "•")
        return Paragraph(runs, origin)

    def _runs(self, group: list[Line]) -> Iterator[Run]:
        for line, following in zip(group, [*group[1:], None], strict=True):
            for word in line.words:
                text = word.text.replace(BROKEN, "-")
                gap = " "
                if following and word is line.words[-1]:
                    text, gap = self._at_line_end(text, line, following.words[0])
                styles = styled((mark for mark in word.marks if mark != "code" or not self.typewritten), word.link)
                yield Run(text if word.note else text + gap, styles)
                if word.note:
                    yield from (footnote_mark(word.note), Run(gap))
            if following and following.page != line.page:
                yield Run("", (("page", str(following.page)),))

    def _at_line_end(self, text: str, line: Line, following: Word) -> tuple[str, str]:
        if text.endswith("\u00ad") or (len(text) > 1 and text.endswith("-") and text[-2].isalnum()):
            return text[:-1] + ("-" if text.endswith("-") and self._is_compound(text[:-1], following.text) else ""), ""
        if _RUNS_ON.match(text[-1]) and len(text) > 1:
            return text, ""
        verse = line.size <= 1.12 * self.body and line.right - line.column[0] < 0.6 * (line.column[1] - line.column[0])
        return text, "\n" if verse else " "

    def _is_compound(self, before: str, after: str) -> bool:
        """Whether a hyphen at the end of a line is the author's, as in well-known, and not the typesetter's."""
        if not (after[0].islower() and before[-1].isalpha()):
            return not (before.isupper() and after.isupper() and after[0].isalpha())
        head = (bare_words(before) or [""])[-1]
        tail = (bare_words(after) or [""])[0].rstrip(BROKEN)
        if head + tail in self.vocabulary or f"{head}-{tail}" in self.vocabulary:
            return head + tail not in self.vocabulary
        head = head.rpartition("-")[2]
        tail = tail.partition("-")[0]
        joined, *halves = (commonness(word, self.language) or 0 for word in (head + tail, head, tail))
        return bool(
            joined < _KNOWN_WORD
            and min(halves) > max(3.3, joined + 1.5)
            and len(head) > 2
            and len(tail) >= LANGUAGES.get(self.language, ENGLISH).shortest_after_hyphen
        )


def _bold(line: Line) -> bool:
    return all("strong" in word.marks for word in line.words)
