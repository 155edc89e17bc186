"""Habits of real writers that look like markup, and markup that looks like prose."""

from pathlib import Path

import docx
import pytest

import readthrough
from readthrough.editing.alarms import alarms_between
from readthrough.editing.checks import fault_in
from readthrough.editing.results import EditInputs
from readthrough.formats.books.contents import chapter_files
from readthrough.formats.revising import revisable, revise
from readthrough.rounds.manuscript import read_chapters
from readthrough.rounds.personas import with_stance
from readthrough.rounds.sheets import Sheet
from readthrough.studying.manners import plainly
from readthrough.text.changes import Change


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Use the <style> tag.\n\nIt stays.", "Use the <style> tag.\n\nIt stays."),
        ("If a<b and b>c, stop.", "If a<b and b>c, stop."),
        ("---\nShe had one rule: never look back.\n---\n\nOn.", "She had one rule: never look back."),
        ("One.\n\n~~~\n\nTwo %%secret%% more.", "One.\n\n* * *\n\nTwo more."),
        ("Ana`s cat %%secret%% didn`t go.", "Ana's cat didn't go."),
        ("---\n\nTitle: Rain\nStatus: secret\n---\nBody.", "Body."),
        ("<!-- secret -->\n---\npov/voice: secret\n---\nBody.", "Body."),
        ("A {--secret --}{++new ++}{~~secret~>good~~} {==day==}{>>secret<<}.", "A new good day."),
        ("A ==bright== day. {/* secret */} ^a1b2c3", "A bright day."),
        ("It has 10<sup>6</sup> of H<sub>2</sub>O.", "It has 10⁶ of H₂O."),
        ("\tShe said this:\n\n\tHe went. And then he said,", "He went. And then he said,"),
    ],
)
def test_markdown(typed, read):
    document = readthrough.parse(typed)
    assert read in document.text
    assert "secret" not in document.text
    assert document.words


def test_other_formats():
    word = docx.Document()
    paragraph = word.add_paragraph("About 10")
    paragraph.add_run("6").font.superscript = True
    word.save("a.docx")
    Path("a.rtf").write_bytes(rb"{\rtf1 About 10{\super 6}\{\\Scrv_annot \\text=secret\\end_Scrv_annot\}<$Scr_Ps::0>}")
    Path("a.html").write_text("<style>#n{display:none}</style><p>About 10<sup>6</sup></p><p id=n>secret</p>")
    assert {readthrough.load(name).text for name in ("a.docx", "a.rtf", "a.html")} == {"About 10⁶"}


@pytest.mark.parametrize(
    "names",
    [
        ["Chapter One The Sea.md", "Chapter Four Sky.md", "Chapter Twenty-Two.md", "Chapter Thirty.md"],
        ["1 Sea.md", "1.5 Between.md", "2 Sky.md"],
        ["Chapters/Prologue.md", "Chapters/North/1.md", "Chapters/North/2.md"],
        ["Prologue.md", "Part 1/1.md", "Part 2/1.md"],
    ],
)
def test_chapters_come_in_order_and_notes_stay_out(names):
    for name in (*names, "CLAUDE.local.md", "Research/boats.md"):
        Path("book", name).parent.mkdir(parents=True, exist_ok=True)
        Path("book", name).write_text("Words here.")
    assert [file.relative_to("book").as_posix() for file in chapter_files(Path("book"))] == names
    assert any("Research" in warning for warning in readthrough.load("book").warnings) == ("Chapters/" not in names[0])


def test_a_title_page_is_not_a_chapter():
    Path("n.md").write_text("# Tide\n\nby Jo\n\nChapter 1. The Sea\n\nOne day.\n\nChapter 2. The Sky\n\nAnother day.")
    assert [chapter.name for chapter in read_chapters([Path("n.md")])] == ["Chapter 1. The Sea", "Chapter 2. The Sky"]


@pytest.mark.parametrize("label", ["## 🔒 Locked decisions\n", "## 7. Locked Decisions\n", "**Locked decisions:** "])
def test_locked_decisions(label):
    assert Sheet({}, f"{label}The end stays.\n\n## Next\nx").section("Locked decisions") == "The end stays."


def test_a_stance_is_never_written_into_a_private_note():
    sheet = b"## Standing positions\n\n- one\n\n%%\nprivate\n## x\n%%\n"
    assert with_stance(sheet, "two").endswith(b"%%\n- two\n")


def test_only_empty_praise_is_taken_out():
    for said in ("How do you know when you have got it wrong?", "Does good work need rest?", "Good bread takes time."):
        assert plainly(said, []) == said
    assert {plainly(f"{praise} You saw why.", []) for praise in ("**Perfect!**", "Absolutely right!")} == {
        "You saw why."
    }


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Take .5 mg.", "Take 5 mg."),
        ("Take one mg.", "Take one g."),
        ("Take it once a day.", "Take it once a week."),
        ("Keep it < 5.", "Keep it > 5."),
        ("We chose Plan A.", "We chose Plan B."),
        ("It rarely fails.", "It sometimes fails."),
        ("There are 10⁶ cells.", "There are 10⁵ cells."),
        ("Cats do not bark and dogs do.", "Cats bark and dogs do not."),
        ("Staff must sign and guests may leave.", "Staff may sign and guests must leave."),
    ],
)
def test_small_changes_that_matter_ring(old, new):
    assert alarms_between(old, new, "en")


def test_a_changed_footnote_or_link_is_not_clean():
    old = "It [rose](https://a.example).[^1]\n\n[^1]: By 5%."
    for new in (old.replace("5%", "9%"), old.replace("a.ex", "b.ex")):
        assert readthrough.meaning(readthrough.parse(old), readthrough.parse(new)).verdict == "escalate"


def test_a_move_leaves_footnotes_and_line_breaks_where_they_are():
    noted = readthrough.parse("Sales doubled[^1] while costs tripled.\n\n[^1]: Ledger.")
    inputs = EditInputs(title="", document=noted, digest=None)
    assert "footnote" in fault_in(Change(noted.sentences[0], "Costs tripled while sales doubled."), inputs)
    typed = "We made use of it,\\\nand left for the coast before the rain came down on us again.\n"
    document = readthrough.parse(typed)
    change = Change(document.sentences[0], document.text.replace("\n", " ").replace("made use of", "used"))
    assert revise(revisable(document, "a.md", typed.encode()), [change])[0].decode() == typed.replace(
        "made use of", "used"
    )
