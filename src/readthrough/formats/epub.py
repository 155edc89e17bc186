"""An EPUB, in the order of its spine, without its contents page."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from urllib.parse import unquote

from lxml import html

from ..errors import InputError
from ..text.builder import Builder
from ..text.words import bare_words
from .html.css import is_for_screens
from .html.page import add_page, drop_repeated_title, parse_html, tidy
from .parts.archive import Archive, Element
from .parts.encoding import decode
from .parts.lines import stopped

_NOT_TEXT = ("toc", "cover")
_CONTENTS = re.compile(r"(?:table of )?contents|índice|sumário", re.IGNORECASE)
_IMPORT = re.compile(r"""@import\s+(?:url\()?["']?([^"')\s;]+)["']?\)?\s*;""")
_TEXT_BLOCKS = "self::p or self::div[not(p|div|h1|h2|h3)] or self::h1 or self::h2 or self::h3 or self::h4 or self::h5"
_TITLE_WORDS = 15


@dataclass(frozen=True)
class _Entry:
    """A line of the book's contents."""

    label: str
    file: str
    anchor: str
    depth: int


def add_epub(builder: Builder, archive: Archive) -> None:
    root = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    if root is None:
        raise archive.damaged("META-INF/container.xml")
    path = root.get("full-path", "")
    package = archive.xml(path)
    builder.title = package.findtext("{*}metadata/{*}title")
    pages: dict[str, html.HtmlElement] = {}
    for name in _spine(archive, package, path):
        try:
            pages[name] = parse_html(decode(archive.read(name), name))
        except InputError:
            builder.lose(f"{name} is missing from the book or damaged, and was left out.")
    builder.limit.check_source(" ".join(page.text_content() for page in pages.values()))
    sheet = cache(lambda name: _sheet(archive, name))
    for name, page in pages.items():
        for contents in page.xpath("//nav | //*[@role='doc-toc']"):
            contents.drop_tree()
        links = (link for link in page.iter("link") if link.get("rel", "").lower() == "stylesheet")
        tidy(
            page,
            [sheet(_member(name, link.get("href", ""))) for link in links if is_for_screens(link.get("media", ""))],
        )
    _mark_chapters(pages, _contents(archive, package, path))
    for name, page in pages.items():
        chapter = Builder(builder.limit)
        add_page(chapter, page)
        drop_repeated_title(chapter)
        if not _is_contents(chapter):
            builder.append(chapter, posixpath.basename(name))


def _member(beside: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(beside), unquote(address.partition("#")[0])))


def _is_nav(item: Element) -> bool:
    return "nav" in item.get("properties", "").split()


def _spine(archive: Archive, package: Element, path: str) -> list[str]:
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    guide = package.iterfind("{*}guide/{*}reference")
    skipped = [place for place in guide if place.get("type") in _NOT_TEXT and "#" not in place.get("href", "")]
    skipped += filter(_is_nav, items.values())
    left_out = {_member(path, place.get("href", "")) for place in skipped}
    names = []
    for reference in package.iterfind("{*}spine/{*}itemref"):
        item = items.get(reference.get("idref"))
        if (
            item is not None
            and reference.get("linear") != "no"
            and re.search("html|svg", item.get("media-type", "html"))
        ):
            names.append(_member(path, item.get("href", "")))
    if set(names) & _encrypted(archive):
        raise archive.locked()
    return [name for name in dict.fromkeys(names) if name not in left_out]


def _encrypted(archive: Archive) -> set[str]:
    if "META-INF/encryption.xml" not in archive:
        return set()
    return {
        unquote(place.get("URI", "")) for place in archive.xml("META-INF/encryption.xml").iter("{*}CipherReference")
    }


def _sheet(archive: Archive, name: str) -> str:
    """A style sheet, after those that it imports."""

    def text_of(member: str) -> str:
        return archive.read(member).decode("utf-8-sig", "replace") if member in archive else ""

    own = text_of(name)
    return "\n".join([*(text_of(_member(name, imported)) for imported in _IMPORT.findall(own)), own])


def _contents(archive: Archive, package: Element, path: str) -> list[_Entry]:
    """From the navigation page, or in an older book the NCX. A book can be read without either."""
    items = package.findall("{*}manifest/{*}item")
    for item in [*filter(_is_nav, items), *(item for item in items if "dtbncx" in item.get("media-type", ""))]:
        name = _member(path, item.get("href", ""))
        try:
            if entries := list(_entries(parse_html(decode(archive.read(name), name)), name)):
                return entries
        except InputError:
            continue
    return []


def _entries(page: html.HtmlElement, name: str) -> Iterator[_Entry]:
    links = page.xpath("(//nav[contains(@*[name()='epub:type'], 'toc')] | //nav[@role='doc-toc'])[1]//a[@href]")
    found = [(link.text_content(), link.get("href"), len(link.xpath("ancestor::li"))) for link in links]
    for point in page.iter("navpoint"):
        address = point.xpath("string(content/@src)")
        found.append((point.xpath("string(navlabel)"), address, len(point.xpath("ancestor-or-self::navpoint"))))
    for label, address, depth in found:
        yield _Entry(label.strip(), _member(name, address), unquote(address.partition("#")[2]), min(6, max(1, depth)))


def _mark_chapters(pages: dict[str, html.HtmlElement], entries: list[_Entry]) -> None:
    """Make a heading of each title that the contents point to. A book that prints no titles is given them."""
    anchors: dict[str, dict[str, html.HtmlElement]] = defaultdict(dict)
    for name, page in pages.items():
        anchors[name] = {part.get("id") or part.get("name"): part for part in page.xpath("//*[@id or @name]")}
        anchors[name][""] = page
    untitled = []
    for entry in entries:
        target = anchors[entry.file].get(entry.anchor)
        block = None if target is None else _block_at(target)
        if block is None or block.tag not in ("p", "div"):
            continue
        words = bare_words(block.text_content())
        label = bare_words(entry.label)
        is_a_sentence = words != label and stopped(block.text_content())
        if len(words) <= _TITLE_WORDS and not is_a_sentence and (set(words) <= set(label) or set(label) <= set(words)):
            block.tag = f"h{entry.depth}"
        else:
            untitled.append((entry, block))
    if len(untitled) > 1 and 2 * len(untitled) > len(entries):
        for entry, block in untitled:
            block.addprevious(heading := html.Element(f"h{entry.depth}", {"data-line": block.get("data-line", "")}))
            heading.text = entry.label


def _block_at(target: html.HtmlElement) -> html.HtmlElement | None:
    for axis in ("ancestor-or-self", "descendant", "following"):
        if found := target.xpath(f"{axis}::*[{_TEXT_BLOCKS}][normalize-space()][1]"):
            block: html.HtmlElement = found[0]
            return block
    return None


def _is_contents(chapter: Builder) -> bool:
    """Older books do not declare their contents page. It is a list of links."""
    entries = [piece for piece in chapter.pieces if piece.kind != "heading"]
    links = (mark for piece in entries for mark in piece.marks if mark.kind == "link" and "://" not in mark.target)
    linked = sum(mark.end - mark.start for mark in links)
    named = bool(chapter.pieces and _CONTENTS.fullmatch(chapter.pieces[0].text))
    return (named or len(entries) > 1) and linked >= (0.3 if named else 0.7) * sum(len(piece.text) for piece in entries)
