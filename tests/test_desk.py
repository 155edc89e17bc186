"""The desk, through the real command and a real browser."""

import http.client
import re
import signal
import threading
from pathlib import Path
from urllib.parse import urljoin

import httpx2
from playwright.sync_api import expect

from readthrough import load

from .desk import HOSTILE, assert_accessible, begin, downloaded, press
from .drafts import draft_of, marker, paragraph
from .files import para, word
from .scripts import ANSWER, EASIER, FIRST, SECOND, SUMMARY, TEXT, able, coach, scripted, source
from .server import Raw
from .stories import make_story
from .test_chatgpt import Account
from .test_choosing import stored_anywhere


def hold_at(passage):
    released = threading.Event()

    def script(call):
        if call.passage == passage:
            released.wait(60)
        return {"got": f"Note {call.passage} {HOSTILE}"} if call.passage else None

    return script, released


def test_pasted_text_is_priced_read_asked_about_and_read_again(open_desk, server, page):
    server.script, released = hold_at(3)
    desk = open_desk("--model", "openai:gpt-4o", "--base-url", f"{server.address}/v1")
    page.goto(desk.address)
    page.get_by_label("Or paste the text").fill(draft_of(4))
    page.get_by_label("Who is it for?").fill("zzharbour pilots")
    press(page, "Start")
    expect(page.locator("main")).to_contain_text(re.compile(r"Estimated cost: [\d,]+ tokens, about \$"))
    assert server.calls == []
    press(page, "Yes")
    expect(page.locator(".arriving")).to_contain_text(f"Note 2 {HOSTILE}")
    assert "zzharbour" in server.calls[0].text + server.calls[1].text
    released.set()

    server.script = lambda call: {"answer": f"At the tide. {HOSTILE}"} if call.wants("answer") else None
    page.get_by_label("Your question").fill("Where did I lose you?")
    press(page, "Ask")
    press(page, "Yes")
    expect(page.locator("#ask")).to_contain_text(f"At the tide. {HOSTILE}")
    assert load(downloaded(page, page.get_by_text("the findings as Word comments"))).words > 300

    (saved,) = Path().glob("pasted-*.md")
    assert saved.read_text() == draft_of(4)
    saved.write_text(draft_of(4).replace(paragraph(2), "The ferry sank in 1931, and my aunt swam home."))
    page.get_by_text("Read again after revising").click()
    press(page, "Read again")
    press(page, "Yes")
    expect(page.get_by_role("link", name="the reading before")).to_be_visible()
    expect(page.locator("article")).to_contain_text("my aunt swam home")
    page.goto(desk.address)
    page.locator("#pieces a").first.click()
    expect(page.locator("#history a")).to_have_count(2)


def test_saying_no_to_the_cost_sends_nothing_and_keeps_what_was_typed(open_desk, server, page):
    desk = open_desk("--model", "openai:gpt-4o", "--base-url", f"{server.address}/v1")
    page.goto(desk.address)
    page.get_by_label("Or paste the text").fill(draft_of(3))
    press(page, "Start")
    press(page, "No")
    expect(page.get_by_role("alert")).to_have_text("Nothing was sent.")
    page.goto(desk.address)
    expect(page.get_by_label("Or paste the text")).to_have_value(draft_of(3))
    assert server.calls == []


def test_a_dropped_file_never_takes_the_place_of_another(open_desk, page):
    Path("mine.docx").write_bytes(mine := word(para("Another text.")))
    page.goto(open_desk().address)
    dropped = page.evaluate_handle(
        """bytes => {
            const given = new DataTransfer();
            given.items.add(new File([new Uint8Array(bytes)], "mine.docx"));
            return given;
        }""",
        list(word("".join(para(paragraph(n)) for n in range(3)))),
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    press(page, "Start")
    expect(page.locator("article")).to_contain_text(marker(2))
    assert Path("mine.docx").read_bytes() == mine
    assert Path("mine-2.docx").exists()


def test_a_killed_desk_loses_neither_answers_nor_typing(open_desk, server, draft, page):
    server.script, released = hold_at(4)
    desk = open_desk()
    begin(page, desk, "read")
    expect(page.locator(".arriving").get_by_text("Note 3")).to_have_count(2)
    page.goto(desk.address)
    with page.expect_response(desk.to("/keep")):
        page.get_by_label("Or paste the text").fill("Half a thought")
    desk.close(signal.SIGKILL)
    released.set()
    server.calls.clear()

    page.goto(open_desk().address)
    expect(page.get_by_label("Or paste the text")).to_have_value("Half a thought")
    page.get_by_role("link", name="Go on").click()
    press(page, "Go on")
    expect(page.locator("article")).to_contain_text("Note 6")
    assert sorted(call.passage for call in server.asked("needle")) == [4, 4, 5, 5, 6, 6]


def test_a_second_click_starts_nothing_and_work_can_be_stopped(open_desk, server, draft, page):
    server.script, released = hold_at(2)
    desk = open_desk()
    places = {page.request.post(desk.to("/start"), form={"draft": "draft.md", "job": "read"}).url for _ in range(2)}
    (place,) = places
    page.goto(place)
    expect(page.locator(".arriving").get_by_text("Note 1")).to_have_count(2)
    press(page, "Stop")
    released.set()
    expect(page.get_by_role("alert")).to_have_text("Stopped, as you asked.")
    assert max(call.passage for call in server.asked("needle")) <= 2
    page.get_by_text("Go to the run").click()
    press(page, "Go on")
    expect(page.locator("article")).to_contain_text("Note 6")
    assert len(server.asked("needle")) == 12


def test_typing_outlasts_another_tab_and_work_that_ends(open_desk, server, draft, page):
    server.script, released = hold_at(2)
    desk = open_desk()
    tabs = [page.context.new_page() for _ in range(2)]
    for tab in tabs:
        tab.goto(desk.address)
    begin(page, desk, "read")
    for tab, label, words in zip(tabs, ("Or paste the text", "Who"), ("Half a thought", "Ana"), strict=True):
        with tab.expect_response(desk.to("/keep")):
            tab.get_by_label(label).fill(words)
    released.set()
    expect(page.locator("article")).to_contain_text("Note 6")
    page.goto(desk.address)
    expect(page.get_by_label("Or paste the text")).to_have_value("Half a thought")
    expect(page.get_by_label("Who")).to_have_value("Ana")
    desk.close()
    page.get_by_label("Who").fill("Ana and Bo")
    expect(page.get_by_role("alert")).to_contain_text("not being kept")


def test_a_file_keeps_its_name_and_an_address_is_not_taken_for_a_text(open_desk, server):
    desk = open_desk()
    names = ["कहानी.md", f"{'The long night of the harbour, ' * 3}chapter 12.md"]
    with httpx2.Client(trust_env=False) as client:
        for name in names:
            client.post(desk.to("/start"), data={"job": "study"}, files={"file": (name, draft_of(2).encode())})
        refused = client.post(desk.to("/start"), data={"job": "read", "text": f"{server.address}/essay"})
    assert refused.status_code == 400
    assert "does not fetch" in refused.text
    assert sorted(path.name for path in Path().glob("*.md")) == sorted(names)


def test_a_fault_is_named_and_the_run_goes_on(open_desk, server, draft, page):
    server.script = lambda call: Raw(401, {"error": "no"}) if call.passage == 2 else None
    begin(page, open_desk(), "read")
    expect(page.get_by_role("alert")).to_contain_text("did not accept the key")
    server.script = lambda call: None
    page.get_by_text("Go to the run").click()
    press(page, "Go on")
    expect(page.locator("article")).to_contain_text(marker(6))


def test_moves_are_accepted_or_rejected_then_downloaded_saved_and_undone(open_desk, server, draft, page):
    draft.write_bytes(TEXT.encode("cp1252"))
    server.script = scripted(EASIER)
    begin(page, open_desk(), "edit")
    page.get_by_role("group", name="Suggestion 1").get_by_label("Reject").check()
    with page.expect_response(re.compile("/keep")):
        page.get_by_role("group", name="Suggestion 2").get_by_label("Accept").check()
    page.reload()
    wanted = TEXT.replace(SECOND, EASIER[2]).encode("cp1252")
    assert downloaded(page, page.get_by_text("Download a copy with them")).read_bytes() == wanted
    page.get_by_role("group", name="Suggestion 2").get_by_label("Accept").press("Enter")
    assert_accessible(page)
    assert draft.read_bytes() == TEXT.encode("cp1252")
    press(page, "Save the accepted ones")
    assert draft.read_bytes() == wanted
    assert downloaded(page, page.get_by_role("link", name="Download it")).read_bytes() == wanted
    draft.write_bytes(wanted + b"More.")
    press(page, "Undo")
    expect(page.get_by_label("Verdict")).to_contain_text("That version is now draft.earlier-1.md")
    assert draft.read_bytes() == TEXT.encode("cp1252")
    assert Path("draft.earlier-1.md").read_bytes() == wanted + b"More."

    page.get_by_role("group", name="Suggestion 1").get_by_label("Accept").check()
    press(page, "Save the accepted ones")
    assert draft.read_bytes() == wanted.replace(FIRST.encode("cp1252"), EASIER[1].encode("cp1252"))
    press(page, "Undo")
    assert draft.read_bytes() == TEXT.encode("cp1252")
    expect(page.get_by_label("Verdict")).to_contain_text("Nothing has been changed.")
    for choice in page.get_by_label("Reject").all():
        choice.check()
    press(page, "Save the accepted ones")
    expect(page.get_by_label("Verdict")).to_contain_text("2 declined. Nothing has been changed.")


def test_a_move_that_drifts_cannot_be_accepted_and_a_changed_file_is_not_written(open_desk, server, draft, page):
    draft.write_text(TEXT)
    server.script = scripted(EASIER, lambda pair, call: "decided" in pair and "claim")
    begin(page, open_desk(), "edit")
    page.get_by_label("Accept").check()
    draft.write_text(later := TEXT.replace(FIRST, f"{FIRST} More."))
    choosing = page.locator("#moves-form").get_attribute("action")
    press(page, "Save the accepted ones")
    expect(page.get_by_role("alert")).to_contain_text("changed")
    assert draft.read_bytes() == later.encode()
    copy = page.request.post(urljoin(page.url, choosing), form={"do": "download", "move-1": "accept"})
    assert copy.status == 400
    press(page, "Go back")
    expect(page.get_by_label("Verdict")).to_contain_text("has changed since this edit began")
    server.script = scripted({3: EASIER[2]})
    press(page, "Edit the text as it is now")
    expect(page.locator("article")).to_contain_text("More.")


def test_study_in_two_panes_and_review(open_desk, server, draft, page):
    draft.write_text(source(12))
    server.script = coach
    begin(page, open_desk(), "study")
    page.get_by_label("Change the plan").fill("9")
    press(page, "Change it")
    press(page, "Go with this plan")
    page.get_by_label("Your answer").fill(ANSWER)
    server.script = lambda call: {"verdict": "splendid"}
    press(page, "Send")
    expect(page.locator("#now")).to_contain_text("no usable answer")
    server.script = coach
    press(page, "Send")
    expect(page.locator("#now")).to_contain_text("That is partly right.")
    expect(page.locator(".coach")).to_contain_text(ANSWER)
    passage = page.locator(".source .passage", has_text=marker(9))
    page.locator(".source").evaluate("pane => pane.scrollTop = 0")
    expect(passage).not_to_be_in_viewport()
    page.get_by_role("link", name="Reread this").click()
    expect(passage).to_be_in_viewport()
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport()
    press(page, "Sum up")
    expect(page.locator(".source .passage")).to_have_count(0)
    page.get_by_label("Your answer").fill(SUMMARY)
    press(page, "Send")
    expect(page.locator(".coach")).to_contain_text("zzthesis")
    assert ANSWER.split()[-1] in downloaded(page, page.get_by_text("Download the notes")).read_text()

    page.get_by_role("navigation").get_by_text("Review").click()
    press(page, "Review them early")
    page.get_by_label("Your answer").fill(ANSWER)
    press(page, "Send")
    page.get_by_role("link", name="Reread this").click()
    expect(passage).to_be_in_viewport()


def test_rounds_can_be_browsed_and_their_readers_asked(open_desk, command, server, page):
    make_story()
    server.script = lambda call: {"overall": f"Slow. {HOSTILE}", "answer": "The rope."}
    for flags in ((), ("--new-round",)):
        assert command("beta", "book", "--yes", *flags, *server.flags).code == 0
    page.goto(open_desk().address)
    page.locator("#pieces a").first.click()
    page.get_by_role("link", name="Round 1’s reactions").click()
    expect(page.locator("main")).to_contain_text(f"Slow. {HOSTILE}")
    page.get_by_role("link", name="Round 2").click()
    page.get_by_role("link", name="attention by chapter").click()
    page.get_by_label("Your question").fill("What stayed?")
    press(page, "Ask")
    expect(page.locator("#ask").get_by_text("The rope.")).to_have_count(3)


def use_model(page, label):
    page.get_by_role("link", name="Model", exact=True).click()
    page.get_by_role("radio", name=label).check()
    press(page, "Use it")
    expect(page.get_by_label("Model")).to_contain_text(label)


def test_a_key_is_typed_on_the_desk_and_stays_off_its_pages(open_desk, internet, draft, page, with_keyring):
    internet.script = able
    desk = open_desk("--yes")
    page.goto(desk.address)
    expect(page.get_by_label("Model")).to_contain_text("stays on this machine")
    page.get_by_text("Choose another").click()
    page.get_by_label("Another provider’s").check()
    page.get_by_label("The provider").select_option("openrouter")
    page.get_by_label("The model’s name").fill("openai/gpt-4o")
    page.get_by_label("Your key").fill("zzsecret")
    press(page, "Use it")
    expect(page.get_by_label("Model")).to_contain_text("It is fit to read")
    expect(page.get_by_label("Model")).to_contain_text("To openrouter.ai")
    internet.script = lambda call: Raw(400, {"error": {"message": "zzsecret is wrong"}})
    begin(page, desk, "read")
    expect(page.get_by_role("alert")).to_contain_text("is wrong")
    assert "zzsecret" not in page.content()
    assert "zzsecret" in str(internet.calls[-1].headers)
    assert not stored_anywhere("zzsecret")


def test_chatgpt_is_signed_in_to_from_the_desk(open_desk, internet, page, with_keyring):
    account = Account(internet)
    page.goto(open_desk("--yes").to("/model"))
    page.get_by_label("Your ChatGPT").check()
    press(page, "Use it")
    account.approve(page.get_by_role("link", name="Continue with ChatGPT").get_attribute("href"))
    expect(page.get_by_label("Model")).to_contain_text("openai-chatgpt:gpt-6.1-sol")


def test_ones_own_server_can_be_left_and_chosen_again(open_desk, server, page):
    server.script = able
    page.goto(open_desk().address)
    use_model(page, "The built-in one")
    use_model(page, "fake")
    assert len(server.calls) == 7


def test_the_desk_opens_on_a_model_that_has_lost_its_key(open_desk, page, monkeypatch):
    monkeypatch.setenv("READTHROUGH_MODEL", "anthropic:claude-sonnet-5-5")
    page.goto(open_desk("--yes").address)
    expect(page.get_by_role("alert")).to_contain_text("needs a key")
    use_model(page, "The built-in one")


def test_only_its_own_pages_are_answered(open_desk, server, draft):
    desk = open_desk()
    start = {"draft": "draft.md", "job": "read"}
    assert desk.parts.hostname == "127.0.0.1"
    for address, headers in (
        (desk.to("/start").partition("?")[0], {}),
        (desk.to("/start") + "é", {}),
        (desk.to("/start"), {"Host": f"elsewhere.test:{desk.parts.port}"}),
        (desk.to("/start"), {"Origin": "http://127.0.0.1:1"}),
        (desk.to("/start"), {"Origin": "null"}),
    ):
        assert httpx2.post(address, data=start, headers=headers, trust_env=False).status_code == 403
    assert server.calls == []
    policy = httpx2.get(desk.address, trust_env=False).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy

    for header, status in ((("Content-Length", 200_000_000), 413), (("Transfer-Encoding", "chunked"), 411)):
        connection = http.client.HTTPConnection(desk.parts.netloc)
        connection.putrequest("POST", f"/start?{desk.parts.query}")
        connection.putheader(*header)
        connection.endheaders()
        assert connection.getresponse().status == status
        connection.close()


def test_nothing_outside_the_folder_is_served_or_written(open_desk, command, server, tmp_path):
    outside = tmp_path / "private.md"
    outside.write_text(draft_of(3, "zzprivate"))
    run = command("read", outside, *server.flags, "--json").json["run"]
    Path("link.md").symlink_to(outside)
    server.calls.clear()
    desk = open_desk()
    with httpx2.Client(trust_env=False, follow_redirects=True) as client:
        assert not re.search(r"zzprivate|link\.md", client.get(desk.address).text)
        assert client.get(desk.to(f"/runs/{run}")).status_code == 404
        for name in ("link.md", "../private.md", str(outside), f"{server.address}/a.md", "a\0.md"):
            assert client.post(desk.to("/start"), data={"draft": name, "job": "read"}).status_code == 404
        assert server.calls == []
        refused = client.post(desk.to("/start"), data={"job": "read"}, files={"file": ("a.docx", b"PK\3\4 torn")})
        assert refused.status_code == 400
        assert "damaged" in refused.text
        client.post(desk.to("/start"), data={"job": "read"}, files={"file": ("../private.md", b"Other words here.")})
    assert sorted(path.name for path in Path().glob("[!.]*")) == ["link.md", "private.md"]
    assert "zzprivate" in outside.read_text()
