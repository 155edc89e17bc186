"""What a page's style sheets do to its words: hide them, or set them in italic or bold."""

from collections.abc import Iterable

import cssselect2
import tinycss2
from lxml import html

_WANTED = ("display", "visibility", "font-style", "font-weight", "mso-element", "mso-hide")
_SCREEN = ("", "all", "screen", "only screen")
_MOST_DEPTH = 5


def styles_of(page: html.HtmlElement, sheets: Iterable[str]) -> dict[html.HtmlElement, dict[str, str]]:
    """The properties that each element is given, by `sheets`, the page's own, and its `style` attribute."""
    own = (style.text or "" for style in page.iter("style") if is_for_screens(style.get("media", "")))
    matcher = cssselect2.Matcher()
    for sheet in (*sheets, *own):
        _add_rules(matcher, tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True))
    given: dict[html.HtmlElement, list[tinycss2.ast.Declaration]] = {}
    if matcher.order:
        for wrapped in cssselect2.ElementWrapper.from_html_root(page).iter_subtree():
            for *_, pseudo, declarations in matcher.match(wrapped):
                if pseudo is None:
                    given.setdefault(wrapped.etree_element, []).extend(declarations)
    parsed: dict[str, list[tinycss2.ast.Declaration]] = {}
    for element in page.iterfind(".//*[@style]"):
        style = element.get("style", "")
        if style not in parsed:
            parsed[style] = _declarations(style)
        given.setdefault(element, []).extend(parsed[style])
    return {element: _winning(declarations) for element, declarations in given.items()}


def is_for_screens(media: str) -> bool:
    """A rule that holds only in print, or at some widths, does not say what a reader sees."""
    return any(" ".join(query.lower().split()) in _SCREEN for query in media.split(","))


def _add_rules(matcher: cssselect2.Matcher, rules: Iterable[tinycss2.ast.Node], depth: int = 0) -> None:
    for rule in rules:
        if rule.type == "qualified-rule" and (declarations := _declarations(rule.content)):
            try:
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, declarations)
            except cssselect2.SelectorError:
                continue  # as a browser does
        elif _applies_on_screens(rule) and depth < _MOST_DEPTH:
            _add_rules(matcher, tinycss2.parse_rule_list(rule.content, True, True), depth + 1)


def _applies_on_screens(rule: tinycss2.ast.Node) -> bool:
    is_media = rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content
    return bool(is_media) and is_for_screens(tinycss2.serialize(rule.prelude))


def _declarations(block: str | list[tinycss2.ast.Node]) -> list[tinycss2.ast.Declaration]:
    parts = tinycss2.parse_blocks_contents(block)
    return [part for part in parts if part.type == "declaration" and part.lower_name in _WANTED]


def _winning(declarations: list[tinycss2.ast.Declaration]) -> dict[str, str]:
    by_weight = sorted(declarations, key=lambda declaration: declaration.important)
    return {one.lower_name: tinycss2.serialize(one.value).strip().lower() for one in by_weight}
