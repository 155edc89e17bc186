"""An EPUB, in the order of its spine, without its contents page."""

import posixpath
import re
from urllib.parse import unquote

from ..errors import InputError
from ..text.builder import Builder
from .html.page import add_page, parse_html, tidy
from .parts.archive import Archive, Element
from .parts.encoding import decode

_NOT_TEXT = ("toc", "cover")
_CONTENTS = re.compile(r"(?:table of )?contents|índice|sumário", re.IGNORECASE)


def add_epub(builder: Builder, archive: Archive) -> None:
    root = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    if root is None:
        raise archive.damaged("META-INF/container.xml")
    path = root.get("full-path", "")
    package = archive.xml(path)

    def member(item: Element) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", "").split("#")[0])))

    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    guide = package.iterfind("{*}guide/{*}reference")
    skipped = {member(place) for place in guide if place.get("type") in _NOT_TEXT and "#" not in place.get("href", "")}
    skipped |= {member(item) for item in items.values() if "nav" in item.get("properties", "").split()}
    spine = [
        items.get(ref.get("idref")) for ref in package.iterfind("{*}spine/{*}itemref") if ref.get("linear") != "no"
    ]
    chapters = [member(item) for item in spine if item is not None and "html" in item.get("media-type", "html")]
    if set(chapters) & _encrypted(archive):
        raise archive.locked()
    sheets = [member(item) for item in items.values() if item.get("media-type") == "text/css"]
    css = "".join(archive.read(sheet).decode("latin-1") for sheet in sheets if sheet in archive)
    builder.title = package.findtext("{*}metadata/{*}title")
    for name in dict.fromkeys(chapter for chapter in chapters if chapter not in skipped):
        try:
            page = parse_html(decode(archive.read(name), name))
        except InputError:
            builder.lose(f"{name} is missing from the book or damaged, and was left out.")
            continue
        for contents in page.xpath("//nav | //*[@role='doc-toc']"):
            contents.drop_tree()
        tidy(page, css)
        chapter = Builder()
        add_page(chapter, page)
        if not _is_contents(chapter):
            builder.append(chapter, posixpath.basename(name))


def _encrypted(archive: Archive) -> set[str]:
    if "META-INF/encryption.xml" not in archive:
        return set()
    return {
        unquote(place.get("URI", "")) for place in archive.xml("META-INF/encryption.xml").iter("{*}CipherReference")
    }


def _is_contents(chapter: Builder) -> bool:
    """Older books do not declare their contents page. It is a list of links."""
    entries = [piece for piece in chapter.pieces if piece.kind != "heading"]
    links = (mark for piece in entries for mark in piece.marks if mark.kind == "link" and "://" not in mark.target)
    linked = sum(mark.end - mark.start for mark in links)
    named = bool(chapter.pieces and _CONTENTS.fullmatch(chapter.pieces[0].text))
    return (named or len(entries) > 1) and linked >= (0.3 if named else 0.7) * sum(len(piece.text) for piece in entries)
