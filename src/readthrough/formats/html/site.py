"""A web page, without the site around it.

trafilatura finds the article. Its words are then taken from the page itself, so that none is reworded and
their formatting and lines are kept.
"""

import re
import warnings
from itertools import islice

from lxml import html

from ...errors import InputError
from ...text.builder import Builder
from ...text.pieces import Piece
from ...text.words import bare_words, count_words
from .page import Element, add_page, drop_repeated_title, parse_html, tidy

_NAMED_FURNITURE = re.compile(r"\b(?:nav|navbar|navigation|menu|cookie|comments|banner)\b", re.IGNORECASE)
_NAMED_MARGIN = re.compile(r"\b(?:sidebar|footer)\b", re.IGNORECASE)
_THIN = 60
"""A page with fewer words than this may be only a shell or a gate."""
_SURE = 8
"""A block this long cannot be in the article by chance."""
_NEEDS_SCRIPT = re.compile(r"(?:enable|requires?|turn on|needs?) JavaScript|JavaScript (?:is|must)", re.IGNORECASE)
_GATE = re.compile(r"\b(?:(?:log|sign)[ -]?in|subscribe) to (?:continue|read|view|see|access|keep)", re.IGNORECASE)


def add_webpage(builder: Builder, text: str, name: str) -> None:
    page = parse_html(text)
    scripted = bool(page.xpath("//script"))
    asks_password = bool(page.xpath("//input[@type='password']"))
    tidy(page)
    site = _is_site(page)
    _strip_furniture(builder, page, site=site)
    add_page(builder, page)
    if site:
        builder.pieces = _article(builder.pieces, page)
    drop_repeated_title(builder)
    words = sum(piece.words for piece in builder.pieces)
    seen = " ".join(page.text_content().split())
    if words < _THIN and (asks_password or (site and _GATE.search(seen))):
        raise behind_login(name)
    if scripted and (words < 5 or (words < _THIN and _NEEDS_SCRIPT.search(text))):
        raise InputError(
            f"{name} shows its text only with JavaScript. Open it in a browser, and save it as a PDF or copy the text."
        )
    if site and _GATE.search(seen):
        builder.warnings.append("The page asks its readers to sign in or subscribe, so part of it may be missing.")
    builder.title = builder.opening_heading() or page.findtext("head/title")


def behind_login(name: str) -> InputError:
    return InputError(
        f"{name} is behind a login or turns programs away. Open it in a browser, save it, and give the file."
    )


def _is_site(page: Element) -> bool:
    """An author's own export is read whole: an extractor could only lose some of it."""
    if page.xpath("//form | //*[self::nav or @role='navigation']//a[not(starts-with(@href, '#'))]"):
        return True
    for part in page.iter("div", "ul", "header", "section", "aside", "footer"):
        names = f"{part.get('class', '')} {part.get('id', '')}"
        is_margin = part.tag in ("header", "aside", "footer") or _NAMED_MARGIN.search(names)
        if _NAMED_FURNITURE.search(names) or (is_margin and _is_mostly_links(part)):
            return True
    return False


def _is_mostly_links(part: Element) -> bool:
    links = part.xpath(".//a[@href and not(starts-with(@href, '#'))]")
    return len(links) > 2 and 2 * sum(len(link.text_content()) for link in links) > len(part.text_content().strip())


def _strip_furniture(builder: Builder, page: Element, *, site: bool) -> None:
    parts = page.xpath(
        "//nav | //footer[not(ancestor::blockquote or ancestor::figure)]"
        " | //*[@role='navigation' or @role='contentinfo' or @id='toc']"
    )
    if site:
        parts += page.xpath("//aside[not(@data-footnote or ancestor::article or ancestor::main)]")
        parts += page.find_class("noprint")
    for part in parts:
        if not part.xpath(".//*[@data-footnote] | .//article | .//main") and part.getparent() is not None:
            if part.tag == "footer" and not site:
                builder.set_beside("header or footer", part.text_content())
            part.drop_tree()


def _article(pieces: list[Piece], page: Element) -> list[Piece]:
    with warnings.catch_warnings(action="ignore"):  # about proxy support, for downloads that it is never asked to make
        import trafilatura

    extracted = trafilatura.extract(html.tostring(page, encoding="unicode"), include_comments=False) or ""
    lines = {tuple(bare_words(line)) for line in extracted.splitlines()}
    phrases = set(_phrases(extracted))

    # The extractor drops every aside, though one that is still here is a callout in the article.
    callouts = [aside.text_content() for aside in page.iter("aside") if not _is_mostly_links(aside)]
    called_out = "".join("".join(callouts).split())

    def found(piece: Piece) -> bool:
        if piece.words > 1 and "".join(piece.text.split()) in called_out:
            return True
        own = _phrases(piece.text)
        if len(own) + 2 < _SURE:
            return tuple(bare_words(piece.text)) in lines or (bool(own) and phrases.issuperset(own))
        return sum(phrase in phrases for phrase in own) >= 0.6 * len(own)

    kept = list(map(found, pieces))
    sure = [at for at, piece in enumerate(pieces) if kept[at] and count_words(piece.text) >= _SURE]
    if not sure:
        return pieces
    first = sure[0]
    last = sure[-1]
    while first > 0 and kept[first - 1]:
        first -= 1
    while last + 1 < len(pieces) and (kept[last + 1] or _is_set_off(pieces[last + 1])):
        last += 1
    while pieces[last].kind == "heading" and last > sure[-1]:
        last -= 1
    body = [pieces[at] for at in range(first, last + 1) if kept[at] or _belongs(pieces, kept, at)]
    titles = (piece for piece in reversed(pieces[: first + 1]) if (piece.kind, piece.level) == ("heading", 1))
    return [*(title for title in islice(titles, 1) if title is not body[0]), *body]


def _belongs(pieces: list[Piece], kept: list[bool], at: int) -> bool:
    """Inside an article, the extractor drops the odd heading, scene break, list, caption or line of dialogue."""
    piece = pieces[at]
    if piece.kind == "heading":
        return any(kept[at + 1 : at + 3])
    spoken = piece.text.startswith(("“", '"', "‘", "—", "«")) and not piece.marks
    return piece.kind in ("scene_break", "code", "placeholder") or spoken or _is_set_off(piece)


def _is_set_off(piece: Piece) -> bool:
    """A list, a caption or the like, unless it is mostly links, as a site's lists are."""
    linked = sum(mark.end - mark.start for mark in piece.marks if mark.kind == "link")
    return piece.kind in ("list_item", "caption", "quote", "formula") and linked * 2 < len(piece.text)


def _phrases(text: str) -> list[tuple[str, ...]]:
    words = bare_words(text)
    return list(zip(words, words[1:], words[2:], strict=False))
