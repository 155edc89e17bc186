"""Writing changes back into a draft's own file."""

import io
import re
import zipfile
from pathlib import Path

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from readthrough import load, parse
from readthrough.formats.markdown.copy import markdown_copy
from readthrough.formats.revising import revisable, revise
from readthrough.formats.word.names import W
from readthrough.text.changes import Change, applied, smallest
from readthrough.text.diff import differences
from readthrough.text.document import Span

from .files import deleted, inserted, para, run, word

WORDS = st.lists(
    st.sampled_from(["a", "the", "door", "5.5", "don’t", ",", ".", " ", " ", " ", "\n\n", "雨"]), max_size=90
).map("".join)


def revised(name, data, *pairs):
    Path(name).write_bytes(data)
    document = load(name, "en")
    changes = [Change(document.span(at := document.text.index(old), at + len(old)), new) for old, new in pairs]
    return revise(revisable(document, name, data), changes)


@given(WORDS, WORDS)
def test_the_smallest_edits_make_the_change(old, new):
    assert applied(old, smallest(Change(Span(0, len(old), old), new))) == new


def test_differences_in_a_repetitive_text():
    old = "The tide came in and the boat went out again. " * 400
    new = old[:4600] + "Then it sank. " + old[4600:-7] + "once more."
    found = differences(old, new)
    assert [(old[d.start : d.end], new[d.new_start : d.new_end]) for d in found] == [
        ("", "Then it sank."),
        ("again", "once more"),
    ]


TYPED = (
    "---\ntitle: Ação\n---\n\n# The door\n\nThe *old* door, %%the door%% which [the door](http://x.org/the_door) "
    "names, was\n  made use of by `the door` &amp; us.[^1]\n\n"
    "> It was a\n> *big* one.\n\n- Last   words.\n\n[^1]: Note.\n"
)


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("cp1252", "\r\n"), ("utf-16", "\r\n"), ("utf-8-sig", "\n")]
)
def test_every_byte_outside_the_changes_stays(encoding, line_end):
    def saved(text):
        return text.replace("\n", line_end).encode(encoding)

    pairs = [
        ("names, was made use of by", "names, was used by"),
        ("a big one", "a large_ one"),
        ("Last words.", "Last words.\n\nMore *."),
    ]
    wanted = (
        TYPED.replace("made use of", "used").replace("*big*", "*large\\_*").replace("words.", "words.\n\nMore \\*.")
    )
    assert revised("a.md", saved(TYPED), *pairs) == (saved(wanted), {})


def test_a_change_that_would_harm_a_link_or_code_is_left_out_and_the_rest_written():
    data, left_out = revised(
        "a.md", TYPED.encode(), ("which the door names", "which it names"), ("by the door", "by it"), ("old", "worn")
    )
    assert data.decode() == TYPED.replace("*old*", "*worn*")
    assert len(left_out) == 2
    assert "has no '雨'" in str(revised("a.md", TYPED.encode("cp1252"), ("old", "雨"))[1])


def rejected(data):
    """Each paragraph's text once our changes are rejected."""
    text = ""
    for paragraph in etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml")).iter(W + "p"):
        ours = {
            part for new in paragraph.iter(W + "ins") if new.get(W + "author") == "Readthrough" for part in new.iter()
        }
        text += "".join(part.text or "" for part in paragraph.iter(W + "t", W + "delText") if part not in ours)
        text += "" if paragraph.find(f"{W}pPr/{W}rPr/{W}ins") is not None else "\n"
    return text


DOOR = word(
    para(
        run("The ")
        + run("old door", "<w:i/>")
        + run(" was ")
        + deleted("green")
        + inserted(run("very blue"))
        + run(". We left.")
    )
    + para("Rain fell.")
)


@settings(max_examples=60)
@given(st.data())
def test_rejecting_the_tracked_changes_gives_back_the_original(data):
    old = data.draw(st.sampled_from(["The old door was very blue.", "We left.", "Rain fell.", "very"]))
    new = " ".join(
        data.draw(st.lists(st.sampled_from([*old.split(), "new,", "words\n\nThen"]), min_size=1, max_size=7))
    )
    changed, left_out = revised("a.docx", DOOR, (old, new))
    Path("b.docx").write_bytes(changed)
    assert left_out == {}
    assert load("b.docx", "en").text == load("a.docx", "en").text.replace(old, new)
    assert rejected(changed) == rejected(DOOR)


def test_a_new_heading_in_word_and_in_markdown():
    change = ("Rain fell.", "## Weather\n\nRain fell.")
    Path("b.docx").write_bytes(revised("a.docx", DOOR, change)[0])
    assert [block.kind for block in load("b.docx").blocks] == ["paragraph", "heading", "paragraph"]
    assert revised("a.md", b"We left.\n\n*Rain* fell.\n", change)[0] == b"We left.\n\n## Weather\n\n*Rain* fell.\n"


def test_a_markdown_copy_reads_as_its_source():
    source = parse(
        TYPED + "\n1. A \\*star\\*\n    - inner\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n```\nx\n```\n\n1999\\. A year."
    )
    copy = parse(markdown_copy(source))
    assert copy.text == source.text
    assert copy.marks == source.marks
    assert copy.footnotes == source.footnotes


def retyped(typed, new):
    """`typed` once all its text has been changed to `new`; None if that is left out."""
    data, left_out = revised("a.md", typed.encode(), (parse(typed, "en").text, new))
    return None if left_out else data.decode()


@pytest.mark.parametrize(
    ("typed", "new", "wanted"),
    [
        (
            "The **deadline** was missed by *the team*.",
            "The team missed the deadline.",
            "*The team* missed the **deadline**.",
        ),
        (
            "The board made a **decision** to close it.",
            "The board decided to close it.",
            "The board **decided** to close it.",
        ),
        ("We **made use** of the _old_ tool.", "We used the old tool.", "We **used** the _old_ tool."),
        ("It is **very important** to note that we left.", "We left.", "We left."),
        ("In order **to win, we** must train.", "To win, we must train.", "**To win, we** must train."),
        ("It was ***not*** able to be done.", "It could not be done.", "It could ***not*** be done."),
        ("A *really quite large* dog.", "A huge dog.", "A *huge* dog."),
        ("*We left, and it rained.*", "We left.\n\nIt rained.", "*We left.*\n\n*It rained.*"),
        ("We saw <b>the big</b> door.", "We saw the door.", "We saw <b>the</b> door."),
        ("The dog is *the* problem.", "The problem is the dog.", "*The* problem is the dog."),
        ("[[Plan B|Our plan]] was read by **Ann**.", "Ann read Our plan.", "**Ann** read [[Plan B|Our plan]]."),
        ("We made use of [[the tool]].", "We used it.", None),
        ("We made a %%check%% decision to go.", "We decided to go.", "We decided %%check%% to go."),
        ("We made a decision{>>why?<<} to go.", "We decided to go.", "We decided{>>why?<<} to go."),
        (
            "We {~~used~>made use of~~} it in order to go.",
            "We made use of it to go.",
            "We {~~used~>made use of~~} it to go.",
        ),
        ("We {++made use of++} it.", "We used it.", None),
        ("The sum $a_1 * b$ was found by us.", "We found the sum $a_1 * b$.", "We found the sum $a_1 * b$."),
        (
            "It is at https://x.org/_a_/b prior to noon.",
            "Before noon it is at https://x.org/a/b.",
            "Before noon it is at https://x.org/_a_/b.",
        ),
        ("We made use of 5 \\* 3.", "We used 5 * 3.", "We used 5 \\* 3."),
    ],
)
def test_emphasis_stays_on_its_words_and_what_is_not_prose_stays_whole(typed, new, wanted):
    assert retyped(typed, new) == wanted


NOT_PROSE = [
    *("https://x.org/a_b?c=1", "ann_b@x.org", "<https://y.org>", "#plot/twist", "$x_1 + y^2$", "`a * b`", "[@rao]"),
    *("[[Old Mill]]", "[[Mill|that mill]]", "[a map](http://z.org/a_b)", "![gull](g.png)", "![[g.png]]"),
    *("%%the door%%", "<!-- the boat -->", "{>>why<<}", "{++quite new++}", "{--gone--}", "{~~was~>now~~}", "{==lit==}"),
]
PROSE = ["the", "door", "boat", "went", "out,", "again", "old", "we"]
STRESSED = ["*salt*", "**grey harbour**", "_lamp_", "***wet***", "~~rope~~"]


@st.composite
def reworded(draw, text):
    """Words cut, added and moved."""
    words = text.split(" ")
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(words) - 1))
        what = draw(st.sampled_from(["cut", "add", "move"]))
        moved = words.pop(at) if what != "add" and len(words) > 2 else draw(st.sampled_from(PROSE))
        if what != "cut":
            words.insert(draw(st.integers(0, len(words))), moved)
    return " ".join(words)


def stressed_words(document):
    marks = (mark for mark in document.marks if mark.kind in ("emphasis", "strong", "strike"))
    return {(mark.kind, word) for mark in marks for word in document.text[mark.start : mark.end].split()}


@settings(max_examples=400)
@given(st.data())
def test_whatever_moves_are_made_all_that_is_not_prose_survives(data):
    others = data.draw(st.lists(st.sampled_from(NOT_PROSE), unique=True, max_size=4))
    parts = data.draw(st.permutations([*others, *data.draw(st.lists(st.sampled_from(PROSE + STRESSED), max_size=8))]))
    lead = data.draw(st.sampled_from(["", "- ", "> "]))
    typed = f"---\ntitle: A\n---\n\n{lead}So {' '.join(parts)} then.\n\n```\nthe door\n```\n"
    old = parse(typed, "en").blocks[0].text
    new = data.draw(reworded(old))
    written, left_out = revised("a.md", typed.encode(), (old, new))
    assert [written.decode().count(other) for other in others] == [typed.count(other) for other in others]
    assert written.decode().startswith(f"---\ntitle: A\n---\n\n{lead}")
    assert written.decode().endswith("\n\n```\nthe door\n```\n")
    assert parse(written.decode(), "en").blocks[0].text == (old if left_out else new)


@settings(max_examples=300)
@given(st.data())
def test_a_move_over_emphasis_is_written_with_it_on_the_same_words(data):
    stressed = data.draw(st.lists(st.sampled_from(STRESSED), unique=True, min_size=1))
    typed = " ".join(["So", *data.draw(st.permutations([*stressed, *PROSE[:4]])), "then"])
    before = parse(typed, "en")
    new = data.draw(reworded(before.text))
    after = parse(retyped(typed, new), "en")
    assert {(kind, word) for kind, word in stressed_words(before) if word in new.split()} <= stressed_words(after)


def field(instruction, inside, *, ends=True):
    def mark(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    begun = f"{mark('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{mark('separate')}"
    return begun + inside + (mark("end") if ends else "")


def control(properties, inside):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{inside}</w:sdtContent></w:sdt>"


CITED = {
    "field": field("ADDIN CITE", run("(Rao 2020)")),
    "simple field": f'<w:fldSimple w:instr="REF a">{run("(Rao 2020)")}</w:fldSimple>',
    "locked": control('<w:lock w:val="sdtContentLocked"/>', run("(Rao 2020)")),
    "both": control("<w:citation/>", field("CITATION Rao", run("(Rao 2020)"))),
}


def body_of(data):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml"))


@pytest.mark.parametrize("kind", CITED)
@pytest.mark.parametrize(
    ("before", "after", "new"),
    [
        ("Sleep helps ", " but why?", "Sleep helps (Rao 2020). But why?"),
        ("Sleep helps ", " but why?", "Sleep helps (Rao 2020), but why?"),
        ("Sleep helps ", "", "Sleep helps (Rao 2020) a lot."),
        ("", " found it.", "As (Rao 2020) found it."),
    ],
)
def test_new_words_stand_outside_a_field(kind, before, after, new):
    original = word(para(run(before) + CITED[kind] + run(after)))
    data, left_out = revised("a.docx", original, (f"{before}(Rao 2020){after}", new))
    assert left_out == {}
    whole = re.search(r"<w:(sdt|fldSimple)\b.*</w:\1>|<w:fldChar.*\"end\"", etree.tostring(body_of(data)).decode())
    assert "Readthrough" not in whole[0]
    assert rejected(data) == rejected(original)


@pytest.mark.parametrize(
    "new", ["Rao, K. Using boats.", "Rao, K. Utilizing old boats.", "Rao, K. Utilizing boats. Good."]
)
@pytest.mark.parametrize(
    "closed",
    [
        para(field("ADDIN BIBL", run("Adams, J. Tides."), ends=False))
        + para("Rao, K. Utilizing boats.")
        + para("End."),
        control('<w:lock w:val="contentLocked"/>', para("Rao, K. Utilizing boats.")),
        control("<w:bibliography/>", para("Rao, K. Utilizing boats.")),
    ],
    ids=["bibliography", "locked", "generated"],
)
def test_a_move_inside_a_bibliography_or_a_locked_control_is_left_out(closed, new):
    original = word(para("Some prose.") + closed)
    data, left_out = revised("a.docx", original, ("Rao, K. Utilizing boats.", new))
    assert data == original
    assert "Word would put back" in str(left_out)


def test_emphasis_follows_its_words_in_word():
    face = '<w:rFonts w:ascii="Garamond"/>'
    runs = (("The ", ""), ("deadline", "<w:b/>"), (" was missed by ", ""), ("the team", "<w:i/>"), (".", ""))
    original = word(para("".join(run(text, face + look) for text, look in runs)))
    data, _ = revised("a.docx", original, ("The deadline was missed by the team.", "The team missed the deadline."))
    Path("b.docx").write_bytes(data)
    assert stressed_words(load("b.docx")) == {("emphasis", "The"), ("emphasis", "team"), ("strong", "deadline")}
    assert {one.find(f"{W}rPr/{W}rFonts").get(W + "ascii") for one in body_of(data).iter(W + "r")} == {"Garamond"}


def test_a_split_run_does_not_repeat_the_id_of_its_change_of_format():
    changed = '<w:i/><w:rPrChange w:id="7" w:author="Ann"><w:rPr/></w:rPrChange>'
    data, _ = revised("a.docx", word(para(run("We will utilize the tool.", changed))), ("utilize", "use"))
    ids = [element.get(W + "id") for element in body_of(data).iter() if element.get(W + "id")]
    assert len(set(ids)) == len(ids) == 5


@pytest.mark.parametrize(
    "styles", ["", '<w:style w:type="paragraph" w:styleId="Ttulo2"><w:name w:val="heading 2"/></w:style>']
)
def test_a_new_heading_has_a_style_that_the_file_has(styles):
    document = docx.Document(io.BytesIO(word(para("Rain fell."), styles)))
    document.styles["Heading 2"].delete()
    document.save(saved := io.BytesIO())
    data, _ = revised("a.docx", saved.getvalue(), ("Rain fell.", "## Weather\n\nRain fell."))
    assert docx.Document(io.BytesIO(data)).paragraphs[0].style.name == "Heading 2"


@pytest.mark.parametrize(
    ("typed", "new", "wanted"),
    [
        ("We did *not* leave.", "We didn't leave.", "We *didn't* leave."),
        ("It was closed by *her*.", "She closed it.", "*She* closed it."),
        ("The mill was closed by ==the board==.", "The board closed the mill.", "==The board== closed the mill."),
        ("The mill was shut by <u>the board</u>.", "The board shut the mill.", "<u>The board</u> shut the mill."),
        ("We made a ==decision to close== it.", "We decided to close it.", "We ==decided to close== it."),
    ],
)
def test_a_look_follows_its_words(typed, new, wanted):
    data, left_out = revised("a.md", typed.encode(), (parse(typed).text, new))
    assert left_out == {}
    assert data.decode() == wanted
