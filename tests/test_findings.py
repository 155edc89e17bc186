"""Readers' questions, findings and the letter, through the command."""

import random
import re
from pathlib import Path

import docx
import pytest
from playwright.sync_api import expect

from readthrough import parse
from readthrough.text.alignment import align

from .checks import every
from .drafts import draft_of, marker, paragraph
from .server import Raw

PROMISE = {"words": "Where is the wall?", "sentence": 2, "promised": True}
QUIET = {"needle": 0, "raised": None}
LOST = {"trouble": "lost", "needle": -1, "sentence": 2, "got": "What boat is this?"}
GONE = {"needle": -2, "quit": True, "trouble": "bored", "got": "Enough of it."}


def scripted(notes, **seats):
    """`notes` is by a passage, or by a reader and a passage. Each other keyword is a field that picks a seat."""

    def script(call):
        if call.passage:
            return QUIET | notes.get((call.reader, call.passage), notes.get(call.passage, {}))
        answer = next((answer for field, answer in seats.items() if call.wants(field)), None)
        return answer(call) if callable(answer) else answer

    return script


def kinds(result):
    return [(one["kind"], [voice["name"] for voice in one["who"]], one["major"]) for one in result["findings"]]


def test_findings_are_located_counted_and_ranked_by_cost(read, command, server, draft):
    doubt = {"trouble": "doubted", "needle": 1}
    server.script = scripted({1: {"needle": 2}, ("Lena", 2): doubt, 3: LOST, ("Sam", 5): GONE})
    result = read()
    assert kinds(result) == [
        ("bored", ["Sam"], True),
        ("lost", ["Lena", "Sam"], True),
        ("doubted", ["Lena"], False),
        ("landed", ["Lena", "Sam"], False),
    ]
    text = command("text", draft, "--json").json["text"]
    places = [place for one in result["findings"] for place in one["places"]]
    assert every(text[place["start"] : place["end"]] == place["text"] for place in places)
    assert places[1]["origin"]["line"] == 7
    assert len({one["id"] for one in result["findings"]}) == 4
    assert result["summary"].index("This is where Sam left.") < result["summary"].index("Lena and Sam got lost at")


def test_a_model_may_join_notes_but_cannot_lose_one_or_add_a_reader(read, server):
    notes = {1: {"needle": 2}, ("Lena", 2): LOST, ("Sam", 4): LOST, ("Sam", 6): {"trouble": "doubted"}}
    groups = [{"notes": [1, 3, 4, 4, 99, 0], "about": "The “golden barn”."}, {"notes": [3], "about": "Again."}]
    server.script = scripted(notes, together={"together": groups})
    result = read()
    assert kinds(result) == [
        ("lost", ["Lena", "Sam"], True),
        ("doubted", ["Sam"], False),
        ("landed", ["Lena", "Sam"], False),
    ]
    assert result["findings"][0]["about"] == "The golden barn."
    assert [place["passage"] for place in result["findings"][0]["places"]] == [2, 4]


def test_a_promise_is_carried_to_the_end_and_only_a_reader_makes_it_a_let_down(read, server, draft):
    draft.write_text(draft_of(12))
    wondering = {n: {"raised": {"words": f"Why ward {n}?", "sentence": 1, "promised": False}} for n in range(2, 11)}
    notes = wondering | {
        1: {"raised": PROMISE},
        11: {"answered": [{"question": 10, "sentence": 2}], "dropped": [9, 77]},
    }

    def closing(call):
        minded = [{"question": number, "words": "No wall ever came."} for number in (1, 10)]
        return {"let_downs": minded if call.reader == "Lena" else []}

    server.script = scripted(notes, let_downs=closing)
    result = read()
    last = next(call for call in server.calls if call.passage == 12)
    assert re.findall(r"^Q(\d+)", last.text, re.MULTILINE) == ["1", "7", "8"]
    fates = [question["fate"] for question in result["readers"][0]["questions"]]
    assert fates == ["open", *["forgotten"] * 5, "open", "open", "dropped", "answered"]
    assert kinds(result) == [("let_down", ["Lena"], False)]
    assert "No wall ever came." in result["summary"]


def test_a_term_that_is_explained_late_has_both_places(read, server):
    server.script = scripted({2: LOST | {"raised": PROMISE}, 5: {"answered": [{"question": 1, "sentence": 2}]}})
    (finding,) = read()["findings"]
    assert marker(2) in finding["places"][0]["text"]
    assert marker(5) in finding["places"][1]["text"]


def test_when_everyone_has_left_one_goes_on_as_a_favour(read, server):
    server.script = scripted({("Sam", 2): GONE, ("Lena", 3): GONE, 4: GONE | {"needle": 0, "trouble": "none"}, 6: LOST})
    result = read()
    lena, sam = result["readers"]
    assert lena["status"] == "quit"
    assert [note["passage"] for note in lena["notes"]] == [1, 2, 3]
    assert [note["passage"] for note in lena["went_on"]] == [4, 5, 6]
    assert every(note["after_leaving"] and not note["quit"] for note in lena["went_on"])
    assert sam["went_on"] == []
    letter = result["summary"]
    assert letter.startswith("Lena left at passage 3 of 6. Sam left at passage 2 of 6.")
    assert (
        letter.index("This is where Lena left")
        < letter.index("read after leaving")
        < letter.index("What boat is this?")
    )
    assert every("What boat" not in call.text for call in server.asked("phrases"))


def test_a_reviewer_finishes_and_says_where_they_would_have_stopped(read, server):
    server.script = scripted({("Sam", 2): GONE, ("Sam", 5): GONE})
    result = read("--context", "review")
    sam = result["readers"][1]
    assert sam["status"] == "finished"
    assert [note["passage"] for note in sam["notes"] if note["would_stop"]] == [2]
    assert kinds(result) == [("bored", ["Sam"], True), ("bored", ["Sam"], False)]
    assert "This is where Sam would have stopped." in result["summary"]


def far(first, second, notes=()):
    return {
        "kind": "contradiction",
        "first_sentence": first,
        "second_sentence": second,
        "notes": notes,
        "about": "Odd.",
    }


def test_a_check_needs_two_places_and_is_nobodys_experience(read, server):
    server.script = scripted({}, far_apart={"far_apart": [far(19, 3), far(3, 19), far(4, 4), far(5, 500)]})
    result = read()
    assert kinds(result) == [("contradiction", [], True)]
    assert [place["passage"] for place in result["findings"][0]["places"]] == [1, 5]
    assert "A check of the whole draft found that “A boat called" in result["summary"]


def test_a_check_confirms_what_a_reader_met(read, server):
    server.script = scripted({("Sam", 5): {"trouble": "doubted"}}, far_apart={"far_apart": [far(3, 19, [1])]})
    assert kinds(read()) == [("doubted", ["Sam"], True)]


def test_a_check_does_not_swallow_another_trouble_in_the_same_note(read, server):
    server.script = scripted({("Sam", 5): LOST | {"sentence": 4}}, far_apart={"far_apart": [far(3, 19, [1])]})
    assert kinds(read()) == [("doubted", ["Sam"], True), ("lost", ["Sam"], False)]


BOAT = f"“A boat called {marker(3)}”"


@pytest.mark.parametrize(
    ("words", "passes"),
    [
        (f"Lena and Sam both tripped on {BOAT}.", True),
        (f"Lena and Sam tripped on {BOAT}, and on both names.", True),
        (f"Lena and Sam tripped on {BOAT}, waiting for what you should have done.", True),
        (f"Everyone tripped on {BOAT}.", False),
        (f"Lena and Sam tripped on {BOAT}; all three were at sea.", False),
        (f"Both readers, Lena and Sam, tripped on {BOAT}.", False),
        (f"Lena, Sam and Noor tripped on {BOAT}.", False),
        (f"Lena tripped on {BOAT}.", False),
        (f"Lena and Sam tripped on {BOAT} and “the golden barn”.", False),
        (f"Lena and Sam tripped on “A boat called {marker(5)}”.", False),
        (f"Lena and Sam tripped on {BOAT}. You should cut it.", False),
    ],
)
def test_code_checks_a_models_wording_and_words_what_fails_or_is_missing(read, server, words, passes):
    parts = [{"finding": 1, "words": words}, {"finding": 9, "words": "Sam tripped on a thing that was never found."}]
    notes = {("Lena", 3): LOST, ("Sam", 3): LOST, ("Sam", 5): LOST, ("Noor", 5): LOST}
    server.script = scripted(notes, parts={"parts": parts})
    letter = read("--readers", 3)["summary"]
    assert (words in letter) == passes
    assert ("- Lena and Sam got lost at" in letter) != passes
    assert "Sam and Noor got lost at" in letter
    assert "never found" not in letter


def test_a_letter_whose_seat_fails_is_a_list(command, server, draft):
    server.script = scripted({3: LOST}, parts=Raw(content="nonsense"))
    assert "\n- Lena and Sam got lost at" in command("read", draft, *server.flags).out


@pytest.mark.parametrize(("troubles", "all_fit"), [(18, True), (30, False)])
def test_a_letter_cuts_major_findings_short_before_it_leaves_any_out(read, server, draft, troubles, all_fit):
    draft.write_text(draft_of(troubles))
    server.script = scripted(
        dict.fromkeys(range(1, troubles + 1), LOST | {"got": "Which of the boats is this one? " * 6})
    )
    result = read()
    assert len(result["summary"].split()) <= 500
    told = result["summary"].count("got lost at")
    assert (told == troubles) == all_fit
    assert (f"has {troubles - told} more troubles" in result["summary"]) != all_fit
    assert Path(result["report"]).read_text().count("### Lost (major)") == troubles


def test_what_landed_is_told_though_the_skimmer_declines_and_the_skeptic_leaves(read, server):
    server.script = scripted({("Sam", 4): GONE}, would_open={"would_open": False})
    result = read()
    assert result["problem"] is None
    assert "A skimmer would not open it" in result["summary"]
    assert "had stayed with Lena" in result["summary"]


@pytest.mark.parametrize("nothing", ["k", "x" * 25])
def test_a_note_that_says_nothing_is_asked_again(read, server, nothing):
    server.script = lambda call: {"got": nothing} if call.passage == 2 and "refused" not in call.text else None
    assert read()["readers"][0]["notes"][1]["got"] == "Some got words."


def test_word_comments_are_the_findings_and_do_not_come_back_as_a_friends(read, command, server):
    server.script = scripted({3: LOST}, far_apart={"far_apart": [far(3, 19)]})
    read("--export", "notes.docx")
    said = [(comment.author, comment.text.split("\n")[0]) for comment in docx.Document("notes.docx").comments]
    assert ("Sam", "Lost. What boat is this?") in said
    assert said.count(("Readthrough", "Contradiction, found by a check of the whole draft. Odd.")) == 2
    assert not any(text.startswith("Steady") for _, text in said)
    assert "no comments" in command("read", "--comments", "notes.docx").err


def test_on_the_page_a_finding_links_to_its_place_and_a_question_is_drawn(read, server, tab):
    notes = {1: {"raised": PROMISE}, 4: {"answered": [{"question": 1, "sentence": 2}]}, 6: LOST}
    server.script = scripted(notes)
    tab.goto(Path(read()["page"]).as_uri())
    expect(tab.locator(".thread").first).to_contain_text("Raised at passage 1; answered at passage 4.")
    expect(tab.locator(".thread").first.locator(".waiting")).to_have_count(2)
    tab.locator(".letter").get_by_label("Go to this place").click()
    expect(tab.locator("article .found")).to_contain_text(marker(6))
    expect(tab.locator("article .found")).to_be_in_viewport()


def test_again_says_what_is_gone_still_there_and_new(read, command, server, draft, tab):
    server.script = scripted({("Sam", 1): LOST, 3: LOST, 5: LOST})
    first = read()
    ids = {one["places"][0]["passage"]: one["id"] for one in first["findings"]}
    draft.write_text(draft_of(6).replace(f"{paragraph(3)}\n\n", "").replace(marker(5), f"the old {marker(5)}"))
    server.script = scripted({4: LOST, 5: {"trouble": "doubted"}})
    result = command("again", "--fresh", "--json").json
    revision = result["revision"]
    assert [one["id"] for one in revision["gone"]] == [ids[3], ids[1]]
    assert revision["by_chance"] == [ids[1]]
    assert revision["still"] == [ids[5]]
    assert revision["new"] == [result["findings"][1]["id"]]
    assert re.search(rf"Gone: [^.]*{marker(3)}.*\n\nStill there: .*{marker(5)}.*\n\nNew: The doubt", result["summary"])
    tab.goto(Path(result["page"]).as_uri())
    expect(tab.locator("#changes del")).to_contain_text(marker(3))
    expect(tab.locator("#changes ins")).to_contain_text("the old")
    tab.get_by_role("link", name="the reading before").click()
    assert tab.url == Path(first["page"]).as_uri()


@pytest.mark.parametrize("instead", [GONE, Raw(content="nonsense")])
def test_a_trouble_is_not_gone_because_its_reader_did_not_reach_it(read, command, server, draft, instead):
    server.script = scripted({("Sam", 5): LOST})
    read()
    draft.write_text(draft_of(6).replace(marker(2), "Ada"))
    server.script = lambda call: instead if (call.reader, call.passage) == ("Sam", 3) else None
    result = command("again", "--json").json
    assert result["revision"]["gone"] == []
    assert "Not put to the test this time: The confusion at" in result["summary"]


def test_a_check_that_fails_is_not_good_news(read, command, server, draft):
    server.script = scripted({}, far_apart={"far_apart": [far(3, 19)]})
    read()
    draft.write_text(draft_of(6).replace(marker(2), "Ada"))
    server.script = scripted({}, far_apart=Raw(content="nonsense"))
    result = command("again", "--json").json
    assert result["revision"]["gone"] == []
    assert "The check for contradictions and repetitions failed" in result["summary"]


def test_a_trouble_that_has_moved_is_still_there(read, command, server, draft):
    server.script = scripted({2: LOST})
    (finding,) = read()["findings"]
    draft.write_text(draft_of(6).replace(f"{paragraph(2)}\n\n", "") + f"\n{paragraph(2)}\n")
    server.script = scripted({6: LOST})
    revision = command("again", "--json").json["revision"]
    assert revision["still"] == [finding["id"]]
    assert revision["gone"] == revision["new"] == []


def test_a_quit_is_told_where_it_was_and_once(read, server):
    notes = {("Lena", 2): LOST, ("Sam", 5): GONE | {"trouble": "lost", "sentence": 4}}
    server.script = scripted(
        notes, together={"together": [{"notes": [1, 2], "about": "A boat."}], "far_apart": [far(3, 19, [2])]}
    )
    letter = read()["summary"]
    assert "Sam left over this, at passage 5." in letter
    assert "This is where" not in letter


def test_two_chinese_characters_are_a_note(read, server):
    server.script = scripted({2: {"got": "不懂"}})
    assert read()["readers"][0]["notes"][1]["got"] == "不懂"


def test_again_after_a_skim_does_not_take_a_reading_from_elsewhere(read, command, server, tmp_path, monkeypatch):
    read()
    (tmp_path / "other").mkdir()
    monkeypatch.chdir(tmp_path / "other")
    Path("draft.md").write_text(draft_of(3))
    read("--quick", source="draft.md")
    server.calls.clear()
    assert command("again").code == 2
    assert server.calls == []


@pytest.mark.parametrize("seed", range(4))
def test_a_cut_paragraph_is_a_cut_and_changes_nothing_else(seed):
    chance = random.Random(seed)

    def sentence():
        return " ".join(marker(chance.randrange(600)) for _ in range(chance.randint(6, 22))).capitalize() + "."

    paragraphs = [" ".join(sentence() for _ in range(chance.randint(1, 7))) for _ in range(25)]
    old = parse("\n\n".join(paragraphs), "en")
    for cut in paragraphs:
        new = parse("\n\n".join(other for other in paragraphs if other != cut), "en")
        gone = old.span(old.text.index(cut), old.text.index(cut) + len(cut))
        pairs = align(old, new)
        assert [pair.old for pair in pairs if pair.changed] == [p.number for p in old.passages if p.overlaps(gone)]
        for pair in pairs:
            if pair.old and pair.new:
                kept = {unit.text for unit in old.units(old.passages[pair.old - 1])}
                assert any(unit.text in kept for unit in new.units(new.passages[pair.new - 1]))
