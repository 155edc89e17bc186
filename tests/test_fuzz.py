"""Damage our own samples at random. Reading one may only succeed or raise our own error.

`--fuzz N` tries N inputs for each parser. A child process reads them, under caps on processor time and memory.
"""

import io
import multiprocessing
import random
import re
import zipfile
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest
from lxml import etree

from readthrough import ReadthroughError
from readthrough.formats.files import document_in

from .files import epub, odt, pdf, word, zipped
from .test_word_processors import NUMBERING, RICH, item

resource = pytest.importorskip("resource")

SECONDS_EACH = 10
MEMORY = 4_000_000_000
MOST_BYTES = 100_000
TOKEN = re.compile(rb"<[^<>]*>|\\[a-zA-Z]+|-?\d+|\w+|\s+|.", re.DOTALL)
NUMBERS = [b"0", b"-1", b"9", b"255", b"65536", b"99999999999999999999", b"", b"\xc2\xb2"]
TYPED = (
    "---\ntitle: A\n---\n# One {#a}\n\nDr. Rao said, “Go.” %%a%% <!-- b --> {>>c<<} {++d++} It was 3.5 m... $x$ [@a]\n"
    "~~~\n```\ncode\n```\n{% comment %}e{% endcomment %} {{< a b >}} ^[f] [^1] ![g](h) [[i|j]]\n::: k\n<b>l</b>\n:::\n"
    '!!! note "m"\n    n\n\n> [!tip] o\n> p\n\n- [x] q\n\n$$\nr\n$$\n\n| s |\n| - |\n\n[^1]: t[a]\n[a]u 雨だ。'
)
RTF = (
    rb"{\rtf1\ansi\ansicpg932\deff0{\fonttbl{\f0\fcharset128 A;}{\f1\fcharset2 Symbol;}}{\stylesheet{\s1 heading 1;}}"
    rb"{\header h}\s1\fs40 O\par\pard{\listtext 1.}\ls1\ilvl1 a\'83e\u8220?\uc2{\f1 m}{\footnote n}\par\intbl b\cell c"
    rb'\cell\row\pard{\field{\*\fldinst SYMBOL 109 \\f "Symbol"}{\fldrslt}}{\shp{\shptxt d\par}}{\pict\bin2 ab}\page e}'
)
ODT = odt(
    '<text:h text:outline-level="1">One</text:h><text:list text:style-name="L"><text:list-item text:start-value="3">'
    '<text:p>a<text:s text:c="2"/><text:note><text:note-body><text:p>n</text:p></text:note-body></text:note></text:p>'
    "<text:list><text:list-item><text:p>b</text:p></text:list-item></text:list></text:list-item></text:list>"
    '<table:table><table:table-row><table:table-cell><text:p text:style-name="P1">c</text:p></table:table-cell>'
    "</table:table-row></table:table><text:p><draw:frame><draw:object/></draw:frame>d</text:p>",
    '<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="i" '
    'text:display-levels="2"/></text:list-style><style:style style:name="P1" style:parent-style-name="P1">'
    '<style:text-properties fo:font-size="20pt" style:text-position="33%"/></style:style>',
)
LINES = [(72, 100 + 14 * at, f"1. The ferry had not come by six and the well- {at}", 11 - at // 5) for at in range(7)]
LATEX = (
    rb"\documentclass{a}\title{T}\newcommand{\a}[2][x]{#1 \emph{#2}}\begin{document}\section{One} % c"
    b"\n"
    rb"a \a{b} $x\mu$ \[y\] \cite[p]{k} \href{u}{v}\footnote{n}\verb|z| \'e \begin{enumerate}\item[a] b\end{enumerate}"
    rb"\begin{tabular}{l}a&b\\c\end{tabular}\iffalse x\fi\input{f}\begin{verbatim}v\end{verbatim}\foo{x}\end{document}"
)
HTML = (
    "<style>p>.a:not(b){display:none}@media all{i{font-weight:bold}}</style><h1 id=c>One</h1><ol start=2><li>a<sup>"
    "<a href=#fn1>1</a></sup></ol><math><mfrac><mn>1</mn><mn>2</mn></mfrac></math><svg><text>t</text></svg>"
    "<table><caption>c</caption><tr><td>a<td>b</table><p id=fn1 class=pagebreak>n</p><footer>f</footer>"
)
NAV = '<nav epub:type="toc"><ol><li><a href="one.xhtml#c">One</a></li></ol></nav>'
SAMPLES = {
    "a.md": TYPED.encode(),
    "a.mdx": f"import A from 'a'\n\n<A b={{1}} />\n\n{TYPED}".encode(),
    "a.txt": TYPED.encode(),
    "a.rtf": RTF,
    "a.docx": RICH,
    "b.docx": word("".join(item("a", depth, 72) for depth in (0, 2, 1)), numbering=NUMBERING),
    "a.odt": ODT,
    "a.pdf": pdf([*LINES, (40, 114, "T", 34), *((300, y, str(y // 14)) for _, y, *_ in LINES)], LINES),
    "a.tex": LATEX,
    "a.html": HTML.encode(),
    "a.epub": epub({"nav": NAV, "one": HTML}, ["one"]),
}


def damaged(data, chance):
    """Cut, repeat or swap a few of its tokens, or put an odd value for a number."""
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = {name: archive.read(name) for name in archive.namelist() if "Effects" not in name}
        name = chance.choice([name for name in members if re.search("document|content|numbering|^b/", name)])
        return zipped(members | {name: damaged_xml(members[name], chance)})
    tokens = TOKEN.findall(data)
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(tokens))
        other = chance.randrange(len(tokens))
        if tokens[at].isdigit():
            tokens[at] = chance.choice(NUMBERS)
        else:
            some = b"".join(tokens[other : other + chance.randint(0, 4)])
            tokens[at] = chance.choice([b"", some, some + tokens[at], some * 2000])
    return b"".join(tokens)[:MOST_BYTES]


def damaged_xml(data, chance):
    """It stays well formed, so that the damage reaches our walker."""
    try:
        root = etree.fromstring(data)
    except etree.XMLSyntaxError:
        return damaged(data, chance)
    for _ in range(chance.randint(1, 5)):
        one, other = (chance.choice(list(root.iter())) for _ in range(2))
        move = chance.randrange(5)
        if move == 0 and one.attrib:
            one.set(chance.choice(one.keys()), chance.choice(NUMBERS).decode())
        elif move == 1:
            one.append(deepcopy(other))
        elif move == 2:
            one.tag = other.tag
        elif move == 3:
            one.clear()
        elif one is not root:
            for _ in range(chance.choice([1, 600])):
                one = etree.SubElement(one, one.tag)
    return etree.tostring(root)


def read_many(name, count):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    for seed in range(count):
        used = resource.getrusage(resource.RUSAGE_SELF)
        resource.setrlimit(resource.RLIMIT_CPU, (int(used.ru_utime + used.ru_stime) + SECONDS_EACH, -1))
        data = damaged(SAMPLES[name], random.Random(seed))
        Path(name).write_bytes(data)
        with suppress(ReadthroughError):
            document = document_in(data, name, "en")
            assert all(span.text == document.text[span.start : span.end] for span in document.sentences)


@pytest.mark.parametrize("name", SAMPLES)
def test_only_our_own_errors_come_out(name, request):
    child = multiprocessing.get_context("spawn").Process(target=read_many, args=(name, request.config.option.fuzz))
    child.start()
    child.join()
    assert child.exitcode == 0, f"The input is {Path(name).absolute()}"
