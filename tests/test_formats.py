"""Word processors' files, e-books, PDFs, saved pages and folders."""

import re
from difflib import SequenceMatcher
from pathlib import Path

import pytest

from readthrough import load
from readthrough.formats.parts import limits
from readthrough.text.words import bare_words

from .checks import every
from .drafts import SHARED, needs_shared, paragraph
from .files import deleted, epub, inserted, marks, odt, opened, para, pdf, run, shape, word, zipped

DOOR = {
    "a.docx": word(para(run("The door was ") + deleted("green") + inserted(run("blue")) + run("."))),
    "moved.docx": word(
        para(run("The door "), '<w:rPr><w:del w:id="1" w:author="Ed"/></w:rPr>')
        + para(f"<w:moveFrom>{run('blue ')}</w:moveFrom>{run('was ')}<w:moveTo>{run('blue.')}</w:moveTo>")
    ),
    "hidden.docx": word(
        para(run("The door was blue.") + run("Gardener", "<w:vanish/>") + run("did it", '<w:rStyle w:val="N"/>')),
        '<w:style w:styleId="N" w:type="character"><w:rPr><w:vanish/></w:rPr></w:style>',
        comment="It was the gardener.",
    ),
    "field.docx": word(
        para(
            run("The door was ") + '<w:r><w:fldChar w:fldCharType="begin"/><w:instrText>REF x</w:instrText>'
            '<w:fldChar w:fldCharType="separate"/><w:t>blue</w:t><w:fldChar w:fldCharType="end"/><w:t>.</w:t></w:r>'
        )
    ),
    "a.odt": odt(
        '<text:tracked-changes><text:changed-region text:id="d"><text:deletion><text:p>green</text:p></text:deletion>'
        '</text:changed-region></text:tracked-changes><text:p>The door was <text:change text:change-id="d"/>'
        '<text:change-start text:change-id="i"/>blue<text:change-end text:change-id="i"/>.<office:annotation>'
        '<text:p>Gardener</text:p></office:annotation><text:span text:style-name="H">did it</text:span></text:p>',
        '<style:style style:name="H"><style:text-properties text:display="none"/></style:style>',
    ),
    "a.rtf": r"{\rtf1{\info{\author Ed}}The door was {\deleted green}{\revised blue}.{\v Gardener}{\*\annotation x}}",
    "a.html": "<p>The door was <del>green</del><ins>blue</ins>.<!-- x --><span style='display:none'>Gardener</span>",
    "google.html": "<html><p>The door was blue.<sup><a href='#cmnt1' id='cmnt_ref1'>[a]</a></sup></p>"
    "<div><p><a href='#cmnt_ref1' id='cmnt1'>[a]</a><span>Gardener</span></p></div>",
}


@pytest.mark.parametrize("name", DOOR)
def test_changes_are_accepted_and_notes_stay_out(name):
    assert shape(opened(name, DOOR[name])) == [("paragraph", "The door was blue.")]


def test_a_file_is_known_by_its_bytes():
    assert opened("really-word.doc", DOOR["a.docx"]).text == opened("really-rtf.doc", DOOR["a.rtf"]).text


def test_a_word_style_with_an_outline_level_is_a_heading():
    styles = (
        '<w:style w:styleId="K"><w:name w:val="Kapitel"/><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>'
        '<w:style w:styleId="K2"><w:name w:val="Mine"/><w:basedOn w:val="K"/></w:style>'
        '<w:style w:styleId="T"><w:name w:val="toc 1"/></w:style>'
    )
    body = "".join(
        para(text, f'<w:pStyle w:val="{s}"/>') for s, text in [("T", "Eins 1"), ("K", "Eins"), ("K2", "Zwei")]
    )
    document = opened("a.docx", word(body + para("Text.", '<w:outlineLvl w:val="9"/>'), styles))
    assert shape(document) == [("heading", "Eins"), ("heading", "Zwei"), ("paragraph", "Text.")]
    assert str(document.blocks[2].origin) == "paragraph 4"


def test_rtf_characters():
    typed = r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f1\fcharset204 X;}}"
    typed += r"A a\'e7\'e3o\emdash \u8220?s\u-10179?\u-8704? {\f1\'e4\'e0}\par}"
    assert opened("a.rtf", typed).text == "A ação—“s😀 да"
    assert "cut short" in opened("a.rtf", r"{\rtf1 The door wa").warnings[0]


SOURCE = f"""<html><head><meta charset="utf-8"></head><body><h1>River Hours</h1>
<p>A <i>very</i> <b>old</b> <a href="https://example.org/boat">boat</a> made the ação well.</p>
<h2>The tide</h2>{"".join(f"<p>{paragraph(n)}</p>" for n in range(14))}
<ul><li><p>Rope for the mooring.</p></li><li><p>Tar for the seams.</p></li></ul>
<table width="100%"><tr><td>Day</td><td>Tide</td></tr><tr><td>Monday</td><td>Low</td></tr></table>
<p>The end came quietly.</p></body></html>"""


@pytest.fixture(scope="module")
def converted(tmp_path_factory, office):
    folder = tmp_path_factory.mktemp("converted")
    (folder / "a.html").write_text(SOURCE, "utf-8")
    office(folder / "a.html", "odt", "--infilter=HTML (StarWriter)")
    return lambda kind: office(folder / "a.odt", kind) if kind != "odt" else folder / "a.odt"


@pytest.mark.parametrize("kind", ["odt", "docx", "rtf", "pdf"])
def test_one_draft_saved_by_libreoffice_reads_the_same_in_each_format(converted, kind):
    document = load(converted(kind))
    source = opened("a.html", SOURCE)
    assert shape(document) == shape(source)
    assert document.title == "River Hours"
    wanted = [("emphasis", "very", ""), ("strong", "old", ""), ("link", "boat", "https://example.org/boat")]
    assert marks(document) == marks(source) == wanted


def test_an_epub_follows_its_spine_without_the_contents():
    pages = {
        "two": '<h1>Two</h1><p>Second<a epub:type="noteref" href="#n">1</a>.</p>'
        '<aside epub:type="footnote" id="n"><p>Aside.</p></aside>',
        "nav": "<p>Contents</p>",
        "old": '<p><a href="one.xhtml">One</a></p><p><a href="two.xhtml">Two</a></p>',
        "one": '<h1>One</h1><p>Fir<span epub:type="pagebreak">7</span>st.</p>',
        "lost": None,
    }
    document = opened("a.epub", epub(pages, ["nav", "old", "one", "lost", "two"]))
    assert document.title == "Tides"
    assert document.text == "One\n\nFirst.\n\nTwo\n\nSecond."
    assert [note.text for note in document.footnotes] == ["Aside."]
    assert document.blocks[3].origin.file == "two.xhtml"
    assert "lost.xhtml" in document.warnings[0]


def test_a_folder_is_read_in_a_persons_order():
    for name in ("ch-100", "ch-2", "Epilogue", "ch-11", "Prologue", "_notes", "CLAUDE", ".hidden"):
        opened(f"book/{name}.md", f"This is {name}.")
    opened("book/ch-3.docx", DOOR["a.docx"])
    opened("book/_Index.md", "---\ntitle: Tides\n---\nThe cook did it.")
    Path("book/ch-4.docx").write_bytes(b"PK\x03\x04 cut")
    Path("book/~$ch-3.docx").write_bytes(b"lock")
    document = load("book")
    files = [block.origin.file for block in document.blocks if block.kind == "paragraph"]
    assert files == ["Prologue.md", "ch-2.md", "ch-3.docx", "ch-11.md", "ch-100.md", "Epilogue.md"]
    assert document.title == "Tides"
    assert len(document.warnings) == 1
    assert "cook" not in document.text
    assert "ch-4.docx is damaged" in document.warnings[0]


def test_chapters_numbered_in_words():
    for name in ("Four", "Two", "Three", "One"):
        opened(f"book/Chapter {name}.txt", name)
    assert re.findall(r"\w+", load("book").text) == ["One", "Two", "Three", "Four"]


def column(x, *lines, top=100):
    return [(x, top + 14 * at, line) for at, line in enumerate(lines)]


def test_a_pdf_gives_plain_words_in_reading_order_without_furniture():
    left = column(
        72,
        "We crossed ﬁve ﬂat ﬁelds and a very well-",
        "known bridge before the long after-",
        "noon was over and the light was gone",
    )
    right = column(
        330,
        "from all of the hills around the town.",
        "Nobody in the town had seen us come",
        "and so nobody there could say that we",
    )
    across_the_gutter = [line for pair in zip(left, right, strict=True) for line in pair]
    first = [(72, 40, "River Hours"), *across_the_gutter, (300, 750, "1")]
    second = [(72, 40, "River Hours"), *column(72, "had ever left."), (72, 130, "Morning", 16), (72, 160, "It rained.")]
    document = opened("a.pdf", pdf(first, [*second, (280, 750, "Page 2 of 3")], None))
    assert shape(document) == [
        (
            "paragraph",
            "We crossed five flat fields and a very well-known bridge before the long afternoon was over and the light "
            "was gone from all of the hills around the town. Nobody in the town had seen us come and so nobody there "
            "could say that we had ever left.",
        ),
        ("heading", "Morning"),
        ("paragraph", "It rained."),
        ("placeholder", "[Unread page]"),
    ]
    assert [block.origin.page for block in document.blocks] == [1, 2, 2, 3]
    assert document.warnings[0].startswith("Page 3 is scanned")


def test_a_saved_page_loses_its_site():
    body = "".join(f"<p>{paragraph(n)}</p>" for n in range(3))
    document = opened(
        "a.html",
        "<title>River Hours | The Tide</title><nav><a href=/>Home</a></nav><div class=banner>We use cookies.</div>"
        f"<article><h1>River Hours</h1>{body}<h2>Later<a href='#later'>#</a></h2><p>“No.”</p><p>{paragraph(4)}"
        "<sup><a href='#fn1'>1</a></sup></p><ol class=footnotes><li id=fn1>Aside. <a href='#r'>↩</a></ol></article>"
        "<div id=comments><p>First! What a wonderful post this is, thank you for it.</p></div><footer>© Us</footer>",
    )
    blocks = ["River Hours", *map(paragraph, range(3)), "Later", "“No.”", paragraph(4)]
    assert [block.text for block in document.blocks] == blocks
    assert document.title == "River Hours"
    assert [note.text for note in document.footnotes] == ["Aside."]


OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(64)
DRM = {"META-INF/encryption.xml": '<e><CipherReference URI="b/one.xhtml"/></e>'}
LOCKED = pdf([(72, 72, "x")]).replace(
    b"/Root 1 0 R",
    b"/Root 1 0 R /ID [<01><01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%b> /U <%b> >>"
    % (b"ab" * 32, b"cd" * 32),
)
BAD = {
    "scan.pdf": (pdf(None, None), "OCR"),
    "locked.pdf": (LOCKED, "password"),
    "cut.pdf": (b"%PDF-1.4\n1 0 obj", "damaged"),
    "cut.docx": (DOOR["a.docx"][:2000], "damaged"),
    "inside.docx": (zipped({"word/document.xml": "<w:"}), "damaged"),
    "inside.odt": (zipped({"content.xml": "<office:"}), "damaged"),
    "empty.docx": (b"", "is empty"),
    "locked.docx": (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
    "locked.epub": (epub({"one": "x"}, ["one"], DRM), "copy protection"),
    "old.doc": (OLD_OFFICE, "Save As"),
    "a.pages": (zipped({"Index/Document.iwa": "x"}), "Export To"),
    "photo.txt": (b"\x89PNG\r\n\x1a\n" + bytes(40), "is an image"),
    "a.zip": (zipped({"one.md": "x"}), "unpack it"),
    "app.html": (b"<div id=root></div><script src=app.js></script>", "JavaScript"),
    "gate.html": (b"<form><p>Sign in to continue</p><input type=password></form>", "login"),
    "noise.bin": (bytes(range(256)) * 9, "not text"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_input_gets_one_line_with_the_way_out(command, name):
    Path(name).write_bytes(BAD[name][0])
    outcome = command("text", name)
    assert outcome.code == 2
    assert len(outcome.err.splitlines()) == 1
    assert outcome.out == ""
    assert name in outcome.err
    assert BAD[name][1] in outcome.err


def test_limits(command):
    with Path("big.txt").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    assert "is over the limit of 100 MB" in command("text", "big.txt").err
    Path("bomb.docx").write_bytes(zipped({"word/document.xml": bytes(limits.MOST_BYTES + 1)}))
    assert "unpacks to over the limit" in command("text", "bomb.docx").err
    Path("long.md").write_text("a " * 2_000_001)
    assert "limit of 2,000,000 words" in command("text", "long.md").err
    Path("book").mkdir()
    for name in ("1.docx", "2.docx"):
        Path("book", name).write_bytes(word(para("Rain fell on us. " * 3000)))
    assert "limit of 20,000 words. Edit a chapter" in command("edit", "book").err


def test_the_language_can_be_named(command, read, server, draft):
    assert command("text", draft, "--lang", "pt-BR", "--json").json["language"] == "pt"
    assert "not a language code" in command("text", draft, "--lang", "Klingon").err
    read("--lang", "de")
    command("again")
    assert every("ISO code: de" in call.text for call in server.asked("needle"))


def test_a_book_points_to_beta_and_asks_first(command, server, draft):
    draft.write_text("\n\n".join([paragraph(1)] * 260))
    refused = command("read", draft, *server.flags)
    assert refused.code == 2
    assert "readthrough beta" in refused.err
    assert server.calls == []
    server.script = lambda call: {"quit": True}
    assert command("read", draft, *server.flags, "--yes").code == 0


@needs_shared
def test_every_sample_document_loads():
    documents = {path.name: load(path) for path in (SHARED / "documents").iterdir()}
    assert every(document.sentences for document in documents.values())
    printed, typed = (bare_words(documents[f"pt-ideal-do-critico.{kind}"].text) for kind in ("pdf", "txt"))
    assert SequenceMatcher(None, printed, typed, autojunk=False).ratio() >= 0.98
    assert "Navigation menu" not in documents["page-wikipedia-mozilla.html"].text
