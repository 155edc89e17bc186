"""OpenDocument text, with tracked changes accepted and with comments and hidden text out."""

import re
from collections.abc import Iterator

from ...errors import InputError
from ...text.builder import Builder
from ...text.document import MarkKind, Origin
from ...text.pieces import Run
from ..parts.archive import Archive, Element, local_name
from ..parts.formulas import from_mathml
from ..parts.numbering import Numbering, whole_number
from ..parts.paragraphs import Paragraph, footnote_mark, plain, standing_for, styled, table_of
from ..parts.scripts import lowered, raised
from ..parts.styles import add_typed, give_number, role_of
from ..parts.symbols import is_symbol_font, symbols
from .styles import OdtStyles, attributes

_UNREAD = frozenset(
    "tracked-changes annotation table-of-content alphabetical-index hidden-text hidden-paragraph ruby-text "
    "forms number script".split()
)
_SHAPES = frozenset(
    "frame custom-shape g rect ellipse circle line connector caption polygon regular-polygon polyline path "
    "measure".split()
)
_MARKS: dict[MarkKind, tuple[str, re.Pattern[str]]] = {
    "emphasis": ("font-style", re.compile("italic|oblique")),
    "strong": ("font-weight", re.compile("bold|[6-9]00")),
    "strike": ("text-line-through-style", re.compile("(?!none).+")),
}
_WHITESPACE = re.compile(r"[ \t\r\n]+")
_USUAL_POINTS = 12.0


def add_odt(builder: Builder, archive: Archive) -> None:
    if "META-INF/manifest.xml" in archive and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise archive.locked()
    content = archive.xml("content.xml")
    body = content.find("{*}body/{*}text")
    if body is None:
        raise InputError(f"{archive.name} is a spreadsheet or slides, not a text. Copy its words into a document.")
    builder.limit.check_source("".join(body.itertext()))
    sheets = [archive.xml("styles.xml")] if "styles.xml" in archive else []
    walker = _Walker(builder, archive, OdtStyles([*sheets, content]), body)
    add_typed(builder, list(walker.blocks(body)))
    for margin in (part for sheet in sheets for part in sheet.iter("{*}header", "{*}footer")):
        builder.set_beside("header or footer", "".join(margin.itertext()))


class _Walker:
    def __init__(self, builder: Builder, archive: Archive, styles: OdtStyles, body: Element) -> None:
        self._builder = builder
        self._archive = archive
        self._styles = styles
        # Most programs move deleted text out of the body, but some only mark where it starts and ends.
        self._deletions = {
            attributes(region).get("id")
            for region in body.iterfind(".//{*}changed-region")
            if region.find("{*}deletion") is not None
        }
        self._deleting = False
        self._number = 0
        self._outline = Numbering()
        self._lists: dict[str | None, Numbering] = {}
        """By each list's id, and the latest of each style by that style's name."""

    def blocks(self, parent: Element, *, listed: bool = False) -> Iterator[Paragraph]:
        for child in parent:
            yield from self._block(child, listed=listed)

    def _block(self, element: Element, *, listed: bool) -> Iterator[Paragraph]:
        name = local_name(element)
        given = attributes(element)
        if name in _UNREAD or given.get("display") == "none":
            return
        if name in ("p", "h"):
            yield from self._paragraph(element, listed=listed)
        elif name == "list":
            yield from self._list(element, 1, given.get("style-name"), self._numbering(given))
        elif name == "table":
            origin = Origin(paragraph=self._number + 1)
            rows = [*element.iterfind("{*}table-header-rows/{*}table-row"), *element.iterfind("{*}table-row")]
            rows += element.iterfind("{*}table-rows/{*}table-row")
            yield from table_of([[list(self.blocks(c)) for c in r.iterfind("{*}table-cell")] for r in rows], origin)
        elif name in _SHAPES:
            yield from self._shape(element)
        else:
            self._follow_change(name, given)
            yield from self.blocks(element, listed=listed)

    def _numbering(self, given: dict[str, str]) -> Numbering:
        style = given.get("style-name")
        earlier = given.get("continue-list") or (style if given.get("continue-numbering") == "true" else "")
        numbering = self._lists.get(earlier) or Numbering()
        self._lists[style] = self._lists[given.get("id")] = numbering
        return numbering

    def _list(self, listing: Element, depth: int, style: str | None, numbering: Numbering) -> Iterator[Paragraph]:
        for item in listing:
            if start := attributes(item).get("start-value"):
                numbering.restart(depth, whole_number(start, 1))
            is_numbered = local_name(item) == "list-header"
            for part in item:
                if local_name(part) == "list":
                    yield from self._list(part, depth + 1, attributes(part).get("style-name") or style, numbering)
                    continue
                for paragraph in self._block(part, listed=True):
                    levels = self._styles.lists.get(style, self._styles.outline if paragraph.role == "heading" else {})
                    give_number(paragraph, "" if is_numbered else numbering.next_marker(depth, levels), depth)
                    is_numbered = True
                    yield paragraph

    def _paragraph(self, element: Element, *, listed: bool) -> list[Paragraph]:
        self._number += 1
        given = attributes(element)
        names, properties = self._styles.named(given.get("style-name"))
        heading = whole_number(given.get("outline-level"), 1) if local_name(element) == "h" else None
        role, level = role_of(names, heading or whole_number(properties.get("default-outline-level"), 0) or None)
        paragraph = Paragraph([], Origin(paragraph=self._number), role, level)
        hidden = element.find("{*}hidden-paragraph")
        if hidden is not None and attributes(hidden).get("is-hidden") == "true":
            return []
        paragraph.centred = properties.get("text-align") == "center"
        paragraph.starts_page = properties.get("break-before") == "page" or bool(properties.get("master-page-name"))
        # A named style's italics are its look. An automatic one's were put there by hand.
        by_hand = role == "paragraph" and bool(names) and bool(re.fullmatch(r"P\d+", names[0]))
        inherited = properties if by_hand else {name: properties.get(name, "") for name in ("display", "font-size")}
        anchored: list[Paragraph] = []
        self._read(element, paragraph, anchored, inherited, None)
        if heading in self._styles.outline and not listed and given.get("is-list-header") != "true":
            if given.get("restart-numbering") == "true":
                self._outline.restart(level, whole_number(given.get("start-value"), 1))
            give_number(paragraph, self._outline.next_marker(level, self._styles.outline), level)
        return [paragraph, *anchored]

    def _read(
        self, element: Element, into: Paragraph, anchored: list[Paragraph], properties: dict[str, str], link: str | None
    ) -> None:
        """Shapes go to `anchored`, to follow the paragraph, so that no sentence is cut."""
        styles = styled((kind for kind, (name, on) in _MARKS.items() if on.fullmatch(properties.get(name, ""))), link)
        is_hidden = properties.get("display") == "none"

        def add(text: str | None) -> None:
            if text and not (self._deleting or is_hidden):
                into.runs.append(Run(_as_set(text, properties), styles))
                into.size = _points(properties.get("font-size", "")) if text.strip() else into.size

        add(_WHITESPACE.sub(" ", element.text or ""))
        for child in element:
            name = local_name(child)
            given = attributes(child)
            if name in ("s", "tab", "line-break"):
                add("\n" if name == "line-break" else " ")
            elif name in _SHAPES or name == "note":
                if not (self._deleting or is_hidden):
                    self._read_anchored(child, into, anchored)
            elif name not in _UNREAD:
                self._follow_change(name, given)
                own = self._styles.named(given.get("style-name"))[1] if name == "span" else {}
                self._read(child, into, anchored, properties | own, given.get("href") or link)
            add(_WHITESPACE.sub(" ", child.tail or ""))

    def _read_anchored(self, element: Element, into: Paragraph, anchored: list[Paragraph]) -> None:
        if local_name(element) == "note":
            label = str(len(self._builder.footnotes) + 1)
            self._builder.add_footnote(label, plain(self._aside(element.find("{*}note-body"))))
            into.runs.append(footnote_mark(label))
        elif formula := self._formula(element):
            into.runs.append(Run(formula))
        else:
            anchored += self._shape(element)

    def _aside(self, holder: Element | None) -> list[Paragraph]:
        """The paragraphs of a shape or a note, which take the place of the one that holds it."""
        number = self._number
        paragraphs = [] if holder is None else list(self.blocks(holder))
        self._number = number
        for paragraph in paragraphs:
            paragraph.origin = Origin(paragraph=max(1, number))
        return paragraphs

    def _shape(self, shape: Element) -> list[Paragraph]:
        drawn = next(shape.iterchildren("{*}image", "{*}object", "{*}object-ole"), None)
        if drawn is None:
            return self._aside(shape) or [Paragraph([Run(shape.findtext("{*}text-box", ""))], self._here)]
        self._builder.set_beside("picture", attributes(drawn).get("href"))
        described = shape.findtext("{*}desc") or shape.findtext("{*}title")
        return [standing_for(described, self._here), *self._aside(drawn)]

    @property
    def _here(self) -> Origin:
        return Origin(paragraph=max(1, self._number))

    def _formula(self, frame: Element) -> str | None:
        if (embedded := frame.find("{*}object")) is None:
            return None
        member = f"{attributes(embedded).get('href', '').removeprefix('./').rstrip('/')}/content.xml"
        root = self._archive.xml(member) if member in self._archive else next(iter(embedded), embedded)
        return from_mathml(root) if local_name(root) == "math" else None

    def _follow_change(self, name: str, given: dict[str, str]) -> None:
        if name in ("change-start", "change-end") and given.get("change-id") in self._deletions:
            self._deleting = name == "change-start"


def _as_set(text: str, properties: dict[str, str]) -> str:
    if is_symbol_font(font := properties.get("font-name")):
        return symbols(text, str(font))
    position = properties.get("text-position", "0")
    if position.startswith(("sub", "-")):
        return lowered(text)
    return text if position.startswith("0") else raised(text)


def _points(size: str) -> float:
    if not (found := re.fullmatch(r"(\d{1,4}(?:\.\d+)?)(pt|%)", size)):
        return _USUAL_POINTS
    return float(found[1]) if found[2] == "pt" else float(found[1]) * _USUAL_POINTS / 100
