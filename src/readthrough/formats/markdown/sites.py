"""Turn what site generators add to Markdown into the Markdown and HTML that their pages would show.

Each change keeps the number of lines, so that a block is still located by its line in the file.
"""

import re
from html import escape

from .typed import CODE

_SHORTCODE = r"\{\{[<%]-?\s*(?P<shortcode>/?\s*[\w./-]+)(?:(?!\{\{).){0,2000}?[>%]\}\}"
_LIQUID = r"\{%-?\s*(?P<liquid>\w+)(?:(?!\{%).){0,2000}?%\}"
_ATTRIBUTES = r"""\{(?:-|:[^{}\n]*|\s*(?:[#.][a-zA-Z][\w:.-]*\s*|[\w-]+=(?:"[^"\n]*"|[^\s{}"]+)\s*)++)\}"""
_COMPONENT = r"""<(?P<component>/?[A-Z][\w.]*)(?:[^<>{}"]|"[^"]*"|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*+>"""
_MODULE = (
    r"^(?:import [^\n]*(?:from ['\"]|\{$|['\"];?$)|export (?:const|default|function|let|var|\{))"
    r"(?:[^\n]|\n(?!\n)|\n(?=\n+[ \t})\]]))*"
)
UNSHOWN = re.sub(r"\?P<\w+>", "?:", "|".join([_SHORTCODE, _LIQUID, _ATTRIBUTES, _COMPONENT]))
"""What may stand among a paragraph's words, and show nothing."""

_FLAGS = re.DOTALL | re.MULTILINE
_EXTENDED = (
    rf"{CODE}|(?P<escaped>\{{\{{[<%]/\*[^\n]{{0,300}}?\*/[>%]\}}\}})|(?P<address>\]\(\s*\{{[{{%][^\n]{{1,300}}?[}}%]\}})|{_SHORTCODE}|{_LIQUID}"
    r"|(?P<variable>\{\{-? *(?:site|page|post|\.)[.A-Z][^{}\n]{0,200}\}\})"
    r"|(?P<page_break>^\\(?:newpage|pagebreak|clearpage)[ \t]*$)|(?P<div>^[ \t>]*:{3,}[^\n]*)"
    rf"|\[(?P<span>[^\[\]\n]{{1,400}})\]{_ATTRIBUTES}"
    rf"|(?P<attributes>(?<=[)`*]){_ATTRIBUTES}|(?<=\s)(?=\{{[-:#.]|\{{ [#.]){_ATTRIBUTES}(?=[ \t]*$))"
)
_IN_MARKDOWN = re.compile(_EXTENDED, _FLAGS)
_IN_MDX = re.compile(rf"{_EXTENDED}|{_COMPONENT}|(?P<module>{_MODULE})|(?P<value>(?<![\\{{])\{{[\w.()]+\}})", _FLAGS)
_IMPORT = re.compile(r"^import .* from ['\"].*['\"];?$", re.MULTILINE)
_CLOSED = re.compile(r"\{\{[<%]-?\s*/\s*([\w./-]+)|\{%-?\s*end(\w+)")
_LOGIC = frozenset("assign else elsif elif when break continue set toc raw unless if for case pagebreak".split())
_LISTINGS = ("highlight", "code", "codeblock")
_PICTURES = ("figure", "img", "image", "picture")
_HIDDEN_DIV = re.compile(r"[ \t>]*:+ *(?:\{[^\"}]*?\.(?:content-hidden|hidden|notes)(?![-\w])|(?:hidden|notes)[ :]*$)")
_DIV_TITLE = re.compile(r'title="([^"]*)"|:\w+\[([^\]]*)\]|:{3} ?(?:\w+|\{\w+\}) +([^{:][^{]*?)[ :]*$')


def is_mdx(text: str) -> bool:
    return "import " in text and bool(_IMPORT.search(re.sub(CODE, "", text, flags=_FLAGS)))


def as_shown(text: str, *, mdx: bool) -> str:
    if not (mdx or "{" in text or ":::" in text or "\n\\" in text):
        return text
    return _Site(text).shown(_IN_MDX if mdx else _IN_MARKDOWN)


class _Site:
    def __init__(self, text: str) -> None:
        self._text = text
        self._paired = {shortcode or liquid for shortcode, liquid in _CLOSED.findall(text)}
        self._divs: list[bool] = []
        """For each that is open, whether it is hidden."""
        self._is_raw = False

    def shown(self, pattern: re.Pattern[str]) -> str:
        parts = []
        at = 0
        for found in pattern.finditer(self._text):
            parts.append(self._unless_hidden(self._text[at : found.start()]))
            shown = self._unless_hidden(self._of(found))
            parts.append(shown + "\n" * (found[0].count("\n") - shown.count("\n")))
            at = found.end()
        return "".join([*parts, self._unless_hidden(self._text[at:])])

    def _unless_hidden(self, text: str) -> str:
        return "\n" * text.count("\n") if any(self._divs) else text

    def _of(self, found: re.Match[str]) -> str:
        kind = found.lastgroup or ""
        if found["liquid"] in ("raw", "endraw"):
            self._is_raw = found["liquid"] == "raw"
            return ""
        if self._is_raw or found["fence"] or found["ticks"]:
            return found[0]
        if kind in ("shortcode", "liquid"):
            return self._tag(found[kind].replace(" ", ""), found[0])
        if kind == "component":
            return _embedded(found[kind], found[0]) if found[0].endswith("/>") else _titled(found[0])
        if kind == "div":
            return self._div(found[0])
        if kind == "escaped":
            return f"`{found[0].replace('/*', '').replace('*/', '')}`"
        if kind in ("variable", "value"):
            return f"`{found[0]}`"
        return {"address": "](#", "span": found["span"]}.get(kind, "")

    def _tag(self, name: str, tag: str) -> str:
        opened = name.removeprefix("/").removeprefix("end")
        if opened in _LISTINGS and opened in self._paired:
            return "```"
        if opened in self._paired or name in _LOGIC:
            return _titled(tag)
        return _embedded(name, tag)

    def _div(self, line: str) -> str:
        if not line.strip(" \t>:"):
            del self._divs[-1:]
            return ""
        self._divs.append(bool(_HIDDEN_DIV.match(line)) and "-format" not in line)
        title = _DIV_TITLE.search(line)
        return _paragraph(title[title.lastindex or 0]) if title else ""


def _argument(tag: str, name: str) -> str:
    found = re.search(rf"""\b{name}\s*=\s*(?:"([^"]*)"|'([^']*)')""", tag)
    return " ".join((found[1] or found[2] or "").split()) if found else ""


def _paragraph(title: str) -> str:
    return f"<p><b>{escape(title)}</b></p>"


def _titled(tag: str) -> str:
    return _paragraph(title) if (title := _argument(tag, "title")) else ""


def _embedded(name: str, tag: str) -> str:
    """What the site would put there is not in the file."""
    caption = _argument(tag, "caption") or _argument(tag, "title")
    below = f"<figcaption>{escape(caption)}</figcaption>" if caption else ""
    if name.lower() in _PICTURES:
        return f'<img alt="{escape(_argument(tag, "alt"))}" src="{escape(_argument(tag, "src"))}">{below}'
    return f'<embed title="{escape(name)}" src="{escape(" ".join(tag.replace("/", " ").split()))}">{below}'
