"""Walk HTML into blocks. Markdown comes this way too, so its own tags and the author's are read alike."""

import re
from dataclasses import dataclass
from functools import partial
from html.parser import HTMLParser
from pathlib import Path

from ...text.builder import PICTURE, Builder
from ...text.document import BlockKind, MarkKind, Origin
from ...text.picture import Drawing
from ...text.pieces import Run, Style
from .pictures import picture_at
from .scripts import lowered, raised

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCK_TAGS = frozenset(
    "h1 h2 h3 h4 h5 h6 p div section article aside header footer main nav blockquote pre table hr "
    "ul ol li dl dt dd figure figcaption details summary center address".split()
)
_STYLE_TAGS: dict[str, MarkKind] = {
    **dict.fromkeys(("em", "i", "cite"), "emphasis"),
    **dict.fromkeys(("strong", "b"), "strong"),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "code"),
    **dict.fromkeys(("s", "del", "strike"), "strike"),
}
VOID_TAGS = frozenset({"br", "hr", "img", "source", "wbr", "col", "input", "meta", "link", "area", "embed"})
_EMBEDS = {
    "img": PICTURE,
    "svg": PICTURE,
    "video": "Video",
    "audio": "Audio",
    "iframe": "Embedded",
    "embed": "Embedded",
}
_UNSEEN_TAGS = frozenset({"style", "script", "head", "template", "noscript", "rt", "rp", *_EMBEDS})
_ICON_SIZE = re.compile(r"(?:[12]?\d|3[0-2])(?:px)?|[01](?:\.\d+)?r?em")
KNOWN_TAGS = BLOCK_TAGS.union(
    _STYLE_TAGS,
    "a span u sub sup small big mark abbr ins q font thead tbody tfoot tr td th caption colgroup col "
    "picture video audio embed br img source wbr style iframe ruby rt rp time var svg path".split(),
)
HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_WHITESPACE = re.compile(r"[ \t\r\n\f]+")
_MAX_DEPTH = 200


@dataclass
class _Element:
    tag: str
    hidden: bool = False
    style: Style | None = None
    footnote: str | None = None
    next_number: int | None = None
    is_formula: bool = False


def add_markup(builder: Builder, html: str, folder: Path | None = None) -> None:
    """`data-line` locates an element, `data-footnote` holds a footnote and `data-ref` points to one.

    A `pre` with `data-formula` is a formula. Pictures are looked for from `folder`.
    """
    walker = _Walker(builder, folder)
    walker.feed(html)
    walker.close()
    walker.flush()


class _Walker(HTMLParser):
    def __init__(self, builder: Builder, folder: Path | None) -> None:
        super().__init__()
        self._builder = builder
        self._folder = folder
        self._origin = Origin()
        self._open: list[_Element] = []
        self._runs: list[Run] = []
        self._marker = ""
        self._embeds: list[tuple[str, str, Drawing | None]] = []
        """The pictures in the block being read. They follow it, so that no sentence is cut."""

    def _inside(self, *tags: str) -> bool:
        return any(element.tag in tags for element in self._open)

    @property
    def _whole(self) -> bool:
        """Inside something that stays one block, whatever blocks it holds."""
        return any(element.tag in ("pre", "table") or element.footnote is not None for element in self._open)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        element = _Element(tag, footnote=values.get("data-footnote"), is_formula="data-formula" in values)
        is_hidden = "hidden" in values or bool(HIDDEN_STYLE.search(values.get("style", "")))
        element.hidden = is_hidden or tag in _UNSEEN_TAGS
        if tag in BLOCK_TAGS or element.footnote is not None:
            self._end_block()
            if not self._whole and values.get("data-line", "").isdecimal():
                self._origin = Origin(line=int(values["data-line"]))
        if tag in _STYLE_TAGS:
            element.style = (_STYLE_TAGS[tag], "")
        elif "data-ref" in values:
            self._runs.append(Run("", (("footnote", values["data-ref"]),)))
        elif tag == "a" and "href" in values:
            element.style = ("link", values["href"])
        elif tag == "ol":
            element.next_number = int(values["start"]) if values.get("start", "").isdecimal() else 1
        elif tag == "li":
            self._marker = self._next_marker()
        elif tag in ("td", "th", "tr"):
            self._runs.append(Run("\n" if tag == "tr" else "\t"))
        elif tag in _EMBEDS and not is_hidden and not any(around.hidden for around in self._open):
            self._embed(tag, values)
        elif tag == "br":
            self._runs.append(Run(" " if self._inside("table") else "\n"))
        elif tag == "hr" and not self._whole:
            self._builder.add("scene_break", [], self._origin)
        if tag not in VOID_TAGS and len(self._open) < _MAX_DEPTH:
            self._open.append(element)

    def _embed(self, tag: str, values: dict[str, str]) -> None:
        described = values.get("alt") or values.get("title") or values.get("aria-label", "")
        self._builder.set_beside("picture", values.get("src", "").rpartition("/")[2][-100:])
        self._builder.set_beside("picture", values.get("title"))
        is_small = any(_ICON_SIZE.fullmatch(values.get(side, "")) for side in ("width", "height"))
        if described and not any(map(str.isalnum, described)):
            self._runs.append(Run(described))  # an emoji
        elif not (is_small or values.get("role") == "presentation" or values.get("aria-hidden") == "true"):
            drawing = partial(picture_at, values.get("src", ""), self._folder) if tag == "img" else None
            self._embeds.append((described, _EMBEDS[tag], drawing))
            if not self._whole and not any(run.text.strip() for run in self._runs):
                self._add_embeds()

    def _add_embeds(self) -> None:
        for described, what, drawing in self._embeds:
            self._builder.add_placeholder(described, self._origin, what, drawing)
        self._embeds = []

    def handle_endtag(self, tag: str) -> None:
        depth = next((at for at in reversed(range(len(self._open))) if self._open[at].tag == tag), None)
        if depth is None:
            return
        if tag == "p" and any(element.tag in BLOCK_TAGS for element in self._open[depth + 1 :]):
            # Markdown wraps the author's opening tag in a paragraph, which the author's element outlives.
            self._end_block()
            del self._open[depth]
            return
        closing = self._open[depth:]
        self._open = self._open[:depth]
        if any(e.tag in BLOCK_TAGS or e.footnote is not None for e in closing):
            nested = self._whole
            self._open += closing
            if nested:
                self._end_block()
            else:
                self.flush()
            del self._open[depth:]

    def handle_data(self, data: str) -> None:
        if not any(element.hidden for element in self._open):
            styles = tuple(dict.fromkeys(element.style for element in self._open if element.style))
            verbatim = self._inside("pre") and not self._inside("table")
            if self._inside("sup"):
                data = raised(data)
            elif self._inside("sub"):
                data = lowered(data)
            self._runs.append(Run(data if verbatim else _WHITESPACE.sub(" ", data), styles))

    def _end_block(self) -> None:
        if not self._whole:
            self.flush()
        elif not self._inside("pre"):
            self._runs.append(Run(" "))

    def _next_marker(self) -> str:
        listing = next((e for e in reversed(self._open) if e.tag in ("ul", "ol")), None)
        if listing is None or listing.next_number is None:
            return "•"
        listing.next_number += 1
        return f"{listing.next_number - 1}."

    def flush(self) -> None:
        self._add_block()
        self._add_embeds()

    def _add_block(self) -> None:
        runs = self._runs
        self._runs = []
        if not any(run.text.strip() for run in runs):
            return
        footnote = next((e.footnote for e in self._open if e.footnote is not None), None)
        if footnote is not None:
            self._builder.add_footnote(footnote, "".join(run.text for run in runs))
            self._embeds = []
            return
        kind, level = self._kind()
        if kind == "table":
            runs = [Run(_tidy_table("".join(run.text for run in runs)))]
        self._builder.add(kind, runs, self._origin, level=level, marker=self._marker if kind == "list_item" else "")
        self._marker = ""

    def _kind(self) -> tuple[BlockKind, int]:
        tags = [element.tag for element in self._open]
        if "table" in tags:
            return "table", 0
        if "pre" in tags:
            return "formula" if any(element.is_formula for element in self._open) else "code", 0
        if "figcaption" in tags:
            return "caption", 0
        if heading := next((tag for tag in tags if tag in _HEADINGS), None):
            return "heading", _HEADINGS[heading]
        if next((tag for tag in reversed(tags) if tag in ("li", "blockquote")), None) == "li":
            return "list_item", max(1, tags.count("ul") + tags.count("ol"))
        return "quote" if "blockquote" in tags else "paragraph", 0


def _tidy_table(text: str) -> str:
    """Each cell arrives behind a tab, and each row behind a line break."""
    rows = ["\t".join(" ".join(cell.split()) for cell in row.split("\t")) for row in text.split("\n")]
    return "\n".join(row.removeprefix("\t") for row in rows if row.strip())
