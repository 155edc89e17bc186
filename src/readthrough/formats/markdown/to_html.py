"""Markdown's tokens as the HTML that `parts.markup` walks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import count
from typing import Any

from markdown_it.token import Token

from ...text.words import UNSPACED
from ..parts.lines import Break, Layout, read_breaks
from ..parts.markup import KNOWN_TAGS, VOID_TAGS

_TAG = re.compile(r"</?([a-zA-Z][\w-]*)")
_NEEDS_NO_CLOSE = VOID_TAGS | {"p", "li", "td", "th", "tr", "dd", "dt", "path"}
_HIGHLIGHT = re.compile(r"(?<![\w=])==(?=[^\s=])([^=\n]*[^\s=])==(?![\w=])")
_BLOCK_ID = re.compile(r" \^[a-zA-Z0-9-]{4,}$")
_CALLOUT = re.compile(r"\[![\w-]+\][+-]? ?")
_TASK = re.compile(r"\[[ xX]\] ?")
_UNSPACED = re.compile(f"[{UNSPACED}\u3000-\u303f]")


@dataclass
class Page:
    typed: list[str]
    lines: list[int]
    """For each of `typed`, its line in the file."""
    layout: Layout
    closed: frozenset[str]
    """The tags that are closed somewhere."""
    footnotes: dict[str, Any]
    """As the parser's plugin leaves them."""
    _inline_notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        taken = self.footnotes.get("refs", {})
        self._free_labels = (str(number) for number in count(1) if f":{number}" not in taken)

    def html(self, tokens: Sequence[Token]) -> str:
        return "".join([*self._blocks(tokens), *self._inline_notes])

    def _blocks(self, tokens: Sequence[Token]) -> Iterator[str]:
        for at, token in enumerate(tokens):
            place = f' data-line="{self.lines[token.map[0]]}"' if token.map else ""
            if token.type == "inline":
                joints = self._joints(token) if tokens[at - 1].type == "paragraph_open" else []
                yield from self._inline(token.children or [], iter(joints), nested=token.level > 1)
            elif token.type in ("fence", "code_block"):
                yield f"<pre{place}>{escape(token.content)}</pre>"
            elif token.type in ("math_block", "math_block_label", "amsmath"):
                yield f"<pre{place} data-formula>{escape(token.content)}</pre>"
            elif token.type == "footnote_reference_open":
                yield f'<aside data-footnote="{escape(token.meta["label"])}">'
            elif token.type == "footnote_reference_close":
                yield "</aside>"
            elif token.nesting < 0:
                yield f"</{token.tag}>"
            else:
                yield f'<{token.tag}{place} start="{token.attrs.get("start", 1)}">'

    def _joints(self, paragraph: Token) -> list[str]:
        """What stands for each of its line breaks."""
        first, last = paragraph.map or (0, 1)
        is_nested = paragraph.level > 1
        own = paragraph.content.split("\n") if is_nested else self.typed[first:last]
        if len(own) < 2:
            return []
        ends: list[Break] = read_breaks(own, self.layout)
        if is_nested:
            ends = ["space" if end == "paragraph" else end for end in ends]
            if _CALLOUT.match(own[0]):
                ends[0] = "paragraph"
        return [
            {"space": " ", "line": "<br>"}.get(end) or f'</p><p data-line="{self.lines[line]}">'
            for line, end in enumerate(ends, first + 1)
        ]

    def _inline(self, tokens: Sequence[Token], joints: Iterator[str], *, nested: bool) -> Iterator[str]:
        for at, token in enumerate(tokens):
            if token.type == "text":
                yield _words(token.content, may_have_label=nested and at == 0, is_last=at == len(tokens) - 1)
            elif token.type == "softbreak":
                joint = next(joints, " ")
                yield "" if joint == " " and at and _UNSPACED.match(tokens[at - 1].content[-1:]) else joint
            elif token.type == "hardbreak":
                joint = next(joints, " ")
                yield "<br>" if joint == " " else joint
            else:
                yield self._marked(token)

    def _marked(self, token: Token) -> str:
        match token.type:
            case "code_inline":
                return f"<code>{escape(token.content)}</code>"
            case "math_inline" | "math_inline_double":
                return f"<code>{escape(token.markup + token.content + token.markup)}</code>"
            case "html_inline":
                # `<script>`, `<your name>` or a `<table>` that never closes is something that the author wrote.
                name = tag[1].lower() if (tag := _TAG.match(token.content)) else ""
                formats = name in KNOWN_TAGS and (name in self.closed or name in _NEEDS_NO_CLOSE)
                return token.content if formats else escape(token.content)
            case "footnote_ref":
                return f'<a data-ref="{escape(token.meta.get("label") or self._set_note_apart(token))}"></a>'
            case "link_open":
                return f'<a href="{escape(str(token.attrs["href"]))}">'
            case "image":
                alt = "".join(part.content for part in token.children) if token.children else token.content
                shown = {"alt": alt, "title": token.attrs.get("title", ""), "src": token.attrs["src"]}
                attributes = " ".join(f'{name}="{escape(str(given))}"' for name, given in shown.items())
                return f"<{token.tag} {attributes}>"
            case "text_special":
                return escape(token.content)
        return f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>"

    def _set_note_apart(self, reference: Token) -> str:
        label = next(self._free_labels)
        tokens = self.footnotes["list"][reference.meta["id"]].pop("tokens", [])
        words = "".join(self._inline(tokens, iter(()), nested=False))
        self._inline_notes.append(f'<aside data-footnote="{label}">{words}</aside>')
        return label


def _words(text: str, *, may_have_label: bool, is_last: bool) -> str:
    if may_have_label and (label := _CALLOUT.match(text) or _TASK.match(text)):
        text = text[label.end() :]
    if "==" in text:
        text = _HIGHLIGHT.sub(r"\1", text)
    return escape(_BLOCK_ID.sub("", text) if is_last else text, quote=False)
