"""What web pages, e-books and PDFs show, and the order that an index gives a folder."""

from pathlib import Path

import pytest

from readthrough import load
from readthrough.rounds.manuscript import read_chapters
from readthrough.text.layout import laid_out

from .drafts import marker, paragraph
from .files import epub, opened, para, pdf, run, shape, word
from .stories import write


def shown(document):
    return laid_out(document, document.whole).replace("\n\n", " | ")


@pytest.mark.parametrize(
    ("page", "read"),
    [
        ('<p class="pagebreak">One<span class="pagenum">[Pg 7]</span>.</p>', "One."),
        (
            "<style>div.a,p>.b{display:none}</style><p class=a>One <i class=b>x</i></p><div class=b>Two</div>",
            "One | Two",
        ),
        ("<style>.a{display:none}p.a{display:block}@media print{p{display:none}}</style><p class=a>One", "One"),
        ("<p>It is <math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>.", "It is 1 1/2."),
        (
            '<p>So <span class="katex"><span hidden><math><msup><mi>x</mi><mrow><mi>n</mi><mo>+</mo><mn>1</mn></mrow>'
            "</msup></math></span><span>xn+1</span></span>.",
            "So x^(n+1).",
        ),
        ("<p>One.</p><svg><title>Map</title><text>North</text></svg>", "One. | [Picture: Map] | (caption) North"),
        ("<p>One <img src=a width=16><svg><path/></svg><img alt=🙂>.", "One 🙂."),
        ("<h1>Sea</h1><h2>Sea</h2><p>One.", "# Sea | One."),
        ("<table><caption>Tides</caption><tr><td>a<td>b</table>", "(caption) Tides | (table)\na\tb"),
    ],
)
def test_html(page, read):
    assert shown(opened("a.html", page)) == read


@pytest.mark.parametrize("around", ["", "<nav><a href=/>Home</a></nav>"])
def test_an_aside_costs_a_page_none_of_its_parts(around):
    parts = (
        "<aside>Bring boots.</aside><ul><li>Rope<li>Tar</ul><figure><img src=a><figcaption>Dawn</figcaption></figure>"
    )
    document = opened("a.html", f"{around}<article><p>{paragraph(1)}</p>{parts}<p>{paragraph(2)}</p></article>")
    assert [block.text for block in document.blocks[1:-1]] == ["Bring boots.", "Rope", "Tar", "[Picture]", "Dawn"]


def test_a_declared_encoding():
    assert opened("a.html", '<meta charset="iso-8859-2"><p>mąkę</p>'.encode("iso8859-2")).text == "mąkę"


@pytest.mark.parametrize("title", ["<p class=t>{}</p>", ""])
def test_chapters_that_only_the_contents_name(title):
    names = ["The Sea", "The Sky"]
    body = "".join(f'<a id="c{at}"></a>{title.format(name)}<p>{paragraph(at)}</p>' for at, name in enumerate(names))
    links = "".join(f'<li><a href="all.xhtml#c{at}">{name}</a></li>' for at, name in enumerate(names))
    Path("a.epub").write_bytes(epub({"nav": f'<nav epub:type="toc"><ol>{links}</ol></nav>', "all": body}, ["all"]))
    assert [chapter.name for chapter in read_chapters([Path("a.epub")])] == names


LINES = [
    "ferry had not come by six, and the people on the quay began to talk to one",
    "another, which in that town was thought to be a very bad sign of the weather",
    "that was on its way across the sound from the islands where nobody lived now",
    "but the keeper of the light and a few sheep that nobody had ever come for.",
]


@pytest.mark.parametrize(("cap", "rest", "opening"), [("A", "", "A ferry"), ("T", "he ", "The ferry")])
def test_a_drop_cap(cap, rest, opening):
    lines = [(100 if at < 2 else 72, 100 + 14 * at, line if at else rest + line) for at, line in enumerate(LINES)]
    assert opened("a.pdf", pdf([*lines, (72, 114, cap, 34)])).text == " ".join(LINES).replace("ferry", opening)


@pytest.mark.parametrize(("x", "step"), [(40, 1), (560, 1), (40, 5)])
def test_line_numbers(x, step):
    lines = [(72, 100 + 14 * at, line) for at, line in enumerate(LINES[:3] * 5)]
    numbers = [(x, 86 + 14 * number, 100 + number) for number in range(step, 16, step)]
    assert opened("a.pdf", pdf(lines + numbers)).text == " ".join(LINES[:3] * 5)


def test_a_passage_is_on_its_own_page(command):
    line = "The ferry had not come by six. We talked to one another about it and then"
    page = [(72, 150 + 14 * at, line.lower() if at else line) for at in range(8)]
    Path("a.pdf").write_bytes(pdf(page, [(x, y, f"she left. {text[10:].capitalize()}") for x, y, text in page]))
    assert len(load("a.pdf").blocks) == 1
    assert "page 2" in command("text", "a.pdf").out


def test_hebrew_and_arabic(office, folder):
    hebrew = "אתמול (בערב מאוחר) קראתי 3 ספרים של Virginia Woolf על הים, ועל האיים הרחוקים שבהם איש אינו גר עוד. " * 3
    arabic = "قرأت أمس كتابا عن البحر والجزر، ولا ذهبت إلى السوق لشراء الخبز."
    page = f'<meta charset="utf-8"><p dir="rtl">{hebrew}</p><p dir="rtl">{arabic}</p>'
    (folder / "a.html").write_text(page, "utf-8")
    document = load(office(folder / "a.html", "pdf", "--infilter=HTML (StarWriter)"))
    assert shape(document) == [("paragraph", hebrew.strip()), ("paragraph", arabic)]


@pytest.mark.parametrize("ending", ["pdf", "odt"])
def test_a_symbol_font_and_a_drop_cap_as_a_word_processor_saves_them(office, folder, ending):
    frame = '<w:framePr w:dropCap="drop" w:lines="3" w:wrap="around" w:vAnchor="text" w:hAnchor="text"/>'
    micro = run("m", '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>')
    body = para(run("W"), frame) + para(run("e gave her 50 ") + micro + run(f"g of it. {paragraph(1)}"))
    (folder / "a.docx").write_bytes(word(body))
    assert load(office(folder / "a.docx", ending)).text == f"We gave her 50 μg of it. {paragraph(1)}"


def test_a_longform_index_gives_the_order_to_a_round_too(command, server):
    index = (
        "---\nlongform:\n  format: scenes\n  title: Tides\n  sceneFolder: in\n  scenes:\n    - Sea\n    - - Air\n---"
    )
    write("book/Index.md", f"{index}\nThe cook did it.")
    write("book/_personas/ana.md", "---\nname: Ana\ntype: target\n---\n## Demographic sketch\nA sailor.\n")
    for number, name in enumerate(["Sea", "Air", "Scratch"], 1):
        write(f"book/in/{name}.md", paragraph(number))
    document = load("book")
    assert document.title == "Tides"
    assert "in/Scratch.md" in document.warnings[0]
    assert command("beta", "book", "--yes", *server.flags).code == 0
    assert marker(3) not in "".join(call.text for call in server.calls)
    read = "".join(call.text for call in server.asked("put_down"))
    assert read.index(marker(1)) < read.index(marker(2))
