"""Repeated reads, and choosing between versions."""

import re
from itertools import count
from pathlib import Path

from playwright.sync_api import expect

from .checks import every
from .drafts import draft_of, paragraph


def test_repeats_are_fresh_and_the_page_shows_their_spread(read, server, tab):
    sams = count()

    def script(call):
        if (call.reader, call.passage) == ("Sam", 3):
            take = next(sams)
            return {"needle": take - 2, "quit": take == 0, "got": f"Take {take}."}
        return None

    server.script = script
    reading = read("--repeat", 3)
    assert reading["still_reading"] == [6, 6, 6, 5, 5, 5]
    assert "5 of 6 reads finished" in reading["summary"]
    assert every(len(set(re.findall(r"Take \d", call.text))) <= 1 for call in server.calls)
    tab.goto(Path(reading["page"]).as_uri())
    expect(tab.locator("#still-reading .counts")).to_have_text("666555")
    expect(tab.get_by_label("over 3 reads, from -2 to +0")).to_have_count(1)


def test_again_calls_a_change_real_only_beyond_the_spread(read, command, server, draft):
    def needles(by_passage):
        turns = {passage: iter(values) for passage, values in by_passage.items()}
        server.script = lambda call: {"needle": next(turns[call.passage])} if call.passage in turns else None

    needles({3: [-1, 1], 4: [-1, -2]})
    read("--repeat", 2, "--readers", 1, "--parallel", 1)
    draft.write_text(draft_of(6).replace(paragraph(2), paragraph(2).replace("tide", "storm")))
    needles({3: [1, 1], 4: [1, 2]})
    shifts = command("again", "--json", "--parallel", 1).json["revision"]["shifts"]
    assert [(shift["new"]["passage"], shift["noise"]) for shift in shifts] == [(3, True), (4, False)]


def prefer(words):
    def script(call):
        shown = re.findall(r'<text number="\d">\n(.*?)\n</text>', call.text, re.DOTALL) or re.findall(
            r"^\d\. (.*)", call.text, re.MULTILINE
        )
        best = next(at for at, text in enumerate(shown, 1) if words in text)
        return {"version": best} | {f"share_{n}": 60 if n == best else 20 for n in range(1, 6)}

    return script


def test_titles_are_met_blind_in_both_orders(command, server):
    server.script = prefer("Burned")
    result = command("compare", "On Resilience", "I Burned 400 Loaves", "Bread", *server.flags, "--json").json
    assert result["winner"] == "B"
    assert [version["votes"] for version in result["versions"]] == [0, 2, 0]
    assert (
        sorted(call.text.index("Bread") < call.text.index("On Res") for call in server.calls)
        == [False] * 3 + [True] * 3
    )


def test_whole_drafts_and_the_saved_readers(command, server, draft, read):
    read("--for", "harbour pilots")
    Path("mine-final.md").write_text(draft_of(3, "The Wreck"))
    server.calls.clear()
    server.script = prefer("Wreck")
    shown = command("compare", draft, "mine-final.md", *server.flags).out
    assert "They would go on with B: 2 of 2 readers chose it in both orders." in shown
    assert every("harbour pilots" in call.text and "mine-final" not in call.text for call in server.calls)


def test_a_liking_for_first_place_is_too_close_to_call(command, server):
    server.script = lambda call: {"version": 1, "share_1": 70, "share_2": 30}
    result = command("compare", "One way", "Another way", *server.flags, "--json").json
    assert result["winner"] is None
    assert result["summary"] == "It is too close to call."


def test_what_cannot_be_compared(command, server):
    for versions in (["One"], list("abcdef"), ["Same", "Same"], ["missing.md", "Other"]):
        assert command("compare", *versions, *server.flags).code == 2
