"""Real people as readers."""

from pathlib import Path

import docx
import pytest
from playwright.sync_api import expect

from .drafts import draft_of, marker, paragraph
from .server import Raw


@pytest.fixture
def reply(tab, command, draft):
    """Ana reads three passages on a phone, and stops at the fourth."""
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.goto(Path(command("invite", draft, "--json").json["file"]).as_uri())
    tab.get_by_label("Your name").fill("Ana <b>")
    tab.get_by_role("button", name="Begin").click()
    assert marker(1) in tab.inner_text("body")
    assert marker(2) not in tab.inner_text("body")
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    tab.get_by_role("button", name="Gripped").click()
    tab.get_by_label("A note").fill(f"Who named it “{marker(2)}”? Que ação!")
    tab.reload()
    expect(tab.locator("#position")).to_have_text("Passage 2 of 6")
    tab.get_by_role("button", name="Interested").click()
    tab.get_by_role("button", name="Drifting").click()
    tab.get_by_role("button", name="I would stop here").click()
    tab.get_by_label("Why did you stop?").fill("The same again.")
    tab.get_by_label("what do you remember?").fill("A boat.")
    tab.get_by_role("button", name="Finish").click()
    with tab.expect_download() as download:
        tab.get_by_text("Save the reply").click()
    download.value.save_as("reply.txt")
    return Path("reply.txt")


def test_from_the_invitation_to_that_persons_strip(reply, tab, read, server, command):
    reading = read("--comments", reply)
    command("ask", "all", "Why?")
    command("again")
    assert not any(words in call.text for call in server.calls for words in ("Ana", "Who named it", "The same again"))
    tab.goto(Path(reading["page"]).as_uri())
    strip = tab.locator(".strip", has_text="Ana <b>")
    expect(strip).to_contain_text("a real person, left at passage 4")
    assert [cell.get_attribute("title").split(": ")[1] for cell in strip.locator(".cell").all()] == [
        *("leaning in", "interested", "drifting", "done, and left", "not read", "not read")
    ]
    expect(tab.locator("#passage-2 .note", has_text="Que ação!")).to_contain_text("a real person")
    expect(tab.locator("#people")).to_contain_text("Agreed: Ana <b>, Lena and Sam were drawn in at passages 1 and 2.")
    expect(tab.locator("#people")).to_contain_text(
        "drifted where the simulated readers were drawn in, at passages 3 and 4."
    )


# What a busy Chromium does now and then to a page that opens its storage while it loads, done here every time.
CUT_OFF_IF_EARLY = """
const real = Object.getOwnPropertyDescriptor(window, "localStorage").get;
const forgetful = { getItem: () => null, setItem() {} };
let given;
Object.defineProperty(window, "localStorage", {
  get: () => (given ??= document.currentScript ? forgetful : real.call(window)),
});
"""
NO_STORAGE = """
delete Navigator.prototype.permissions;
Object.defineProperty(window, "localStorage", { get() { throw new DOMException("No.", "SecurityError"); } });
"""
REFUSING = 'navigator.permissions.query = () => Promise.reject(new TypeError("No such permission."));'


def rate_the_first_passage(tab, invitation):
    tab.goto(Path(invitation.json["file"]).as_uri())
    tab.get_by_label("Your name").fill("Ana")
    tab.get_by_role("button", name="Begin").click()
    tab.get_by_role("button", name="Gripped").click()
    tab.get_by_label("A note").fill("Who is she?")


def test_a_friends_place_is_kept_by_a_browser_that_is_slow_to_take_in_the_page(tab, command, draft):
    tab.add_init_script(CUT_OFF_IF_EARLY)
    rate_the_first_passage(tab, command("invite", draft, "--json"))
    tab.reload()
    expect(tab.locator("#position")).to_have_text("Passage 2 of 6")
    expect(tab.get_by_label("A note")).to_have_value("Who is she?")


@pytest.mark.parametrize("lack", [NO_STORAGE, REFUSING], ids=["no storage", "refusing"])
def test_a_friend_can_read_in_a_browser_that_offers_less(tab, command, draft, lack):
    tab.add_init_script(lack)
    rate_the_first_passage(tab, command("invite", draft, "--json"))
    expect(tab.locator("#position")).to_have_text("Passage 2 of 6")


def test_a_reply_that_was_mailed_and_is_to_an_older_draft(reply, read, command, server, draft):
    draft.write_text(draft_of(6).replace(paragraph(2), "Marta sank the launch on a bet. " * 12 + "\n\n" + paragraph(2)))
    read()
    calls = len(server.calls)
    reply.write_text("Hi!\r\n" + "".join(f"> {line}\r\n" for line in reply.read_text().split()) + "Love, Ana")
    command("read", "--comments", reply)
    outcome = command("resume", "--comments", reply, "--json")
    (ana,) = outcome.json["people"]
    assert [note["passage"] for note in ana["notes"]] == [1, 3, 4, 5]
    assert ana["older"] is True
    assert "older draft" in outcome.err
    assert len(server.calls) == calls
    reply.write_text(reply.read_text()[:200])
    assert "cut short" in command("read", "--comments", reply).err


def test_word_comments_added_to_an_export_are_told_from_the_simulated_ones(read, command):
    read("--export", "notes.docx")
    assert "no comments by a real person" in command("read", "--comments", "notes.docx").err
    document = docx.Document("notes.docx")
    document.add_comment(document.paragraphs[3].runs[0], "Too slow.", author="Sam")
    document.save("back.docx")
    (sam,) = command("read", "--comments", "back.docx", "--json").json["people"]
    assert [(note["passage"], note["got"], note["needle"]) for note in sam["notes"]] == [(3, "Too slow.", None)]
    assert sam["notes"][0]["quote"].endswith("ward 3")


def test_pasted_remarks(read, command):
    read()
    Path("joao.txt").write_bytes(
        f'- Gostei de "called {marker(5)} comes".\n- Não entendi "the dragon".'.encode("cp1252")
    )
    people = command("read", "--comments", "joao.txt", "From: Bea\nIt is too long.", "--json").json["people"]
    assert [(p["name"], [note["passage"] for note in p["notes"]]) for p in people] == [
        ("Joao", [5, None]),
        ("Bea", [None]),
    ]
    assert command("read", "--comments", "no such.txt").code == 2


def test_peoples_comments_outlast_a_retry_and_can_be_removed(reply, command, server, draft):
    server.script = lambda call: Raw(400, {"error": "no"}) if (call.reader, call.passage) == ("Sam", 3) else None
    assert command("read", draft, *server.flags, "--comments", "From: Cy\nDull.").code == 1
    command("read", "--comments", reply, "From: Bea\nIt is too long.", "From: Bea\nAnd too short.")
    command("read", "--remove", "cy")
    server.script = lambda call: None
    retried = command("resume", "--json").json
    assert [person["name"] for person in retried["people"]] == ["Ana <b>", "Bea", "Bea"]
    assert "2. Bea (commented); 3. Bea" in command("read", "--remove", "Bea").last_error
    left = command("read", "--remove", "1", "--remove", "3", "--json").json
    assert [note["got"] for person in left["people"] for note in person["notes"]] == ["It is too long."]
    assert "Que ação" not in Path(left["page"]).read_text("utf-8")


def test_what_was_said_of_another_piece_is_refused(reply, read, command):
    read("--export", "notes.docx")
    commented("notes.docx", "Too slow.", "Bo")
    Path("other.md").write_text("Marta sank the harbour master's launch on a bet, and raised it by hand. " * 20)
    read(source="other.md")
    for stray in (reply, "notes.docx"):
        refused = command("read", "--comments", stray)
        assert refused.code == 2
        assert "about another piece" in refused.err
    assert command("resume", "--json").json["people"] == []


def commented(path, text, author):
    document = docx.Document(path)
    document.add_comment(document.paragraphs[3].runs[0], text, author=author, initials=author[0])
    document.save(path)


@pytest.mark.parametrize("author", ["Bo", "Sam"])
def test_a_friend_may_open_with_a_word_that_we_use(read, command, author):
    read("--export", "notes.docx")
    said = ["Done. I fixed the typo.", "Interested. Say more?", "On finishing: I cried."]
    for text in said:
        commented("notes.docx", text, author)
    (friend,) = command("read", "--comments", "notes.docx", "--json").json["people"]
    assert [note["got"] for note in friend["notes"]] == said


def test_two_word_files_under_one_name_are_both_kept(read, command):
    read()
    for number in (1, 2):
        command("export", f"{number}.docx")
        commented(f"{number}.docx", f"Remark {number}.", "Author")
    for number in (1, 2, 2):
        (both,) = command("read", "--comments", f"{number}.docx", "--json").json["people"]
    assert [note["got"] for note in both["notes"]] == ["Remark 1.", "Remark 2."]


def test_a_friends_ratings_join_the_findings_and_leave_with_them(reply, read, command, server):
    server.script = lambda call: (
        {"trouble": "lost", "needle": -1} if (call.reader, call.passage) == ("Sam", 3) else None
    )
    before = read()
    server.calls.clear()
    joined = command("read", "--comments", reply, "--json").json
    assert server.calls == []
    left, shared = joined["findings"][:2]
    assert [(voice["name"], voice["real"], voice["left"]) for voice in left["who"]] == [("Ana <b>", True, True)]
    assert [voice["name"] for voice in shared["who"]] == ["Sam", "Ana <b>"]
    assert shared["major"]
    assert "This is where Ana <b> left." in joined["summary"]
    differed = "Differed: Ana <b> drifted where Lena was drawn in and Sam drifted, at passage 3."
    assert differed in joined["people"][0]["comparison"]
    after = command("read", "--remove", "Ana <b>", "--json").json
    assert after["findings"] == before["findings"]
    assert after["summary"] == before["summary"]


def test_a_friend_who_left_is_in_a_full_letter_and_comes_back_from_word_as_nobody_new(reply, read, command, server):
    server.script = lambda call: (
        {"trouble": "lost", "got": "Which of the boats is this one? " * 9} if call.passage else None
    )
    letter = read("--comments", reply, "--readers", 6, "--export", "notes.docx")["summary"]
    assert "Ana <b> (a real person)" in letter
    assert len(letter.split()) <= 500
    assert any("The same again." in comment.text for comment in docx.Document("notes.docx").comments)
    assert "no comments" in command("read", "--comments", "notes.docx").err
