"""A reading as Word comments."""

import zipfile
from pathlib import Path

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from readthrough import load
from readthrough.formats.word.comments import comment_on_original
from readthrough.formats.word.names import W
from readthrough.text.comment import Comment

from .drafts import SHARED, needs_shared, paragraph
from .files import deleted, inserted, para, run, word


def comments_in(path):
    """Each comment's author, its text, and the words under it."""
    document = docx.Document(str(path))
    under = {}
    inside = set()
    for element in document.element.iter():
        if element.tag in (W + "commentRangeStart", W + "commentRangeEnd"):
            inside ^= {int(element.get(W + "id"))}
        for number in inside if element.tag == W + "t" else ():
            under[number] = under.get(number, "") + (element.text or "")
    return [(comment.author, comment.text, under.get(comment.comment_id)) for comment in document.comments]


def test_notes_become_comments_on_their_sentences(read, command, server, draft, office):
    draft.write_text(
        draft.read_text() + "\n- A *soft* [link](https://example.org).[^1]\n\n| a | b |\n|-|-|\n\n[^1]: Aside."
    )
    server.script = lambda call: {"sentence": 3, "got": "A <b>boat</b>\x1b."}
    reading = read()
    assert command("export", "notes.docx", "--every-note").code == 0
    found = comments_in("notes.docx")
    for reader in reading["readers"]:
        under = [words for author, text, words in found if author == reader["name"] and "<b>boat</b>" in text]
        assert under == [note["quote"] for note in reader["notes"]]
    assert "simulated by fake" in found[0][1]
    content = zipfile.ZipFile(office(Path("notes.docx").absolute(), "odt")).read("content.xml").decode()
    assert content.count("<dc:creator>Sam</dc:creator>") == sum(author == "Sam" for author, _, _ in found)


def test_a_word_draft_comes_back_with_all_else_intact(read, server, command):
    tracked = run("“The ﬁrst door. It was ", "<w:i/>") + deleted("green") + inserted(run("blue")) + run(".” We left.")
    Path("a.docx").write_bytes(word(para(tracked) + para(paragraph(1)) + para(paragraph(2)), comment="Mine."))
    original = Path("a.docx").read_bytes()
    server.script = lambda call: {"sentence": 2, "trouble": "lost"}
    read("--export", "b.docx", source="a.docx")
    found = comments_in("b.docx")
    assert found[0] == ("Ed", "Mine.", "“The ﬁrst door. It was ")
    assert next(words for author, _, words in found if author == "Sam" and "blue" in words) == "It was blue.”"
    assert load("b.docx") == load("a.docx")
    assert Path("a.docx").read_bytes() == original
    before = zipfile.ZipFile("a.docx")
    after = zipfile.ZipFile("b.docx")
    changed = {name for name in before.namelist() if before.read(name) != after.read(name)}
    assert changed == {"word/document.xml", "word/comments.xml"}
    assert b"<w:delText>green" in after.read("word/document.xml")
    Path("a.docx").write_bytes(word(para("Other words.")))
    assert "has changed or moved" in command("export", "c.docx").err
    assert load("c.docx").text == load("b.docx").text


@settings(max_examples=25)
@given(st.lists(st.integers(0, 70), max_size=8))
def test_however_word_cut_its_runs(cuts):
    text = "“Is it late?” Ana ﬂed… (She ran.)  Nobody — nobody! — knew. The end."
    edges = sorted({0, len(text), *cuts})
    Path("a.docx").write_bytes(word(para("".join(run(text[a:b]) for a, b in zip(edges, edges[1:], strict=False)))))  # noqa: RUF007
    document = load("a.docx", "en")
    comments = [Comment("S", "S", "x", sentence) for sentence in document.sentences]
    Path("b.docx").write_bytes(comment_on_original(Path("a.docx").read_bytes(), document, comments))
    assert [words.replace("ﬂ", "fl") for _, _, words in comments_in("b.docx")] == [s.text for s in document.sentences]


def test_an_export_overwrites_nothing(command, server, draft, read):
    for name, cause in ((draft, "the draft itself"), ("a.pdf", ".docx"), ("nowhere/a.md", "not a folder")):
        assert cause in command("read", draft, *server.flags, "--export", name).err
    assert server.calls == []
    Path("report.md").write_text("Mine.")
    reading = read("--export", "report.md")
    assert Path("report.md").read_bytes() == Path(reading["report"]).read_bytes()
    assert Path("report.earlier-1.md").read_text() == "Mine."


@needs_shared
@pytest.mark.parametrize("name", ["word-complicated", "word-comments", "word-notes", "word-tracked-and-comment"])
def test_the_sample_word_files(name):
    source = SHARED / "documents" / f"{name}.docx"
    document = load(source)
    comments = [Comment("S", "S", "x", unit) for unit in document.units(document.whole)]
    Path("b.docx").write_bytes(comment_on_original(source.read_bytes(), document, comments))
    assert load("b.docx") == document
    assert len(comments_in("b.docx")) == len(comments_in(source)) + len(comments)
    texts = (
        etree.fromstring(zipfile.ZipFile(path).read("word/document.xml")).itertext() for path in (source, "b.docx")
    )
    assert len({"".join("".join(text).split()) for text in texts}) == 1
