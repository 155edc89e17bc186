"""What Word, OpenDocument and RTF show beyond plain runs of text."""

import io
import zipfile
from pathlib import Path

import docx
import pytest

from readthrough import load
from readthrough.formats.revising import revisable, revise
from readthrough.formats.word.comments import comment_on_original
from readthrough.rounds.manuscript import read_chapters
from readthrough.text.changes import Change
from readthrough.text.comment import Comment
from readthrough.text.layout import laid_out

from .drafts import paragraph
from .files import odt, opened, para, run, shape, word, zipped

FROM_ONE = '<w:start w:val="1"/>'


def shown(document):
    return [line.strip() for line in laid_out(document, document.whole).split("\n\n")]


def level(depth, figures, pattern):
    return f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="{figures}"/><w:lvlText w:val="{pattern}"/>{FROM_ONE}</w:lvl>'


def item(text, depth, number=70, more=""):
    return para(text, f'{more}<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>')


def maths(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


NUMBERING = (
    f'<w:abstractNum w:abstractNumId="70">{level(0, "decimal", "%1.")}{level(1, "decimal", "%1.%2")}'
    f"{level(2, 'lowerRoman', '(%3)')}</w:abstractNum>"
    f'<w:abstractNum w:abstractNumId="71">{level(0, "upperRoman", "Chapter %1")}</w:abstractNum>'
    '<w:num w:numId="70"><w:abstractNumId w:val="70"/></w:num><w:num w:numId="71"><w:abstractNumId w:val="71"/></w:num>'
    '<w:num w:numId="72"><w:abstractNumId w:val="70"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>'
)
HEADING = '<w:pStyle w:val="Heading1"/>'
BOX = f"<w:r><w:pict><v:textbox><w:txbxContent>{para('Take two at most.')}</w:txbxContent></v:textbox></w:pict></w:r>"
FRACTION = f"<m:oMath><m:f><m:num>{maths('a+b')}</m:num><m:den>{maths('4')}</m:den></m:f></m:oMath>"
RICH = word(
    item("Doses", 0, 71, HEADING)
    + para(
        run("We made use of 50 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g, ") + BOX + FRACTION + run(".")
    )
    + para('<w:r><w:drawing><a:docPr descr="A chart"/><a:blip/></w:drawing></w:r>')
    + para("The doses.", '<w:pStyle w:val="Caption"/>')
    + para("References", HEADING)
    + para("Moss, J. (2018). Doses.")
    + para("Thanks", HEADING)
    + para("We owe a large debt."),
    numbering=NUMBERING,
)


@pytest.mark.parametrize("kind", ["docx", "odt", "rtf"])
def test_clause_numbers(office, folder, kind):
    body = item("Sea", 0, 71, HEADING) + item("Pay.", 0) + item("Rent.", 1) + item("Cash.", 2) + item("Card.", 2)
    body += para("Between.") + item("Fees.", 1) + item("Late.", 2) + item("End.", 0, 72) + item("Sky", 0, 71, HEADING)
    (path := folder / "a.docx").write_bytes(word(body, numbering=NUMBERING))
    assert shown(load(path if kind == "docx" else office(path, kind))) == [
        *("# Chapter I Sea", "1. Pay.", "1.1 Rent.", "(i) Cash.", "(ii) Card.", "Between."),
        *("1.2 Fees.", "(i) Late.", "9. End.", "# Chapter II Sky"),
    ]


@pytest.mark.parametrize("kind", ["docx", "odt", "rtf"])
@pytest.mark.parametrize(
    ("look", "setting"),
    [('<w:sz w:val="36"/>', ""), ("<w:b/>", ""), ("", '<w:pageBreakBefore/><w:jc w:val="center"/>')],
)
def test_chapters_that_are_marked_by_hand(office, folder, kind, look, setting):
    titles = ["The Sea", "Who Came?", "Ashore"]
    body = "".join(
        para(run(title, look), setting) + para(paragraph(at)) + para("No.") for at, title in enumerate(titles)
    )
    (path := folder / "a.docx").write_bytes(word(body))
    assert [chapter.name for chapter in read_chapters([path if kind == "docx" else office(path, kind)])] == titles


def test_speakers_and_a_signature_are_not_headings():
    lines = "".join(para(run(name, "<w:b/>")) + para(paragraph(1)) for name in ("Ana", "Bo") * 3)
    document = opened("a.docx", word(lines + para("Yours", '<w:jc w:val="center"/>') + para("The end came.")))
    assert {block.kind for block in document.blocks} == {"paragraph"}


def test_a_heading_in_a_localised_word():
    styles = '<w:style w:styleId="Heading7x"><w:name w:val="Titre 2"/></w:style>'
    assert shown(opened("a.docx", word(para("Mer", '<w:pStyle w:val="Heading7x"/>'), styles))) == ["## Mer"]


def test_boxes_symbols_formulas_and_pictures():
    assert shown(opened("a.docx", RICH)) == [
        *("# Chapter I Doses", "We made use of 50 μg, (a+b)/4.", "Take two at most.", "[Picture: A chart]"),
        *("(caption) The doses.", "# Thanks", "We owe a large debt."),
    ]


def test_such_a_file_still_takes_comments_and_changes():
    document = opened("a.docx", RICH)

    def span(words):
        return document.span(at := document.text.index(words), at + len(words))

    comments = [
        Comment(span=span(words), text="Hm.", author="Ana", initials="A")
        for words in ("Chapter I", "Take two", "μg", "large")
    ]
    commented = comment_on_original(RICH, document, comments)
    assert len(docx.Document(io.BytesIO(commented)).comments) == 4
    assert opened("b.docx", commented).text == document.text
    changes = [
        Change(span(old), new) for old, new in (("made use of 50 μg", "used 50 μg"), ("two", "2"), ("large", "big"))
    ]
    data, left_out = revise(revisable(document, "a.docx", RICH), changes)
    assert list(left_out) == [changes[1]]
    assert opened("c.docx", data).text == document.text.replace("made use of", "used").replace("large", "big")


def test_a_file_that_word_forgives():
    parts = zipfile.ZipFile(io.BytesIO(word(para("Rain fell."))))
    members = {name.replace("/", "\\"): parts.read(name) for name in parts.namelist() if "theme" not in name}
    members["word\\Styles.XML"] = members.pop("word\\styles.xml")
    assert opened("a.docx", zipped(members)).text == "Rain fell."


def test_opendocument_scripts_and_shapes():
    styles = '<style:style style:name="U"><style:text-properties style:text-position="super 58%"/></style:style>'
    body = '<text:p>It is 10<text:span text:style-name="U">6</text:span> <draw:ellipse><text:p>Aside</text:p>'
    body += "</draw:ellipse>in all.<draw:frame><draw:image/><draw:desc>A quay</draw:desc></draw:frame></text:p>"
    assert shown(opened("a.odt", odt(body, styles))) == ["It is 10⁶ in all.", "Aside", "[Picture: A quay]"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (r"\mac \'d2Caf\'8e\'d3", ["“Café”"]),
        (r"{\fonttbl{\f0\fcharset77 Times;}}\f0 Caf\'8e", ["Café"]),
        (r"\deff1{\fonttbl{\f1\fcharset238 A;}{\f2\fcharset161 B;}}\f2 \'e1\plain \'b3", ["αł"]),
        (r"\ansicpg932 \'95\\\'8e\'a6", ["表示"]),
        (r"{\fonttbl{\f1\fcharset2 Symbol;}}50 {\f1 m}g", ["50 μg"]),
        (r"One {\shp{\*\shpinst{\sp{\sn a}{\sv b}}{\shptxt Box.\par}}{\shprslt Box.}}two.", ["One two.", "Box."]),
        (r"One.{\*\shppict{\pict 00}}{\nonshppict{\pict 00}}", ["One.", "[Picture]"]),
    ],
)
def test_rtf(typed, read):
    assert shown(opened("a.rtf", rf"{{\rtf1{typed}\par}}")) == read


def test_a_changed_header_is_not_the_same_words(command):
    for name in ("Draft", "Final"):
        Path(f"{name}.rtf").write_text(rf"{{\rtf1{{\header {name}}}Rain fell.\par}}")
    assert shape(load("Draft.rtf")) == [("paragraph", "Rain fell.")]
    assert command("meaning", "Draft.rtf", "Final.rtf", "--no-model").code == 4
