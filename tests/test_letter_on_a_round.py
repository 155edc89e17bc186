"""What a round tells its author once everyone has read."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from .checks import every
from .drafts import draft_of, marker, paragraph
from .files import para, word
from .jobs import ROUNDS
from .stories import make_story, write

SECRET = "zzBrannock sank the ferry"


@pytest.fixture
def beta(command, server):
    make_story(chapters=6)

    def run(*flags):
        outcome = command("beta", "book", "--yes", "--json", *flags, *server.flags)
        assert outcome.code == 0, outcome.err
        return outcome.json

    return run


def chapter_of(call):
    return int(re.search(r"Chapter (\d+) of", call.text)[1]) if call.wants("needle") else None


def marking(marks):
    """`marks` has a kind for each reader and chapter."""

    def script(call):
        if kind := marks.get((call.reader, chapter_of(call))):
            mark = {"kind": kind, "sentence": 3, "said": f'<b>{call.reader}</b> says "the dragon" here.'}
            return {"marks": [mark], "needle": 2 if kind == "loved" else -2}
        return None

    return script


SPLIT = {("Ana", 1): "lost", ("Bo", 1): "lost", ("Ana", 3): "loved", ("Bo", 3): "drifted", ("Hal", 5): "doubted"}


def test_the_letter_says_who_agreed_who_split_and_what_only_the_hater_minded(beta, server, tab):
    server.script = marking(SPLIT)
    result = beta()
    letter = (ROUNDS / "round-01/_letter.md").read_text()
    agreed, split, hater = re.split("Where readers agreed|Where they split|Where only the hater", letter)[1:]
    assert every(words in agreed for words in ("Chapter 1", "Ana and Bo", "“"))
    assert every(words in split for words in ("Chapter 3", "Bo", "But Ana loved it"))
    assert every(words in hater for words in ("Chapter 5", "Hal", "ana.md"))
    assert '"the dragon"' not in letter
    assert (ROUNDS / "round-01/_decisions.md").read_bytes() == b""
    tab.goto(Path(result["page"]).as_uri())
    expect(tab.get_by_text("But Ana loved it there.")).to_be_visible()
    assert "<b>Hal</b> says" not in tab.content()


def test_a_long_round_keeps_to_a_thousand_words(command, server):
    make_story(chapters=30)
    mark = {"kind": "lost", "sentence": 3, "said": "Which of the boats is this one? " * 12}
    server.script = lambda call: {"marks": [mark], "needle": -2}
    assert 300 < len(command("beta", "book", "--yes", "--json", *server.flags).json["summary"].split()) <= 1000


def test_a_locked_decision_is_marked_and_the_authors_file_is_never_written(beta, server):
    def script(call):
        grounds = {"about_premise": False, "standing_quote": None, "chose_to_leave": True}
        if call.wants("marked"):
            return {"marked": [grounds | {"finding": 1, "decision_quote": "The slow tide tables stay."}]}
        return marking(SPLIT)(call)

    server.script = script
    assert "The slow tide tables stay." in beta()["summary"]
    write(ROUNDS / "round-01/_decisions.md", "Mine.")
    beta("--continue", "ana")
    assert (ROUNDS / "round-01/_decisions.md").read_text() == "Mine."


def wondering(call):
    raised = [{"words": words, "sentence": 2, "promised": True} for words in ("Who has the rope?", "Where is Odalys?")]
    if call.wants("same"):
        numbers = [re.findall(rf"\[(\d+)\] ch. 1: {start}", call.text) for start in ("Who", "Where")]
        return {"same": [{"questions": list(map(int, some))} for some in numbers]}
    if call.wants("let_downs") and call.reader == "Bo":
        return {"let_downs": [{"question": 2, "words": "I never learned."}]}
    later = {1: {"raised": raised}, 2: {"thought_of": [1]}, 6: {"answered": [{"question": 1, "sentence": 2}]}}
    return later.get(chapter_of(call))


def test_threads_are_followed_across_the_chapters(beta, server):
    server.script = wondering
    result = beta()
    answered, dropped = result["threads"]
    assert answered["opened"] == 1
    assert answered["answered"] == 6
    assert answered["quiet"] == [3, 5]
    assert answered["readers"] == ["Ana", "Bo", "Hal"]
    assert dropped["fate"] == "dropped"
    assert dropped["minded"] == {"Bo": "I never learned."}
    assert "Where is Odalys?" in result["summary"]


def guessing(call):
    """Ana sees it from chapter 2, and Bo only once it has come."""
    if call.wants("secrets"):
        return {"secrets": [{"secret": 1, "stretch": 5}]}
    if call.wants("foreseen"):
        return {"foreseen": [{"turn": 1, "guesses": list(map(int, re.findall(r"\[(\d+)\] He did it", call.text)))}]}
    if chapter_of(call):
        return {"expects": "He did it." if chapter_of(call) >= {"Ana": 2, "Bo": 5}.get(call.reader, 9) else "No idea."}
    return None


@pytest.mark.parametrize("afterwards", [False, True])
def test_a_secret_is_held_against_guesses_and_no_reader_sees_it(beta, server, afterwards):
    server.script = guessing
    if afterwards:
        beta()
        server.calls.clear()
    (turn,) = beta("--secret", SECRET)["turns"]
    assert [(one["name"], one["chapter"]) for one in turn["foreseen"]] == [("Ana", 2), ("Bo", None), ("Hal", None)]
    assert every(call.wants("secrets") or call.wants("foreseen") for call in server.calls if SECRET in call.text)
    assert bool(server.asked("needle")) != afterwards


@pytest.mark.parametrize("tell", [{"knows_the_book": True}, {"expects": "I think that Quillfeather will come."}])
def test_a_reader_who_knows_the_book_is_named(beta, server, tell):
    write("book/Chapters/ch-6.md", "They met Quillfeather. They liked Quillfeather. They paid Quillfeather.")
    server.script = lambda call: tell if call.reader == "Bo" else None
    assert "Bo seemed to know this book already" in " ".join(beta()["caveats"])


def test_a_round_is_set_beside_the_last_and_its_readers_stay_cold(beta, server):
    server.script = marking({(name, number): "lost" for name in ("Ana", "Bo") for number in (1, 2)})
    first = beta()
    for number in (2, 4):
        write(f"book/Chapters/ch-{number}.md", f"# Tide {number}\n\nThe launch went down. Nobody saw. Marta swam home.")
    server.calls.clear()
    server.script = marking({(name, number): "lost" for name in ("Ana", "Bo") for number in (1, 4)})
    second = beta("--new-round")
    changes = second["changes"]
    ids = [{one["places"][0]["passage"]: one["id"] for one in result["findings"]} for result in (first, second)]
    assert changes["chapters"] == [2, 4]
    assert [one["id"] for one in changes["gone"]] == [ids[0][2]]
    assert changes["still"] == [ids[0][1]]
    assert changes["new"] == [ids[1][4]]
    assert not any(marker(2) in call.text for call in server.calls)


def comments_in(path):
    with ZipFile(path) as file:
        return set(re.findall(r'w:author="([^"]*)"', file.read("word/comments.xml").decode()))


def test_export_puts_each_readers_comments_in_the_authors_own_file(command, server):
    make_story(chapters=0)
    chapters = "".join(para(f"Chapter {n}") + para(paragraph(n)) for n in range(1, 6))
    Path("book/novel.docx").write_bytes(word(para("zzTitle page") + chapters))
    server.script = marking(SPLIT)
    command("beta", "book/novel.docx", "--yes", *server.flags)
    assert command("export", "notes.docx").code == 0
    assert every(any(name in author for author in comments_in("notes.docx")) for name in ("Ana", "Bo", "Hal"))
    assert "zzTitle page" in ZipFile("notes.docx").read("word/document.xml").decode()


def test_export_in_a_novels_folder_is_never_another_projects(beta, command, server, monkeypatch):
    write("other/essay.md", draft_of(3))
    command("read", "other/essay.md", *server.flags)
    monkeypatch.chdir("book")
    assert command("export", "notes.docx").code == 2
    monkeypatch.chdir("..")
    server.script = marking(SPLIT)
    beta()
    command("read", "other/essay.md", "--fresh", *server.flags)
    monkeypatch.chdir("book")
    assert command("export", "notes.docx").code == 0
    assert any("Hal" in author for author in comments_in("notes.docx"))


@pytest.mark.parametrize("front", ["name: Hal\ntype: [hater", "name: Hal", "name: Hal\ntype: hatter"])
def test_a_persona_whose_type_is_unclear_is_refused_by_name(command, server, front):
    make_story()
    write("book/_personas/hal.md", f"---\n{front}\n---\nI hate boats.")
    outcome = command("beta", "book", "--yes", *server.flags)
    assert outcome.code == 2
    assert "hal.md" in outcome.err


def test_hints_name_the_story(command, server):
    make_story("my book")
    outcome = command("beta", "my book", "--yes", *server.flags)
    assert "STORY" not in outcome.out + outcome.err
    assert "my book" in outcome.out
