"""Get an HTML file ready for reading: private parts out, footnotes apart, and styled spans as emphasis."""

import re
from collections.abc import Iterable

from lxml import etree, html

from ...text.builder import Builder
from ...text.words import bare_words
from ..parts.markup import BLOCK_TAGS, add_markup
from .css import styles_of
from .figures import spell_out_figures
from .footnotes import is_note, set_notes_apart

Element = html.HtmlElement

_LOOKS = {
    "em": ("font-style", re.compile(r"italic|oblique")),
    "strong": ("font-weight", re.compile(r"bold|[6-9]00")),
}
_HIDING = {("display", "none"), ("visibility", "hidden"), ("mso-hide", "all")}
_UNREAD_TAGS = ("script", "style", "noscript", "template", "del", "button", "select", "textarea", "dialog")
# Word's comments, the ways back from notes, links beside headings, text for screen readers.
_UNREAD = re.compile(
    r"(?<!\S)(?:msocomanchor|msocomtxt|msodel|(?:doc-)?backlink|mw-editsection|mw-cite-backlink|headerlink|sr-only"
    r"|visually-?hidden|screen-reader-text)(?!\S)",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"\b(?:pagebreak|pageno|(?:page|line|l)-?num)\b", re.IGNORECASE)
_A_NUMBER = re.compile(r"\W*(?:p(?:age|g)?\W*)?(?:\d+[a-z]?|[ivxlc]+)?\W*", re.IGNORECASE)
_OPENING = 6


def parse_html(text: str) -> Element:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # XHTML closes empty elements in a way that HTML does not know.
    text = re.sub(r"<(?!br|hr|img)([a-zA-Z][\w:]*)((?:\s[^<>]*)?)/>", r"<\1\2></\1>", text)
    return html.document_fromstring(f"{text}<p></p>".encode(errors="replace"), parser)


def tidy(page: Element, sheets: Iterable[str] = ()) -> None:
    """`sheets` are the style sheets that the page links to."""
    spell_out_figures(page)
    styles = styles_of(page, sheets)
    for element in list(page.iter(etree.Element)):
        style = styles.get(element, {})
        if element.tag in ("html", "body"):
            element.attrib.clear()
        elif _is_unread(element, style):
            if not is_note(element):
                element.drop_tree()
        elif element.tag in BLOCK_TAGS:
            element.set("data-line", str(element.sourceline or ""))
        elif element.tag == "span":
            _restyle(element, style)
        elif element.tag == "b" and style.get("font-weight") == "normal":
            element.tag = "span"
    for link in list(page.iter("a")):
        if link.get("href", "").startswith("#cmnt"):
            comment = (
                next(link.iterancestors("div"), None) if link.get("id", "").removeprefix("cmnt").isdecimal() else None
            )
            (link if comment is None else comment).drop_tree()
        elif link.text_content().strip() in ("#", "¶", "§", "🔗"):
            link.drop_tree()
    for title in page.iterfind(".//p[@class]"):
        if {"title", "MsoTitle"} & set(title.classes) and len(title.text_content()) < 200:
            title.tag = "h1"
    _unwrap_layout_tables(page)
    set_notes_apart(page)


def add_page(builder: Builder, page: Element) -> None:
    builder.limit.check_source(page.text_content())
    add_markup(builder, html.tostring(page, encoding="unicode"))


def drop_repeated_title(builder: Builder) -> None:
    """Exports give the title, and any subtitle, once for the page and again at the top of its text."""
    opening = []
    seen = []
    for piece in builder.pieces[:_OPENING]:
        words = bare_words(piece.text)
        if piece.kind != "heading" or words not in seen:
            opening.append(piece)
        seen.append(words)
        if piece.kind != "heading" and len(words) > 3 * _OPENING:
            break
    builder.pieces[: len(seen)] = opening


def _is_unread(element: Element, style: dict[str, str]) -> bool:
    if element.tag in _UNREAD_TAGS or "hidden" in element.attrib or _HIDING & style.items():
        return True
    if style.get("mso-element", "").startswith("comment"):
        return True
    labels = " ".join(element.get(name, "") for name in ("class", "role", "epub:type"))
    if _NUMBERING.search(labels):
        # Such a class may as well be on a whole chapter, which starts a new page.
        is_a_title = element.xpath("self::h1|self::h2|.//img") or (
            element.tag == "p" and "pagebreak" in element.classes
        )
        return bool(_A_NUMBER.fullmatch(element.text_content()) and not is_a_title)
    return bool(_UNREAD.search(labels))


def _restyle(span: Element, style: dict[str, str]) -> None:
    tags = [tag for tag, (name, look) in _LOOKS.items() if look.match(style.get(name, ""))]
    span.tag = tags[0] if tags else "span"
    if len(tags) == 2:
        inner = html.Element(tags[1])
        inner.text = span.text
        span.text = None
        inner.extend(span)
        span.append(inner)


def _unwrap_layout_tables(page: Element) -> None:
    """Newsletters and old pages set their prose in tables."""
    for table in list(page.iter("table")):
        rows = table.xpath("./tr | ./*/tr")
        cells = table.xpath("./tr/td | ./*/tr/td | ./tr/th | ./*/tr/th")
        holds_prose = table.xpath(".//table | .//h1 | .//h2") or any(len(cell.text_content()) > 1200 for cell in cells)
        if table.get("role") == "presentation" or len(cells) <= len(rows) or holds_prose:
            for part in (table, *rows, *cells):
                part.tag = "div"
