"""CommonMark, with what editors and sites have added to it."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon.index import admonition
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

WIKI_LINK = re.compile(r"(?P<embed>!)?\[\[(?P<note>[^\[\]|\n]+?)(?:\\?\|(?P<shown>[^\[\]\n]+))?\]\](?!\()")
_A_FILE = re.compile(r"\.(?!md$)\w{2,4}$")
_CITATION = re.compile(r"\[(?:[^\[\]@]{0,80}[\s;])?-?@\w[^\[\]]{0,400}\]")
_ADMONITION = re.compile(
    r'(?:!!!|\?\?\?\+?) ?(?:[a-z][\w-]*(?: inline(?: end)?)?(?: +".*")?|(?i:note|tip|warning)\b.*)\s*'
)
_INLINE = "escape backticks strikethrough emphasis link image autolink entity html_inline reference".split()


@cache
def parser(*, plain: bool, indented_code: bool, math: bool) -> MarkdownIt:
    """Each rule is tried at every line, so those for math are added only for a text that may have some."""
    made = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    # With HTML blocks off, tags arrive inline, and the Markdown between them is still read.
    made.disable("html_block")
    if plain or not indented_code:
        made.disable("code")
    if plain:
        return made.disable(_INLINE)
    made.inline.ruler.before("link", "wiki_link", _wiki_link)
    made.inline.ruler.after("link", "citation", _citation)
    made.block.ruler.before("fence", "admonition", _admonition)
    if math:
        made.use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_blank_lines=False, double_inline=True)
        made.use(amsmath_plugin)
    return made.use(footnote_plugin, move_to_end=False)


def is_a_note(embedded: str) -> bool:
    return not _A_FILE.search(embedded)


def _admonition(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """The plugin's own rule would take "??? What now" for one, and drop a word of it."""
    is_one = _ADMONITION.fullmatch(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    return bool(is_one) and admonition(state, line, last, silent)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent and found["embed"]:
        image = state.push("image", "embed" if is_a_note(found["note"]) else "img", 0)
        image.attrs["src"] = found["note"]
        is_a_size = re.fullmatch(r"\d+(?:x\d+)?", found["shown"] or "")
        image.content = "" if is_a_size else found["shown"] or ""
    elif not silent:
        state.push("text", "", 0).content = found["shown"] or found["note"]
    state.pos = found.end()
    return True


def _citation(state: StateInline, silent: bool) -> bool:
    """A reader sees that a work is cited, so its key is kept, without the sign that only Pandoc needs."""
    found = _CITATION.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("text", "", 0).content = re.sub(r"-?@(?=\w)", "", found[0])
    state.pos = found.end()
    return True
