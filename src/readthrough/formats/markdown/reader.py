"""Markdown and plain text. Plain text has the same headings, lists and notes, but no inline markup."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from ...text.builder import Builder
from ...text.words import UNSPACED
from ..parts.limits import check_words
from ..parts.lines import Layout, find_layout, read_breaks
from ..parts.markup import KNOWN_TAGS, VOID_TAGS, add_markup
from .private import LINE_END, public_part

_WIKI_LINK = re.compile(r"(?P<embed>!)?\[\[(?P<note>[^\[\]|\n]+?)(?:\\?\|(?P<shown>[^\[\]\n]+))?\]\](?!\()")
_TAG = re.compile(r"</?([a-zA-Z][\w-]*)")
_CLOSING_TAG = re.compile(r"</([a-zA-Z]\w*)\s*>")
_NEEDS_NO_CLOSE = VOID_TAGS | {"p", "li", "td", "th", "tr", "dd", "dt", "path"}
_HIGHLIGHT = re.compile(r"(?<![\w=])==(?=[^\s=])([^=\n]*[^\s=])==(?![\w=])")
_BLOCK_ID = re.compile(r" \^[a-zA-Z0-9-]{4,}$")
_CALLOUT_OR_TASK = re.compile(r"\[(?:![\w-]+\][+-]?|[ xX]\]) ?")
_UNSPACED = re.compile(f"[{UNSPACED}\u3000-\u303f]")
_SENTENCE_END = re.compile(r"(?:[.!?…—。！？]|[^\W\d] \w+[:,]|^[A-Z]\w*(?: \w+){4,})[\"'”’»」)*_]*$|\w[.!?] [A-Z]")
_SHOWN_FIELDS = ("subtitle", "description", "abstract")
_LISTED = re.compile(r"^[ \t]*[•◦▪‣][ \t]+", re.MULTILINE)


def add_markdown(builder: Builder, source: str, *, plain: bool = False) -> None:
    public = public_part(LINE_END.sub("\n", source.removeprefix("\ufeff")))
    builder.title = builder.title or public.fields.get("title")
    for field in _SHOWN_FIELDS:
        builder.set_beside("subtitle", public.fields.get(field))
    for warning in public.warnings:
        builder.lose(warning)
    text = _LISTED.sub("- ", public.text)
    check_words(text)
    tokens = _parser(plain).parse(text, {})
    if _is_indented_prose(tokens):
        tokens = _parser(plain, indented_code=False).parse(text, {})
    typed = text.split("\n")
    paragraphs = [typed[slice(*t.map)] for t in tokens if t.type == "paragraph_open" and t.map and t.level == 0]
    layout = find_layout(paragraphs, markdown=not plain)
    if not plain:
        builder.warnings += [
            f"The embedded note {found[0]} is not read. Paste its text in, or give the folder."
            for found in _WIKI_LINK.finditer(text)
            if found["embed"] and not re.search(r"\.(?!md$)\w{2,4}$", found["note"])
        ]
    closed = frozenset(name.lower() for name in _CLOSING_TAG.findall(text))
    add_markup(builder, "".join(_html(tokens, typed, public.lines, layout, closed)))


@cache
def _parser(plain: bool, *, indented_code: bool = True) -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    # With HTML blocks off, tags arrive inline, and the Markdown between them is still read.
    parser.disable("html_block")
    if plain or not indented_code:
        parser.disable("code")
    if plain:
        inline = ["escape", "backticks", "strikethrough", "emphasis", "link", "image", "autolink", "entity"]
        return parser.disable([*inline, "html_inline", "reference"])
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    return parser.use(footnote_plugin, inline=False, move_to_end=False)


def _is_indented_prose(tokens: Sequence[Token]) -> bool:
    """Novelists indent paragraphs with a tab, which Markdown takes for code."""
    indented = [part for token in tokens if token.type == "code_block" for part in token.content.strip().split("\n\n")]
    prose = [text for text in indented if _SENTENCE_END.search(text) and not re.search("[;{]\n|=", text)]
    return len(prose) * 2 > len(indented)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent and found["embed"]:
        image = state.push("image", "img", 0)
        image.attrs["src"] = found["note"]
        image.content = found["shown"] or ""
    elif not silent:
        state.push("text", "", 0).content = found["shown"] or found["note"]
    state.pos = found.end()
    return True


def _html(
    tokens: Sequence[Token], typed: list[str], lines: list[int], layout: Layout, closed: frozenset[str]
) -> Iterator[str]:
    for at, token in enumerate(tokens):
        place = f' data-line="{lines[token.map[0]]}"' if token.map else ""
        if token.type == "inline":
            first, last = token.map or (0, 1)
            prose = tokens[at - 1].type == "paragraph_open"
            own = typed[first:last] if token.level == 1 else token.content.split("\n")
            ends = read_breaks(own, layout) if prose and len(own) > 1 else []
            breaks = [
                {"space": " ", "line": "<br>"}.get(end)
                or (f'</p><p data-line="{lines[first + n]}">' if token.level == 1 else " ")
                for n, end in enumerate(ends, 1)
            ]
            yield from _inline(token.children or [], iter(breaks), closed, nested=token.level > 1)
        elif token.type in ("fence", "code_block"):
            yield f"<pre{place}>{escape(token.content)}</pre>"
        elif token.type == "footnote_reference_open":
            yield f'<aside data-footnote="{escape(token.meta["label"])}">'
        elif token.type == "footnote_reference_close":
            yield "</aside>"
        elif token.nesting < 0:
            yield f"</{token.tag}>"
        else:
            yield f'<{token.tag}{place} start="{token.attrs.get("start", 1)}">'


def _inline(tokens: Sequence[Token], breaks: Iterator[str], closed: frozenset[str], *, nested: bool) -> Iterator[str]:
    for at, token in enumerate(tokens):
        if token.type == "text":
            label = _CALLOUT_OR_TASK.match(token.content) if nested and at == 0 else None
            words = token.content[label.end() if label else 0 :]
            if "==" in words:
                words = _HIGHLIGHT.sub(r"\1", words)
            yield escape(_BLOCK_ID.sub("", words) if at == len(tokens) - 1 else words, quote=False)
        elif token.type == "softbreak":
            joint = next(breaks, " ")
            yield "" if joint == " " and at and _UNSPACED.match(tokens[at - 1].content[-1:]) else joint
        elif token.type == "hardbreak":
            joint = next(breaks, " ")
            yield "<br>" if joint == " " else joint
        elif token.type == "code_inline":
            yield f"<code>{escape(token.content)}</code>"
        elif token.type == "html_inline":
            # `<script>`, `<your name>` or a `<table>` that never closes is something the author wrote, not formatting.
            name = tag[1].lower() if (tag := _TAG.match(token.content)) else ""
            formats = name in KNOWN_TAGS and (name in closed or name in _NEEDS_NO_CLOSE)
            yield token.content if formats else escape(token.content)
        elif token.type == "footnote_ref":
            yield f'<a data-ref="{escape(token.meta["label"])}"></a>'
        elif token.type == "link_open":
            yield f'<a href="{escape(str(token.attrs["href"]))}">'
        elif token.type == "image":
            shown = {"alt": token.content, "title": token.attrs.get("title", ""), "src": token.attrs["src"]}
            attributes = " ".join(f'{name}="{escape(str(given))}"' for name, given in shown.items())
            yield f"<img {attributes}>"
        else:
            yield f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>"
