"""The check for facts that disagree, and the cast."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .checks import every
from .drafts import paragraph
from .jobs import ROUNDS
from .server import Raw
from .stories import SECRETS, make_story, write

EYES = {1: "Odalys had grey eyes.", 2: "Odalys lied that her eyes were red.", 4: "Odalys shut her brown eyes."}


def sentence_with(words, call):
    return int(re.search(rf"\[(\d+)\][^\[]*{words}", call.text.partition("<text>")[2])[1])


def checker(call):
    """Each mention of eyes is suspected against the first, and the second mind lets the lie off."""
    if call.wants("facts"):
        people = [{"name": name, "who": "A sailor.", "sentence": 1} for name in ("Odalys", "Brannock", "Invented")]
        fact = {"about": "Odalys", "kind": "looks", "says": "the colour of her eyes"}
        has_eyes = " eyes" in call.text.partition("<text>")[2]
        return {"facts": [fact | {"sentence": sentence_with("eyes", call)}] if has_eyes else [], "people": people}
    if call.wants("clashes"):
        return {"clashes": [{"first": 1, "second": later, "about": "Her eyes."} for later in (2, 3, 99)]}
    if call.wants("tried"):
        pairs = enumerate(call.text.split("The suspicion:")[1:], 1)
        verdicts = [(number, "explained" if "lied" in pair else "slip") for number, pair in pairs]
        return {"tried": [{"pair": n, "about": 'They were "violet" <i>once</i>.', "verdict": v} for n, v in verdicts]}
    return None


@pytest.fixture
def check(command, server):
    make_story(chapters=4)
    for number, said in EYES.items():
        write(f"book/Chapters/ch-{number}.md", f"They met Brannock. {said}\n\n{paragraph(number)}")
    server.script = checker
    return lambda *flags: command("beta", "book", "--continuity", "--json", *flags, *server.flags)


def test_a_slip_has_two_located_spans_and_what_is_explained_is_dropped(check, server, tab):
    result = check().json
    (slip,) = result["check"]["slips"]
    assert [(place["passage"], place["text"]) for place in slip["places"]] == [(1, EYES[1]), (4, EYES[4])]
    assert '"violet"' not in slip["about"]
    assert not any(call.reader for call in server.calls)
    assert not any(secret in call.text for call in server.calls for secret in SECRETS)
    assert not list(ROUNDS.glob("round-*"))
    tab.goto(Path(result["page"]).as_uri())
    expect(tab.get_by_text(EYES[4]).first).to_be_visible()
    expect(tab.get_by_text("<i>once</i>").first).to_be_visible()


@pytest.mark.parametrize(
    ("line", "is_gone"),
    [
        ("Dismiss {}: meant.", True),
        ("- dismiss `00000` and `{}`", True),
        ("{}: dismissed", True),
        ("Do not dismiss {}.", False),
        ("Dismiss 00000, but fix {}.", False),
        ("Dismiss 00000, {} needs mending.", False),
        ("Should I dismiss {}? Not sure.", False),
    ],
)
def test_a_dismissed_slip_stays_dismissed(check, command, server, line, is_gone):
    result = check().json
    Path(result["decisions"]).write_text(line.format(result["check"]["slips"][0]["id"]))
    write("book/Chapters/ch-3.md", "A new chapter, and a longer one than the last.")
    assert bool(check().json["check"]["slips"]) != is_gone
    assert bool(command("beta", "book", "--yes", "--json", *server.flags).json["check"]["slips"]) != is_gone


def test_a_check_that_failed_does_not_say_that_it_found_nothing(check, command, server):
    server.script = lambda call: Raw(content="No.") if call.wants("tried") else checker(call)
    result = command("beta", "book", "--yes", "--json", *server.flags).json
    assert "found none" not in result["summary"]
    assert "failed in chapters 2 and 4" in " ".join(result["caveats"])


def test_the_cast_has_only_names_from_the_book_and_whom_readers_lost(check, command, server):
    write("book/Chapters/ch-3.md", f"They waited for Brannoch.\n\n{paragraph(3)}")
    muddled = {"muddled": [{"name": "Brannock", "taken_for": "Odalys"}]}
    server.script = lambda call: muddled if call.reader == "Bo" and "Chapter 4 of" in call.text else checker(call)
    found = command("beta", "book", "--yes", "--json", *server.flags).json["check"]
    cast = {member["name"]: member for member in found["cast"]}
    assert sorted(cast) == ["Brannock", "Odalys"]
    assert [cast["Odalys"][end]["passage"] for end in ("first", "last")] == [1, 4]
    assert cast["Brannock"]["muddled"] == ["Bo mixed them up with Odalys in chapter 4."]
    (spelt,) = (slip for slip in found["slips"] if slip["id"] in found["spellings"])
    assert "Brannoch" in spelt["places"][1]["text"]


def test_every_brief_of_a_long_book_is_short_and_the_first_chapter_meets_the_last(command, server):
    def many_facts(call):
        if not call.wants("facts"):
            return None
        chapter = re.search(r"From chapter (\d+)", call.text)[1]
        fact = {"kind": "looks", "says": f"in part {chapter} " + "word " * 10, "sentence": 1}
        return {"facts": [fact | {"about": f"Person {number % 12}"} for number in range(60)]}

    make_story(chapters=60)
    server.script = many_facts
    assert command("beta", "book", "--continuity", *server.flags).code == 0
    assert every(len(call.text) < 30_000 for call in server.calls)
    assert any("in part 1 " in call.text and "in part 60 " in call.text for call in server.asked("clashes"))


def test_a_rough_model_says_that_it_cannot(check, command):
    assert "cannot check continuity" in command("beta", "book", "--continuity", "--model", "local").err
