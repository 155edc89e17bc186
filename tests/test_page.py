"""The page, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from .drafts import draft_of, paragraph

NASTY = "<script>alert(1)</script> <img src=x onerror=alert(2)> {{7*7}}"


def script(call):
    if (call.reader, call.passage) == ("Sam", 4):
        return {"needle": -2, "quit": True, "got": "Enough.", "sentence": 3}
    return {"phrases": ["keeps its own hours"], "opinions": [{"about": "the tide", "opinion": "Too wet."}]}


@pytest.fixture
def page(tab, read, server):
    server.script = script
    tab.goto(Path(read()["page"]).as_uri())
    return tab


def test_a_strip_jumps_to_the_passage_and_the_note_is_beside_its_sentence(page):
    page.get_by_label("Passage 4: done, and left").focus()
    page.keyboard.press("Enter")
    note = page.locator(".note", has_text="Enough.")
    expect(note).to_be_in_viewport()
    sentence = page.locator("#passage-4 .by-1").last.bounding_box()
    assert note.bounding_box()["x"] > sentence["x"] + sentence["width"]
    assert abs(note.bounding_box()["y"] - sentence["y"]) < 90
    expect(page.locator("#passage-4 .fold")).to_have_text("S Sam left here")


def test_filter_by_reader(page):
    page.get_by_label("Reader").select_option(label="Sam")
    expect(page.locator(".note:visible")).to_have_count(4)
    expect(page.locator("#attention .strip:visible")).to_have_count(1)


def test_lenses(page):
    def look(selector, style):
        return page.locator(f"article {selector}").first.evaluate(f"e => getComputedStyle(e).{style}")

    page.get_by_label("Skimmer’s view").check()
    assert look(".seen", "color") != look(".t:not(.seen)", "color")
    page.get_by_label("What stuck").check()
    assert look(".stuck", "fontWeight") == "600"
    page.get_by_label("Trust").check()
    assert look(".costly", "textDecorationLine") == "underline"
    expect(page.locator(".note:visible")).to_have_count(0)


def test_replay(page):
    page.get_by_role("button", name="Replay").click()
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#passage-2")).to_be_visible()
    expect(page.locator("#passage-5")).to_be_hidden()
    page.get_by_role("button", name="Show all").click()
    expect(page.locator("#passage-6")).to_be_visible()


def test_opinions_are_sealed_and_the_model_is_named(page):
    expect(page.get_by_text("Too wet.")).to_be_hidden()
    page.get_by_text("An opinion about the tide").click()
    expect(page.get_by_text("Too wet.")).to_be_visible()
    expect(page.locator("footer")).to_contain_text("simulated by fake")


def test_nothing_overflows_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_structural_problem_folds_the_notes_away(tab, read, server):
    server.script = lambda call: {"needle": -2, "quit": True}
    tab.goto(Path(read()["page"]).as_uri())
    expect(tab.locator(".note").first).to_be_hidden()
    tab.get_by_label("Passage 1: done, and left").first.click()
    expect(tab.locator(".note").first).to_be_visible()


def test_markup_stays_text(tab, read, server, draft):
    draft.write_text(
        f"---\ntitle: '{NASTY}'\n---\n{draft_of(2)}\n<script>alert(3)</script> <a href='javascript:alert(4)'>x</a>\n\n"
        f"```\n{NASTY}\n```\n\n| `{NASTY}` |\n| - |\n"
    )
    server.script = lambda call: {"got": NASTY, "why": NASTY, "writer": NASTY, "audience": NASTY}
    tab.goto(Path(read()["page"]).as_uri())
    expect(tab.locator("h1")).to_have_text(NASTY)
    expect(tab.locator(".got").first).to_have_text(NASTY)
    expect(tab.locator("article")).to_contain_text("<script>alert(3)</script>")
    assert tab.locator("script").count() == 1
    assert tab.locator("img, [href^=javascript]").count() == 0


def test_again_shows_both_strips_aligned(tab, read, command, server, draft):
    read()
    draft.write_text(draft_of(6).replace(paragraph(4), "Marta sank the launch on a bet. " * 12 + "\n\n" + paragraph(4)))
    server.script = lambda call: {"needle": -1} if call.passage == 2 else None
    tab.goto(Path(command("again", "--fresh", "--json").json["page"]).as_uri())
    before, now = (tab.locator(f".strip.{when}").first.locator(".cell") for when in ("before", "now"))
    expect(before.nth(3)).to_have_attribute("title", "Not in this version")
    expect(now.nth(1)).to_have_attribute("title", "Passage 2: drifting (the difference is noise)")
    expect(tab.locator(".passage.changed")).to_have_attribute("id", "passage-4")
