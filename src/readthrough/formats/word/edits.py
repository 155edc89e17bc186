"""Make changes in a Word file as tracked changes, so that rejecting them all gives back the author's text."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby, islice, takewhile
from typing import Any

from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.parser import OxmlElement

from ...text.carrying import Letter, Rewrite, Styled, rewrites
from ...text.changes import BULLET, HEADING, Change, Unwritable, applied, by_block
from ...text.document import Block, Document, Span
from ..parts.archive import Archive, Element, local_name
from .comments import saved
from .fields import closed_runs, depth_at, is_closed, opened_by
from .looks import Looks
from .names import W
from .reader import read_word
from .rearranging import join, make_a_bullet, move, new_bullets
from .runs import cut_runs, parent_of, shows, typed_offsets
from .shown import Shown, is_stand_in
from .tracking import Marks, look_of

_CLOSED = "it touches a citation, a field or a locked part, which Word would put back"
_BELONGS_TO_THE_WORD_BEFORE = ("footnoteReference", "endnoteReference", "bookmarkEnd")


def with_tracked_changes(data: bytes, document: Document, changes: Sequence[Change]) -> bytes:
    text = read_word(Archive(data, "The draft"))
    if not shows(text.shown, document):
        raise Unwritable("its place in the file cannot be found")
    starts, ends = typed_offsets(text.shown, document)
    looks = Looks()
    closed = closed_runs(text.part.element)
    edits: list[Rewrite] = []
    paragraphs = _paragraphs_at(text.shown, starts, document, changes)
    for block, own in by_block(document, changes).items():
        styled = _styled(block, _runs_at(text.shown, starts[block.start : block.end]), looks, closed)
        for change in own:
            edits += rewrites(replace(change, replacement=BULLET.sub("", change.replacement)), styled)
    beside = [_beside(edit.span, document) for edit in edits]
    places = cut_runs(text.shown, [(starts[span.start], ends[span.end - 1]) for span in beside])
    tracker = _Tracker(text.part, looks)
    closed = closed_runs(text.part.element)
    for edit, span, runs in zip(edits, beside, places, strict=True):
        if not runs:
            raise Unwritable("its place in the file cannot be found")
        if any(map(is_stand_in, runs)):
            raise Unwritable("it touches a text box, a formula, a symbol or a number that Word writes by itself")
        if not edit.span.text:
            opens = span.start == edit.span.start
            tracker.insert(edit.letters, runs[0] if opens else runs[-1], before=opens)
        elif closed.isdisjoint(runs):
            deletions = [tracker.marks.delete(run) for run in runs]
            tracker.insert(edit.letters, deletions[-1], before=False)
        else:
            raise Unwritable(_CLOSED)
    _rearrange(text.part, document, changes, paragraphs, tracker.marks)
    return saved(text)


def _paragraphs_at(
    shown: Sequence[Shown], starts: list[int], document: Document, changes: Sequence[Change]
) -> dict[Block, Element]:
    """Those of the blocks that are joined, moved or made a list. One that is split is then the last of its parts."""
    offsets = []
    for change in changes:
        if change.joins:
            offsets += [change.span.start - 1, change.span.end]
        elif change.to is not None:
            offsets += [change.span.start, min(change.to, len(document.text) - 1)]
        elif BULLET.search(change.replacement):
            offsets.append(change.span.start)
    paragraphs = {}
    for offset, run in zip(offsets, _runs_at(shown, [starts[offset] for offset in offsets]), strict=True):
        paragraph = next(run.iterancestors(W + "p"), None)
        if paragraph is None or local_name(parent_of(paragraph)) != "body":
            raise Unwritable("the paragraph is in a table, a box or a control")
        paragraphs[document.block_at(offset)] = paragraph
    return paragraphs


def _rearrange(
    part: Any, document: Document, changes: Sequence[Change], paragraphs: dict[Block, Element], marks: Marks
) -> None:
    inside = by_block(document, changes)

    def parts_at(offset: int) -> list[tuple[str, Element]]:
        block = document.block_at(offset)
        texts = applied(block.text, inside.get(block, []), block.start).split("\n\n")
        elements = [paragraphs[block], *islice(paragraphs[block].itersiblings(W + "p", preceding=True), len(texts) - 1)]
        return list(zip(texts, reversed(elements), strict=True))

    for change in changes:
        if BULLET.search(change.replacement):
            bullets = new_bullets(part)
            for text, paragraph in parts_at(change.span.start)[1:]:
                if text.startswith("- "):
                    make_a_bullet(paragraph, bullets, marks)
    for change in changes:
        if change.joins:
            join(parts_at(change.span.start - 1)[-1][1], parts_at(change.span.end)[0][1], marks)
        elif change.to == len(document.text):
            move(part, parts_at(change.span.start)[0][1], parts_at(change.to - 1)[-1][1], marks, before=False)
        elif change.to is not None:
            move(part, parts_at(change.span.start)[0][1], parts_at(change.to)[0][1], marks, before=True)


def _beside(cut: Span, document: Document) -> Span:
    """What is cut; or, if nothing is, the character that the new words follow, unless they open a paragraph."""
    if cut.text:
        return cut
    opens = cut.start == 0 or document.text[cut.start - 2 : cut.start] == "\n\n"
    return document.span(cut.start, cut.start + 1) if opens else document.span(cut.start - 1, cut.start)


def _runs_at(shown: Sequence[Shown], offsets: Sequence[int]) -> list[Element]:
    ends = list(accumulate(len(text) for _, text in shown))
    return [parent_of(shown[min(bisect_right(ends, offset), len(shown) - 1)][0]) for offset in offsets]


def _styled(block: Block, runs: list[Element], looks: Looks, closed: set[Element]) -> Styled:
    by_run = {run: looks.of(run) for run in set(runs)}
    each = [by_run[run] for run in runs]
    fixed = []
    at = block.start
    held = {run for run in by_run if run in closed or is_stand_in(run) or local_name(parent_of(run)) == "hyperlink"}
    for is_fixed, group in groupby(runs, key=held.__contains__):
        end = at + len(list(group))
        if is_fixed:
            fixed.append(block.cut(at, end))
        at = end
    return Styled(block, each, fixed, looks.typeface(each))


def _shows_text(element: Element) -> bool:
    return any(part.text for part in element.iter(W + "t", W + "delText"))


def _shows_text_before(place: Element) -> bool:
    return any(map(_shows_text, place.itersiblings(preceding=True)))


class _Tracker:
    def __init__(self, part: Any, looks: Looks) -> None:
        self._part = part
        self._looks = looks
        self.marks = Marks(part.element)

    def insert(self, letters: list[Letter], anchor: Element, *, before: bool) -> None:
        if not letters:
            return
        place = OxmlElement("w:r")
        if before:
            anchor.addprevious(place)
        else:
            anchor.addnext(place)
        self._step_out(place)
        at = 0
        paragraphs = "".join(letter.character for letter in letters).split("\n\n")
        for number, paragraph in enumerate(paragraphs, 1):
            heading = HEADING.match(paragraph)
            if heading:
                self._write([Letter(character, frozenset()) for character in paragraph[heading.end() :]], place)
            else:
                self._write(letters[at : at + len(paragraph)], place)
            if number < len(paragraphs):
                self._break_before(place, len(heading[1]) if heading else None)
            at += len(paragraph) + 2
        parent_of(place).remove(place)

    def _write(self, letters: list[Letter], place: Element) -> None:
        if not letters:
            return
        place.addprevious(insertion := self.marks.new("ins"))
        for look, alike in groupby(letters, key=lambda letter: letter.look):
            run = OxmlElement("w:r")
            run.text = "".join(letter.character for letter in alike)
            if look:
                run.insert(0, self._looks.properties(look))
            insertion.append(run)

    def _step_out(self, place: Element) -> None:
        """Move `place` out of any field, link or control that it only touches, and out of someone's insertion."""
        while self._leave_holder(place):
            pass
        if depth := depth_at(place):
            self._leave_field(place, depth)
        around = place.iterancestors(W + "fldSimple", W + "sdt")
        if any(local_name(holder) == "fldSimple" or is_closed(holder) for holder in around):
            raise Unwritable(_CLOSED)
        if _shows_text_before(place):
            for following in list(place.itersiblings()):
                is_a_mark = any(local_name(part) in _BELONGS_TO_THE_WORD_BEFORE for part in following.iter())
                if _shows_text(following) or not is_a_mark:
                    break
                following.addnext(place)

    def _leave_holder(self, place: Element) -> bool:
        holder = parent_of(place)
        name = local_name(holder)
        if name not in ("ins", "moveTo", "hyperlink", "fldSimple", "sdtContent"):
            return False
        outside = parent_of(holder) if name == "sdtContent" else holder
        if not any(map(_shows_text, place.itersiblings())):
            outside.addnext(place)
        elif not _shows_text_before(place):
            outside.addprevious(place)
        elif name in ("ins", "moveTo"):
            holder.addnext(rest := holder.makeelement(holder.tag, holder.attrib))
            rest.set(W + "id", str(next(self.marks.ids)))
            rest.extend(list(place.itersiblings()))
            holder.addnext(place)
        else:
            return False
        return True

    def _leave_field(self, place: Element, depth: int) -> None:
        for backward in (False, True):
            still_open = depth
            for neighbour in takewhile(lambda one: not _shows_text(one), place.itersiblings(preceding=backward)):
                still_open += -opened_by(neighbour) if backward else opened_by(neighbour)
                if still_open <= 0:
                    (neighbour.addprevious if backward else neighbour.addnext)(place)
                    return
        raise Unwritable(_CLOSED)

    def _heading_style(self, level: int) -> str:
        """A style's id differs with Word's language, and a file that never had a heading may lack the style."""
        styles = self._part.styles
        name = f"Heading {level}"
        if name not in styles:
            made = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=True)
            made.base_style = made.next_paragraph_style = styles.default(WD_STYLE_TYPE.PARAGRAPH)
            made.font.bold = made.paragraph_format.keep_with_next = True
        return str(styles[name].style_id)

    def _break_before(self, place: Element, heading: int | None) -> None:
        paragraph = parent_of(place)
        if local_name(paragraph) != "p":
            raise Unwritable("it would break a paragraph inside a link or a field")
        paragraph.addprevious(first := OxmlElement("w:p"))
        own = paragraph.find(W + "pPr")
        properties = OxmlElement("w:pPr") if heading else look_of(paragraph)
        if heading:
            properties.append(OxmlElement("w:pStyle", {W + "val": self._heading_style(heading)}))
            properties.append(OxmlElement("w:outlineLvl", {W + "val": str(heading - 1)}))
        properties.append(mark := OxmlElement("w:rPr"))
        mark.append(self.marks.new("ins"))
        first.extend(
            [properties, *(child for child in reversed(list(place.itersiblings(preceding=True))) if child is not own)]
        )
