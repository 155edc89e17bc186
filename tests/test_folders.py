"""Which of a folder's files reach a friend or a panel."""

from pathlib import Path

import pytest

from .drafts import marker, paragraph
from .jobs import to_the_end
from .scripts import EASIER, INTAKE, TEXT, coach, scripted
from .stories import write
from .terminal import Session

TWO = ["chapter-1.md", "chapter-2.md"]


def lay_out(names):
    for number, name in enumerate(names, 1):
        write(f"book/{name}", paragraph(number))
    write("book/_personas/ana.md", "---\nname: Ana\ntype: target\n---\n## Demographic sketch\nA sailor.\n")


@pytest.fixture(params=["invite", "beta"])
def send(request, command, server):
    """Give the outcome, and all the text that went out."""

    def run():
        server.calls.clear()
        if request.param == "invite":
            outcome = command("invite", "book")
            page = Path("book.invitation.html")
            return outcome, page.read_text("utf-8") if page.exists() else ""
        outcome = command("beta", "book", "--yes", *server.flags)
        # The chapters' facts are listed all at once, so only the reader's calls arrive in the book's order.
        return outcome, "".join(call.text for call in [*server.asked("put_down"), *server.calls])

    return run


@pytest.mark.parametrize(
    ("chapters", "others"),
    [
        (TWO, ["Outline.md", "notes.txt", "Who did it.md", "chapter-2 notes.md", "notes-1.md", "Book notes/a.md"]),
        (["Prologue.md", "01 Sea.md", "02 Sky.md", "02b Cloud.md"], ["00 Outline.md", "2026-03-01 call.md"]),
        (["river-1.txt", "river-2.txt", "river-10.txt"], ["README.md", "Query letter.md"]),
        (["Chapters/Morning.md", "Chapters/The Old Mill.md"], ["Chapters/Character notes.md"]),
        (["Draft/ch-1.md", "Draft/ch-2.md"], ["Outline.md", "Research/boats.md"]),
        (["novel.md"], ["Synopsis.md"]),
        (["Manuscript/chapter-1.md", "Manuscript/chapter-2.md"], ["Diary.md"]),
        (["Part 1/Sea.md", "Part 2/Sky.md"], ["Agent emails.md"]),
        (["01 Manuscript/ch-1.md", "01 Manuscript/ch-2.md"], ["02 People/a.md", "03 World/a.md"]),
        (["novel.md"], ["Daily/a.md"]),
        (TWO, ["Notes about chapter 4.md", "What happens in chapter 5.md", "Act 3 ending twist.md"]),
        (TWO, ["Introducing the villain - ideas.md", "Epilogue ideas maybe.md", "chapter-2 notes to self.md"]),
        (TWO, ["Book proposal/a.md", "Chapter drafts/a.md", "Chapter summaries/a.md"]),
        (["01 Sea.md", "02 Old Places.md", "03 Sky.md"], ["00 Master Outline.md", "2024 diary.md", "On Act 7.md"]),
        (["Chapters/ch-1.md", "Chapters/ch-2.md"], ["Prologue.md"]),
        (["chapter-1.md", "chapter-2", "Chapter 3. The Fall", "ch-4.txt"], ["LICENSE"]),
    ],
)
def test_what_is_not_in_the_run_of_chapters_is_left_out_and_named(send, chapters, others):
    lay_out(chapters + others)
    outcome, sent = send()
    assert outcome.code == 0, outcome.err
    places = [sent.find(marker(number)) for number in range(1, len(chapters + others) + 1)]
    assert -1 not in places[: len(chapters)]
    assert places[: len(chapters)] == sorted(places[: len(chapters)])
    assert set(places[len(chapters) :]) == {-1}
    assert [name for name in others if name.removesuffix("/a.md").removesuffix("/boats.md") not in outcome.err] == []


@pytest.mark.parametrize(
    ("names", "doubted"),
    [
        (["Morning.md", "The Storm.md", "Who did it.md"], "Morning.md, The Storm.md, Who did it.md"),
        ([*TWO, "chapter-2 v2.md"], "chapter-2 v2.md"),
        ([*TWO, "Interlude.md"], "Interlude.md"),
        ([*TWO, "chapter-3.rst"], "chapter-3.rst"),
        (["Chapters/ch-1.md", "Chapters/ch-2.md", "Chapters/Who did it.md"], "Chapters/Who did it.md"),
        ([*TWO, "Chapter 3 - rough outline.md"], "Chapter 3 - rough outline.md"),
        ([*TWO, "Introduction letter to agent.md"], "Introduction letter to agent.md"),
        ([*TWO, "Prologue (old version).md"], "Prologue (old version).md"),
        ([*TWO, "Chpater 3.md"], "Chpater 3.md"),
        (["Anna 1.md", "Anna 2.md", "Anna 3.md", "Ben 1.md", "Ben 2.md"], "Ben 1.md, Ben 2.md"),
        (["Novel.md", "2026-03-01.md", "2026-03-02.md"], "2026-03-01.md, 2026-03-02.md, Novel.md"),
        (["Diary.md", "The River/01 Sea.md", "The River/02 Sky.md"], "Diary.md"),
        (["Chapters/Sea.md", "Chapters/Cut.md", "Chapters/Plot holes.md"], "Chapters/Cut.md, Chapters/Plot holes.md"),
        (["Draft 1/ch-1.md", "Draft 2/ch-1.md"], "Draft 1/ch-1.md, Draft 2/ch-1.md"),
        (["River/ch-1.md", "Sequel/ch-1.md"], "River/ch-1.md, Sequel/ch-1.md"),
    ],
)
def test_where_it_cannot_be_told_it_refuses_with_the_list(send, names, doubted):
    lay_out(names)
    outcome, sent = send()
    assert outcome.code == 2
    assert f"these are chapters: {doubted}." in outcome.err
    assert sent == ""


@pytest.mark.parametrize(("answer", "frozen"), [("y", 3), ("n", 2)])
def test_at_a_terminal_it_asks(server, answer, frozen):
    lay_out([*TWO, "Interlude.md"])
    session = Session("beta", "book", *server.flags)
    session.expect("Are they all chapters?", answer)
    session.expect("complete and revised?", "y")
    assert session.finish("Page:") == 0
    assert len(list(Path("book/_reviews").rglob("_manuscript/*"))) == frozen


def test_our_own_output_is_never_a_chapter(send, command, server):
    lay_out(["Chapters/Morning.md", "Chapters/Noon.md"])
    morning = "book/Chapters/Morning.md"
    command("invite", morning)
    command("invite", morning, "--output", "book/Chapters/For Bo.html")
    command("read", morning, *server.flags, "--export", "book/Chapters/Dusk.docx")
    command("export", "book/Chapters/Evening.md")
    server.script = coach
    to_the_end(command, command("study", morning, *INTAKE, *server.flags, "--json"))
    command("study", "--notes", "book/Chapters/Night.md")
    server.script = scripted(EASIER)
    write(morning, TEXT)
    command("edit", morning, "--apply", "--band", "0-20", *server.flags)
    write(morning, paragraph(7))
    command("edit", morning, "--undo")
    server.script = lambda call: None
    outcome, sent = send()
    ours = "Dusk.docx Evening.md For Bo.html Morning.earlier-1.md Morning.invitation.html Night.md"
    assert f"own output: {ours}." in outcome.err.replace("Chapters/", "").replace(",", "")
    assert marker(1) not in sent
    assert marker(2) in sent
    assert marker(7) not in sent


def test_a_chapter_that_was_revised_in_its_commented_copy_is_still_a_chapter(send, command, server):
    lay_out(TWO)
    command("read", "book/chapter-2.md", *server.flags, "--export", "book/chapter-2.docx")
    assert "own output: chapter-2.docx" in send()[0].err
    Path("book/chapter-2.md").unlink()
    assert marker(2) in command("text", "book").out


@pytest.mark.parametrize("name", ["chapter-1-2.docx", "Part 3.docx"])
def test_an_export_that_is_named_like_a_chapter_is_none(send, command, server, name):
    lay_out(TWO)
    command("read", "book", *server.flags, "--export", f"book/{name}")
    assert f"own output: {name}" in send()[0].err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("chapter-3.md", f"%% is this too slow?\n\n{paragraph(3)}", "never closed"),
        ("chapter-3.md", f"{paragraph(3)}\n\n<!-- cut?\n\n{paragraph(4)}", "never closed"),
        (".chapter-3.md.icloud", "bplist00", "chapter-3.md is in iCloud"),
        ("chapter-3.docx", "", "is empty"),
        ("chapter-3.md", "![[The storm scene]]", "is not read"),
    ],
)
def test_nothing_is_made_with_a_chapter_missing(send, name, content, cause):
    lay_out(TWO)
    write(f"book/{name}", content)
    outcome, sent = send()
    assert outcome.code == 2
    assert cause in outcome.err
    assert sent == ""
    assert not Path("book/_reviews").exists()


def test_a_chapter_that_is_not_written_yet_is_named(send):
    lay_out(TWO)
    write("book/chapter-3.md", "# Three\n")
    outcome, _ = send()
    assert outcome.code == 0
    assert "chapter-3.md: There is no prose in it." in outcome.err
