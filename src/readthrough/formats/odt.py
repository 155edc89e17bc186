"""OpenDocument text, with tracked changes accepted and with comments and hidden text out."""

import re
from collections.abc import Iterator
from functools import cache

from ..errors import InputError
from ..text.builder import Builder, Run
from ..text.document import MarkKind, Origin
from .parts.archive import Archive, Element, local_name
from .parts.limits import check_words
from .parts.styles import Numbering, Paragraph, add_paragraphs, footnote_mark, plain, role_of, styled, table_of

_UNREAD = frozenset(
    "tracked-changes annotation table-of-content alphabetical-index hidden-text hidden-paragraph ruby-text "
    "frame custom-shape g forms number script".split()
)
_MARKS: dict[MarkKind, tuple[str, str]] = {
    "emphasis": ("font-style", "italic|oblique"),
    "strong": ("font-weight", "bold|[6-9]00"),
    "strike": ("text-line-through-style", "(?!none).+"),
}
_WHITESPACE = re.compile(r"[ \t\r\n]+")


def add_odt(builder: Builder, archive: Archive) -> None:
    if "META-INF/manifest.xml" in archive and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise archive.locked()
    content = archive.xml("content.xml")
    body = content.find("{*}body/{*}text")
    if body is None:
        raise InputError(f"{archive.name} is a spreadsheet or slides, not a text. Copy its words into a document.")
    check_words("".join(body.itertext()))
    styles = [archive.xml("styles.xml")] if "styles.xml" in archive else []
    walker = _Walker(builder, [*styles, content])
    add_paragraphs(builder, walker.blocks(body))
    for box in body.iter("{*}text-box", "{*}custom-shape"):
        builder.set_beside("text box", " ".join(box.itertext()))
    if builder.beside:
        builder.warnings.append("Text boxes are not read, and this file has some.")
    for caption in (part for frame in body.iter("{*}frame") for part in frame.iterchildren("{*}title", "{*}desc")):
        builder.set_beside("caption", caption.text)
    for margin in (part for sheet in styles for part in sheet.iter("{*}header", "{*}footer")):
        builder.set_beside("header or footer", "".join(margin.itertext()))


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: given for name, given in element.items()}


def _count(given: str | None, otherwise: int) -> int:
    return int(given) if given and given.isdecimal() else otherwise


class _Walker:
    def __init__(self, builder: Builder, parts: list[Element]) -> None:
        self._builder = builder
        self._styles = {_attributes(s).get("name"): s for part in parts for s in part.iterfind("*/{*}style")}
        self._lists = {_attributes(s).get("name"): s for part in parts for s in part.iterfind("*/{*}list-style")}
        # Most programs move deleted text out of the body, but some only mark where it starts and ends.
        self._deletions = {
            _attributes(region).get("id")
            for region in parts[-1].iterfind(".//{*}changed-region")
            if region.find("{*}deletion") is not None
        }
        self._deleting = False
        self._number = 0
        self._style = cache(self._find_style)

    def _find_style(self, name: str | None) -> tuple[list[str], dict[str, str]]:
        """The names of a style and its ancestors, and the properties that it ends up with."""
        names: list[str] = []
        properties: dict[str, str] = {}
        while name and name not in names:
            names.append(name)
            if (style := self._styles.get(name)) is None:
                break
            own = _attributes(style)
            for text in style.iterfind("{*}text-properties"):
                own |= _attributes(text)
            properties, name = own | properties, own.get("parent-style-name")
        return [name.replace("_20_", " ") for name in names], properties

    def blocks(self, parent: Element, depth: int = 0, list_style: str | None = None) -> Iterator[Paragraph]:
        for child in parent:
            name, given = local_name(child), _attributes(child)
            if name in _UNREAD or given.get("display") == "none":
                continue
            if name in ("p", "h"):
                yield self._paragraph(child)
            elif name == "list":
                yield from self._list(child, depth + 1, given.get("style-name") or list_style)
            elif name == "table":
                origin = Origin(paragraph=self._number + 1)
                rows = [*child.iterfind("{*}table-header-rows/{*}table-row"), *child.iterfind("{*}table-row")]
                rows += child.iterfind("{*}table-rows/{*}table-row")
                yield from table_of([[list(self.blocks(c)) for c in r.iterfind("{*}table-cell")] for r in rows], origin)
            else:
                self._follow_change(name, given)
                yield from self.blocks(child, depth, list_style)

    def _list(self, listing: Element, depth: int, style: str | None) -> Iterator[Paragraph]:
        levels = self._lists[style].iterfind("{*}list-level-style-number") if style in self._lists else ()
        shape = next((given for given in map(_attributes, levels) if given.get("level") == str(depth)), {})
        numbering = Numbering()
        for item in listing:
            marker = numbering.next_marker(1, _count(shape.get("start-value"), 1)) if shape.get("num-format") else "•"
            for paragraph in self.blocks(item, depth, style):
                if paragraph.role == "paragraph" or (paragraph.role == "list_item" and not paragraph.marker):
                    paragraph.role, paragraph.level, paragraph.marker, marker = "list_item", depth, marker, " "
                yield paragraph

    def _paragraph(self, element: Element) -> Paragraph:
        self._number += 1
        origin, given = Origin(paragraph=self._number), _attributes(element)
        names, properties = self._style(given.get("style-name"))
        heading = _count(given.get("outline-level"), 1) if local_name(element) == "h" else None
        role, level = role_of(names, heading or _count(properties.get("default-outline-level"), 0) or None)
        # A named style's italics are its look. An automatic one's were put there by hand.
        by_hand = role == "paragraph" and bool(names) and bool(re.fullmatch(r"P\d+", names[0]))
        inherited = properties if by_hand else {"display": properties.get("display", "")}
        hidden = element.find("{*}hidden-paragraph")
        if hidden is not None and _attributes(hidden).get("is-hidden") == "true":
            return Paragraph([], origin)
        return Paragraph(list(self._runs(element, inherited, None)), origin, role, level)

    def _runs(self, element: Element, properties: dict[str, str], link: str | None) -> Iterator[Run]:
        marks = [kind for kind, (name, on) in _MARKS.items() if re.fullmatch(on, properties.get(name, ""))]

        def shown(text: str | None) -> Iterator[Run]:
            if text and not self._deleting and properties.get("display") != "none":
                yield Run(text, styled(marks, link))

        yield from shown(_WHITESPACE.sub(" ", element.text or ""))
        for child in element:
            name, given = local_name(child), _attributes(child)
            if name in ("s", "tab", "line-break"):
                yield from shown({"tab": "\t", "line-break": "\n"}.get(name, " " * min(80, _count(given.get("c"), 1))))
            elif name == "note":
                if list(shown(name)):
                    yield self._footnote(child)
            elif name not in _UNREAD:
                self._follow_change(name, given)
                own = self._style(given.get("style-name"))[1] if name == "span" else {}
                yield from self._runs(child, properties | own, given.get("href") or link)
            yield from shown(_WHITESPACE.sub(" ", child.tail or ""))

    def _footnote(self, note: Element) -> Run:
        number, label = self._number, str(len(self._builder.footnotes) + 1)
        self._builder.add_footnote(label, plain(p for body in note.iterfind("{*}note-body") for p in self.blocks(body)))
        self._number = number
        return footnote_mark(label)

    def _follow_change(self, name: str, given: dict[str, str]) -> None:
        if name in ("change-start", "change-end") and given.get("change-id") in self._deletions:
            self._deleting = name == "change-start"
