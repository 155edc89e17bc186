"""Get an HTML file ready for reading: private parts out, footnotes apart, and styled spans as emphasis."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml import etree, html

from ...text.builder import Builder
from ..parts.limits import check_words
from ..parts.markup import BLOCK_TAGS, HIDDEN_STYLE, add_markup

Element = html.HtmlElement

_RULE = re.compile(r"([^{}]++)\{([^{}]*+)\}")
_AT_RULE = re.compile(r"/\*.*?\*/|@[^{};]*+(?:;|\{(?:[^{}]++|\{[^{}]*+\})*+\})", re.DOTALL)
_SIMPLE_SELECTOR = re.compile(r"(?:(?:html|body|main|article)[ >]+)*[a-z]*([.#][\w-]+)")
_LOOKS = {
    "em": re.compile(r"font-style\s*:\s*(?:italic|oblique)"),
    "strong": re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)"),
}
_UNREAD_TAGS = ("script", "style", "noscript", "template", "svg", "del", "button", "select", "textarea", "dialog")
# Word's and Google Docs' comments, page numbers in e-books, links beside headings, text for screen readers.
_UNREAD = re.compile(
    r"mso-element:\s*comment|mso-hide:\s*all|\b(?:msocomanchor|msocomtxt|msodel|(?:doc-)?pagebreak|pageno|(?:page|line|l)-?num|(?:doc-)?backlink"
    r"|mw-editsection|mw-cite-backlink|headerlink|sr-only|visually-?hidden|screen-reader-text|noprint)\b",
    re.IGNORECASE,
)
_NOTE_TARGET = re.compile(
    r"(?:user-content-)?(?:_?ftnt?|_edn|fn|sd(?:foot|end)note|footnote|cite_note)(?!_?ref)(?:[-_:]|\d)(?!.*anc$)"
)
_LABEL = re.compile(r"[\[(]?([\d*†‡]{1,4}|[a-z]|[ivx]+|note \d+)[\])]?")


def parse_html(text: str) -> Element:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # XHTML closes empty elements in a way that HTML does not know.
    text = re.sub(r"<(?!br|hr|img)([a-zA-Z][\w:]*)((?:\s[^<>]*)?)/>", r"<\1\2></\1>", text)
    return html.document_fromstring(f"{text}<p></p>".encode(errors="replace"), parser)


def tidy(page: Element, stylesheets: str = "") -> None:
    rules = _class_rules(stylesheets + "".join(style.text or "" for style in page.iter("style")))
    for element in list(page.iter(etree.Element)):
        selectors = (*(f".{name}" for name in element.classes), f"#{element.get('id')}")
        style = "".join(rules.get(selector, "") for selector in selectors) + element.get("style", "")
        labels = " ".join([style, *(element.get(name, "") for name in ("class", "role", "epub:type"))])
        if element.tag in ("html", "body"):
            element.attrib.clear()
        elif (
            element.tag in _UNREAD_TAGS
            or "hidden" in element.attrib
            or HIDDEN_STYLE.search(style)
            or _UNREAD.search(labels)
        ):
            if not _is_note(element):
                element.drop_tree()
        elif element.tag in BLOCK_TAGS:
            element.set("data-line", str(element.sourceline or ""))
        elif element.tag == "span":
            _restyle(element, style)
        elif element.tag == "b" and re.search(r"font-weight\s*:\s*normal", style):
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
    _set_notes_apart(page)


def add_page(builder: Builder, page: Element) -> None:
    check_words(page.text_content())
    add_markup(builder, html.tostring(page, encoding="unicode"))


def _class_rules(css: str) -> dict[str, str]:
    rules: dict[str, str] = defaultdict(str)
    for selectors, declarations in _RULE.findall(_AT_RULE.sub("", css)):
        for selector in selectors.split(","):
            if found := _SIMPLE_SELECTOR.fullmatch(selector.strip()):
                rules[found[1]] += f"{declarations};"
    return rules


def _restyle(span: Element, style: str) -> None:
    tags = [tag for tag, look in _LOOKS.items() if look.search(style)]
    span.tag = tags[0] if tags else "span"
    if len(tags) == 2:
        inner = html.Element(tags[1])
        inner.text, span.text = span.text, None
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


def _is_note(element: Element) -> bool:
    return bool(re.search(r"(?:foot|end|rear)note\b", f"{element.get('epub:type', '')} {element.get('role', '')}"))


def _references(page: Element) -> Iterator[tuple[Element, str, str]]:
    """Each footnote's mark, its label, and the id that it points to."""
    for link in page.iter("a"):
        _, hash_sign, target = link.get("href", "").partition("#")
        label = _LABEL.fullmatch(link.text_content().strip())
        declared = "noteref" in f"{link.get('epub:type')} {link.get('role')}"
        raised = link.xpath("parent::sup | sup")
        if hash_sign and (declared or (label and (_NOTE_TARGET.match(target) or (raised and "ref" not in target)))):
            yield link, label[1] if label else link.text_content().strip(), target


def _set_notes_apart(page: Element) -> None:
    places = {name: e for e in page.iter(etree.Element) for name in (e.get("name"), e.get("id")) if name}
    for link, label, target in list(_references(page)):
        if any("data-footnote" in around.attrib for around in link.iterancestors()):
            link.drop_tree()  # the way back from a note
            continue
        note = places.get(target)
        if note is not None and note.tag not in BLOCK_TAGS:
            note = next(note.iterancestors(*BLOCK_TAGS), None)
        if note is not None and note not in link.iterancestors() and not note.xpath("self::h1|self::h2|self::h3"):
            note.set("data-footnote", label)
        link.clear(keep_tail=True)
        link.set("data-ref", label)
    for number, note in enumerate(filter(_is_note, page.iter(*BLOCK_TAGS)), 1):
        note.set("data-footnote", note.get("data-footnote", str(number)))
    for note in page.iterfind(".//*[@data-footnote]"):
        note.attrib.pop("hidden", None)
        for link in list(note.iter("a")):
            if "#" in link.get("href", "") and len(link.text_content().strip(" []")) <= 3:
                link.drop_tree()
