"""Every job from start to finish in a browser, and the pieces that they leave."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from readthrough import load

from .checks import every
from .desk import HOSTILE, assert_accessible, begin, downloaded, press
from .drafts import draft_of, marker, paragraph
from .files import para, word
from .jobs import recruiter
from .scripts import ANSWER, coach, source
from .server import Raw
from .stories import write
from .test_criteria import CALL, reviewers
from .test_parts import proposal


def upload(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def manuscript(*numbers):
    return word("".join(para(f"Chapter {at}") + para(paragraph(n)) for at, n in enumerate(numbers, 1)))


def losing(call):
    mark = {"kind": "lost", "sentence": 2, "said": f"Which boat? {HOSTILE}"}
    return {"marks": [mark], "needle": -2} if call.wants("marks") and marker(2) in call.text else None


def test_a_novel_from_a_dropped_manuscript_to_a_second_round(open_desk, server, page, office):
    page.goto(open_desk(*server.flags).address)
    page.get_by_label("Drop a file here").set_input_files(upload("Tides.docx", manuscript(1, 2, 3)))
    page.locator("[name=job][value=novel]").check()
    press(page, "Start")
    expect(page.locator("#chapters li")).to_have_count(3)
    for field in page.locator("#panel input[type=text]").all():
        field.fill("Sea stories")
    assert_accessible(page)
    server.script = recruiter
    press(page, "Propose a panel")
    assert_accessible(page)
    for said in ("Yes", "No", "Yes", "Yes"):
        press(page, said)
    page.get_by_text("Bea", exact=True).click()
    sheet = page.get_by_label("Who Bea is")
    sheet.fill("zzShe hates gulls.")
    press(page, "Save")

    server.script = losing
    press(page, "Start round 1")
    expect(page.get_by_role("alert")).to_contain_text("Is this draft complete")
    press(page, "Yes")
    expect(page.get_by_label("The letter")).to_contain_text("Bea, Dot and Hal got lost")
    expect(page.locator("header")).to_contain_text(re.compile(r"20\d\d-\d\d-\d\d"))
    assert any("zzShe hates gulls" in call.text for call in server.calls)
    assert_accessible(page)
    notes = downloaded(page, page.get_by_text("the readers’ notes as Word comments"))
    assert "Which boat?" in ZipFile(office(notes.absolute(), "odt")).read("content.xml").decode()
    page.get_by_role("link", name="Record your decisions").click()
    page.get_by_label("What you will change").fill("- [ ] Name the boat.")
    press(page, "Save my decisions")
    assert Path("Tides/_reviews/_full/beta/round-01/_decisions.md").read_text() == "- [ ] Name the boat."

    page.get_by_label("A revised manuscript").set_input_files(upload("Tides v2.docx", manuscript(1, 5, 3)))
    press(page, "Use this version")
    expect(page.locator("#rounds")).to_contain_text("The text has changed since round 1")
    assert marker(2) in load("Tides/Tides.earlier-1.docx").text
    assert_accessible(page)
    with page.expect_response(lambda response: "/keep" in response.url):
        page.get_by_label("What you will change").fill("zzNever saved")
    press(page, "Start round 2")
    press(page, "Yes")
    expect(page.get_by_label("The letter")).to_contain_text("Since round 1, chapter 2 changed. Gone:")
    page.locator("header").get_by_role("link", name="Round 1").click()
    assert_accessible(page)
    page.get_by_role("link", name="The novel").click()
    expect(page.locator("#decisions")).to_contain_text("Name the boat.")
    expect(page.get_by_label("You typed this earlier")).to_have_value("zzNever saved")
    assert_accessible(page)
    press(page, "Only check for facts that disagree")
    expect(page.locator("#continuity")).to_contain_text("None was found")
    assert_accessible(page)


def open_as_a_novel(page, desk, name):
    page.goto(desk.address)
    page.locator("select[name=draft]").select_option(name)
    page.locator("[name=job][value=novel]").check()
    press(page, "Start")


def test_a_novel_that_is_picked_is_read_where_it_lies(open_desk, server, page, command):
    write("book/_personas/bea.md", "---\nname: Bea\ntype: target\n---\nShe reads.")
    Path("book/Tides.docx").write_bytes(manuscript(1, 2, 3))
    Path("book/Other.docx").write_bytes(word(para("Nothing here is about the sea at all.")))
    desk = open_desk(*server.flags)
    open_as_a_novel(page, desk, "book/Tides.docx")
    press(page, "Start round 1")
    press(page, "Yes")
    expect(page.get_by_label("The letter")).to_be_visible()
    Path("book/Tides.docx").write_bytes(manuscript(1, 3))
    open_as_a_novel(page, desk, "book/Tides.docx")
    press(page, "Start round 2")
    press(page, "Yes")
    expect(page.get_by_label("The letter")).to_contain_text("you cut what was chapter 2")
    open_as_a_novel(page, desk, "book/Other.docx")
    expect(page.get_by_role("alert")).to_contain_text("shares no sentence")
    assert "shares no sentence" in command("beta", "book/Other.docx", "--new-round", "--yes", *server.flags).err
    Path("book/Other.docx").unlink()
    Path("book/Tides.docx").rename("book/Tides v1.docx")
    page.goto(f"{desk.to('/novel')}&story=book")
    expect(page.locator("#chapters li")).to_have_count(2)
    Path("book/Tides v2.docx").write_bytes(manuscript(1, 4))
    assert "whether these are chapters" in command("beta", "book", "--new-round", "--yes", *server.flags).err


@pytest.mark.parametrize("name", ["Chapters.docx", "Tides.edited.docx"])
def test_a_dropped_novel_is_a_piece_whatever_its_name(open_desk, page, name):
    desk = open_desk()
    page.goto(desk.address)
    page.get_by_label("Drop a file here").set_input_files(upload(name, manuscript(1, 2)))
    page.locator("[name=job][value=novel]").check()
    press(page, "Start")
    expect(page.locator("#chapters li")).to_have_count(2)
    page.goto(desk.address)
    expect(page.locator("#pieces li")).to_have_count(1)


@pytest.mark.parametrize("link", ["ch-2.md", "_Index.md"])
def test_a_novel_that_links_outside_the_folder_is_not_opened(open_desk, page, tmp_path, link):
    write("book/ch-1.md", paragraph(1))
    write(tmp_path / "private.md", "zzprivate words.")
    Path("book", link).symlink_to(tmp_path / "private.md")
    desk = open_desk()
    for name in ("book", "..", "/"):
        assert page.request.get(f"{desk.to('/novel')}&story={name}").status == 404


def test_titles_are_compared_and_never_taken_for_files(open_desk, server, draft, page):
    page.goto(open_desk().address)
    page.get_by_role("link", name="Compare").click()
    page.get_by_label("Version A").fill("draft.md")
    page.get_by_label("Version B").fill(HOSTILE)
    assert_accessible(page)
    press(page, "Compare")
    expect(page.locator(".findings")).to_contain_text(HOSTILE)
    assert not any(marker(1) in call.text for call in server.calls)
    assert_accessible(page)


def lost_at_two(call):
    return {"trouble": "lost", "got": "Which boat?", "needle": -2, "quit": True} if call.passage == 2 else None


def test_pieces_have_a_history_a_next_step_versions_and_names(open_desk, server, page):
    desk = open_desk()
    page.goto(desk.address)
    page.get_by_label("Drop a file here").set_input_files(upload("weak.md", draft_of(3).encode()))
    server.script = lost_at_two
    press(page, "Start")
    page.get_by_text("Read again after revising").click()
    assert_accessible(page)
    press(page, "Read again")
    expect(page.get_by_role("alert")).to_contain_text("drop the new version here")
    assert_accessible(page)
    server.script = lambda call: None
    page.goto(desk.address)
    page.get_by_label("Or paste the text").fill(f"The Better Piece\n\n{paragraph(7)}\n\n{paragraph(8)}")
    press(page, "Start")
    expect(page.locator("h1")).to_have_text("The Better Piece")

    page.goto(desk.address)
    first = page.locator("#pieces li").first
    expect(first).to_contain_text("left at passage 2")
    expect(first.get_by_role("button")).to_have_text("Get suggestions")
    assert_accessible(page)
    first.get_by_role("link", name="weak.md").click()
    page.get_by_label("Drop a file here").set_input_files(upload("weak.md", draft_of(4).encode()))
    press(page, "Add this version")
    press(page, "Have it read again")
    expect(page.locator("article")).to_contain_text(marker(4))
    page.get_by_role("link", name="this piece’s history").click()
    expect(page.locator("#history li")).to_have_count(2)
    page.get_by_text("Rename or remove it").click()
    assert_accessible(page)
    page.get_by_label("Its name on the desk").fill(HOSTILE)
    press(page, "Rename")
    expect(page.locator("h1")).to_have_text(HOSTILE)
    page.get_by_text("Rename or remove it").click()
    page.get_by_role("link", name="Remove it from the desk").click()
    assert_accessible(page)
    press(page, "Remove it")
    expect(page.locator("#pieces li")).to_have_count(1)
    assert Path("weak.md").read_text() == draft_of(3)


def test_a_friend_is_invited_and_their_reply_dropped_in(open_desk, server, draft, page, tab):
    draft.write_text(draft_of(3))
    begin(page, open_desk(), "read")
    page.get_by_text("Have friends read it").click()
    tab.goto(downloaded(page, page.get_by_text("this invitation")).absolute().resolve().as_uri())
    tab.get_by_label("Your name").fill("Ana")
    tab.get_by_role("button", name="Begin").click()
    assert_accessible(tab)
    tab.get_by_role("button", name="Losing me").dblclick()
    expect(tab.locator("#position")).to_have_text("Passage 2 of 3")
    tab.get_by_role("button", name="I would stop here").click()
    tab.get_by_role("button", name="Finish").click()
    page.get_by_label("Or what they sent").fill(tab.get_by_label("Your reply").input_value())
    press(page, "Add it")
    expect(page.locator("#people")).to_contain_text("Ana")


def test_the_interview(open_desk, server, draft, page):
    begin(page, open_desk(), "read")
    page.get_by_role("link", name="this piece’s history").click()
    press(page, "Be interviewed about it")
    server.script = lambda call: {"concrete": True} if call.wants("concrete") else Raw(content="No.")
    page.get_by_label("Your answer").fill("In 1931 my aunt Marta swam home from the ferry, in her boots.")
    press(page, "Send")
    press(page, "That is enough")
    assert "aunt Marta" in downloaded(page, page.get_by_text("Download the draft")).read_text()
    assert_accessible(page)


def test_notes_are_signed_and_a_simulated_reader_stays_marked(open_desk, server, page, office):
    Path("a.docx").write_bytes(word("".join(para(paragraph(n)) for n in (1, 2, 3))))
    server.script = lost_at_two
    begin(page, open_desk(), "read", "a.docx")
    page.get_by_role("link", name="Pick notes to sign and send").click()
    page.get_by_role("checkbox", name="Lost").check()
    page.get_by_role("textbox", name="Your note").fill("Name the boat here.")
    page.get_by_label("Your own note 1", exact=True).fill("A fine name.")
    page.get_by_label("note 1 is about").fill(marker(3))
    page.get_by_label("Your name").fill("Rosa Lima")
    page.get_by_label("Add the readers’ own words").check()
    assert_accessible(page)
    commented = downloaded(page, page.get_by_text("Download as Word comments"))
    comments = ZipFile(commented).read("word/comments.xml").decode()
    assert re.findall('w:author="(.*?)"', comments) == ["Rosa Lima"] * 2
    assert comments.count("Which boat?") == comments.count("A simulated reader (") > 0
    assert "Name the boat here." in ZipFile(office(commented.absolute(), "odt")).read("content.xml").decode()
    letter = load(downloaded(page, page.get_by_text("Download as a letter"))).text
    assert every(words in letter for words in ("Name the boat here.", "A fine name.", "Rosa Lima", "simulated"))
    Path("a.docx").write_bytes(word(para("All new.")))
    page.get_by_role("link", name="Back to the findings").click()
    expect(page.locator(".tools")).to_contain_text("plain copy")
    assert "plain copy" in downloaded(page, page.get_by_text("the findings as Word comments")).name


def test_criteria_and_a_section(open_desk, server, draft, page):
    draft.write_text(proposal(each=3))
    server.script = reviewers
    page.goto(open_desk().address)
    page.get_by_label("Or take one from the folder").select_option("draft.md")
    page.get_by_text("Read it against criteria").click()
    page.get_by_label("The criteria or the guide").set_input_files(upload("call.md", CALL.encode()))
    page.get_by_label("Only this section").fill("Methods")
    press(page, "Start")
    expect(page.locator("#criteria")).to_contain_text("Not in this section")
    assert_accessible(page)


def test_a_closed_book_is_shut_on_the_server_until_its_question_is_answered(open_desk, server, draft, page):
    def is_shut():
        notes = page.request.get(page.url.replace("?", "/notes?"))
        return not (notes.ok or "A boat called" in page.content() or "zzbullet" in page.content())

    draft.write_text(source(2))
    server.script = coach
    page.goto(open_desk().address)
    page.get_by_label("Or take one from the folder").select_option("draft.md")
    page.locator("[name=job][value=study]").check()
    page.get_by_label("Closed book").check()
    press(page, "Start")
    assert is_shut()
    press(page, "Go with this plan")
    page.get_by_label("Your answer").fill("the tide")
    press(page, "Send")
    expect(page.get_by_label("Your answer")).to_have_value("the tide")
    press(page, "Hint")
    expect(page.locator("#now")).to_contain_text("Hint: look in Ward 1")
    assert is_shut()
    assert_accessible(page)
    page.get_by_label("Your answer").fill(ANSWER)
    press(page, "Send")
    expect(page.locator(".source")).to_contain_text(marker(1))
    expect(page.locator(".source")).not_to_contain_text(marker(2))
    page.get_by_label("Or ask about the source").fill("wards")
    press(page, "Ask")
    expect(page.locator("#now")).to_contain_text("zzpoint")
    assert_accessible(page)
    press(page, "Next")
    assert is_shut()
    press(page, "Sum up")
    press(page, "Back to the questions")
    expect(page.locator("#now")).to_contain_text("Why why_not?")
    page.get_by_role("navigation").get_by_text("Review").click()
    assert_accessible(page)


def test_a_deck_is_made_and_anki_takes_it_twice_without_duplicates(open_desk, server, draft, page, tmp_path):
    collection = pytest.importorskip("anki.collection")
    draft.write_text(source(2))
    server.script = coach
    begin(page, open_desk(), "deck")
    deck = downloaded(page, page.get_by_text("cards for Anki"))
    assert_accessible(page)
    anki = collection.Collection(str(tmp_path / "user.anki2"))
    for _ in range(2):
        anki.import_anki_package(collection.ImportAnkiPackageRequest(package_path=str(deck)))
    answers = [anki.get_card(card).answer() for card in anki.find_cards("")]
    anki.close()
    assert ["zzmodel" in answer for answer in answers] == [True] * 4


def test_a_damaged_audience_is_one_message(open_desk, server, draft, page):
    write(".readthrough/audience.json", "{")
    page.goto(open_desk().address)
    expect(page.get_by_role("alert")).to_contain_text("audience.json")
    press(page, "Set those readers aside")
    page.get_by_label("Or take one from the folder").select_option("draft.md")
    press(page, "Start")
    expect(page.locator("article")).to_contain_text(marker(6))


def test_after_a_failure_a_run_goes_on_with_another_model(open_desk, command, server, draft, page):
    server.script = lambda call: Raw(401, {"error": "no"}) if call.passage == 2 else None
    command("read", draft, "--model", "broken", "--base-url", f"{server.address}/v1")
    server.script = lambda call: None
    page.goto(open_desk().address)
    page.get_by_role("link", name="Go on").click()
    press(page, "Go on with fake")
    expect(page.locator("header")).to_contain_text("broken and then fake")
    page.get_by_role("link", name="Model", exact=True).click()
    assert_accessible(page)


def test_what_was_asked_is_on_the_saved_page(read, command, server):
    result = read()
    server.script = lambda call: {"answer": "At zzthe tide."}
    command("ask", "all", "Where?")
    assert "At zzthe tide." in Path(result["page"]).read_text()
