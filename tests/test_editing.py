"""`edit`, its gate, and `meaning`."""

import errno
import os
import re
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from readthrough import load, parse
from readthrough.editing.regions import regions

from .checks import every
from .drafts import paragraph
from .files import para, word
from .scripts import EASIER, FIRST, SECOND, TEXT, scripted
from .server import Raw, Server
from .terminal import Session


@pytest.fixture
def edit(command, server, draft):
    draft.write_bytes(TEXT.encode("cp1252"))
    return lambda *flags, source=draft: command("edit", source, "--band", "0-20", *server.flags, "--json", *flags)


def outcomes(result):
    return [move["outcome"] for move in result.json["moves"]]


def test_proposing_changes_nothing_and_applying_takes_those_moves(edit, server, draft, command):
    server.script = scripted(EASIER)
    draft.chmod(0o640)
    proposed = edit()
    assert proposed.code == 0
    assert proposed.json["verdict"] == "proposed"
    assert draft.read_bytes() == TEXT.encode("cp1252")
    assert "[-made a decision-]{+decided+}" in command("resume").out
    applied = edit("--apply")
    assert applied.code == 0
    assert outcomes(applied) == ["clean", "clean"]
    assert len(server.asked("levers")) == 1
    assert draft.read_bytes() == TEXT.replace(FIRST, EASIER[1]).replace(SECOND, EASIER[2]).encode("cp1252")
    assert "human read" in applied.json["caveats"][-1]
    assert draft.stat().st_mode & 0o777 == 0o640
    assert command("edit", draft, "--undo").code == 0
    assert draft.read_bytes() == TEXT.encode("cp1252")
    assert command("edit", draft, "--undo").code == 2


def test_judges_are_blind_separate_and_see_the_whole_edit_too(edit, server):
    server.script = scripted(EASIER)
    edit("--apply", "--for", "shop stewards")
    judged = server.asked("changes")
    assert len(judged) == 6
    assert not any(word in call.text for call in judged for word in ("stewards", "Fine.", "abstraction", "original"))


def test_no_edit_is_a_verdict(edit, server):
    server.script = scripted({})
    result = edit("--apply", "--fragment")
    assert result.code == 0
    assert result.json["verdict"] == "no edit"
    assert result.json["unassessed"] == ["structure", "glossing"]
    assert [pull["lever"] for pull in result.json["levers"]] == ["abstraction"]
    assert result.json["left"][0]["text"] == "It is plain enough."


def test_one_bad_move_does_not_sink_the_good_and_is_tried_twice_more(edit, server, draft):
    tries = iter(["The board sold the depot.", "The board burnt the depot."])
    bad = EASIER | {1: "The board kept the depot."}
    server.script = scripted(
        bad, lambda pair, _: "claim" if re.search("kept|sold|burnt", pair) else None, lambda _: next(tries)
    )
    result = edit("--apply")
    assert result.code == 4
    assert outcomes(result) == ["drift", "clean"]
    assert result.json["moves"][0]["attempts"] == 3
    retries = [call for call in server.calls if "What failed" in call.text]
    assert len(retries) == 2
    assert every("It differs." in call.text for call in retries)
    assert draft.read_bytes() == TEXT.replace(SECOND, EASIER[2]).encode("cp1252")


def test_an_alarm_or_added_text_goes_to_the_author(edit, server, draft, command):
    moves = {1: f"{FIRST} A depot is where the vans are kept.", 3: "We left. The latency was high."}
    server.script = scripted(moves, lambda pair, _: "unsure" if "We left. " in pair else None)
    listed = edit("--apply", "--yes")
    assert listed.code == 4
    assert outcomes(listed) == ["escalate"] * 2
    assert draft.read_bytes() == TEXT.encode("cp1252")
    assert "adds text" in edit("--apply", "--review").json["prompt"]["text"]
    assert command("resume", "--say", "perhaps").code == 2
    assert "(cause: because is gone)" in command("resume", "--say", "yes").out
    assert outcomes(command("resume", "--say", "no", "--json")) == ["approved", "declined"]
    assert "vans are kept" in load(draft).text


def test_two_clean_moves_can_be_unclean_together(edit, server, draft):
    server.script = scripted(EASIER, lambda pair, _: "claim" if "decided" in pair and "protested" in pair else None)
    assert outcomes(edit("--apply")) == ["escalate"] * 2
    assert draft.read_bytes() == TEXT.encode("cp1252")


def test_code_drops_what_may_not_be_done(edit, server):
    server.script = scripted(
        {1: "The board closed 14 depots.", 3: "We left because it was slow.", 4: "See it.", 9: "Nothing."}
    )
    left = " ".join(aside["text"] for aside in edit("--keep", "latency").json["left"])
    assert every(reason in left for reason in ("brings in 14", "own term, latency", "a link", "no sentence"))


def test_dumbing_down_and_inflating_block(edit, server, command, draft):
    server.script = scripted({1: EASIER[1], 2: SECOND.replace("protest", "remonstrance")}, dumbed=[1])
    assert outcomes(edit("--apply")) == ["blocked", "blocked"]
    server.script = scripted({2: "The men had been told nothing. They met. They stood at the gate."})
    floored = command("edit", draft, "--apply", "--for", "the board", *server.flags, "--json")
    assert "below the floor of 12" in str(floored.json["moves"])


def test_the_band_and_terms_can_be_saved_for_a_folder(command, server, draft):
    server.script = scripted({})
    command("edit", draft, "--for", "8-year-olds", "--keep", "tide, ward", "--save", *server.flags)
    result = command("edit", draft, "--lang", "pt", *server.flags, "--json").json
    assert result["band"]["floor"] == 2
    assert result["band"]["ceiling"] == 5
    assert result["keep"] == ["tide", "ward"]


def test_a_file_that_changed_meanwhile_is_not_written(edit, server, draft):
    script = scripted(EASIER)
    server.script = lambda call: (draft.write_text("Mine."), script(call))[1]
    result = edit("--apply")
    assert result.code == 1
    assert "has changed since" in result.err
    assert draft.read_text() == "Mine."


def test_undo_keeps_what_was_typed_since(edit, server, draft, command):
    server.script = scripted(EASIER)
    edit("--apply")
    draft.write_text("Later work.")
    command("edit", draft, "--undo")
    assert draft.read_bytes() == TEXT.encode("cp1252")
    assert Path("draft.earlier-1.md").read_text() == "Later work."


def test_word_gets_tracked_changes_and_other_formats_a_copy(edit, server):
    server.script = scripted(EASIER)
    Path("a.docx").write_bytes(word(para(f"{FIRST} {SECOND}")))
    Path("b.html").write_text(f"<p>{FIRST} {SECOND}")
    assert [Path(edit("--apply", source=name).json["written"]).name for name in ("a.docx", "b.html")] == [
        "a.docx",
        "b.edited.md",
    ]
    assert load("a.docx").text == load("b.edited.md").text == " ".join(EASIER.values())


def test_the_users_screen_and_linter(edit, server):
    server.script = scripted(EASIER)
    grep = (
        f"\"{sys.executable}\" -c \"import sys; sys.exit('found' if b'%s' in open(sys.argv[1], 'rb').read() else 0)\""
    )
    stopped = edit("--screen", grep % "depot")
    assert stopped.code == 1
    assert server.calls == []
    assert "It said: found" in stopped.err
    assert edit("--apply", "--screen", grep % "secret", "--lint", grep % "decided").json["lint"] == {
        "passed": False,
        "output": "found",
    }


def test_the_page(edit, server, tab):
    server.script = scripted({1: "The board <i>decided</i> to close the depot."})
    tab.goto(Path(edit().json["page"]).as_uri())
    expect(tab.locator("#move-1 ins")).to_have_text("<i>decided</i>")
    expect(tab.locator("#move-1 del")).to_have_text("made a decision")


@pytest.fixture
def meaning(command, server):
    Path("a.txt").write_text(FIRST)
    Path("b.txt").write_text(EASIER[1])
    return lambda *flags, files=("a.txt", "b.txt"): command("meaning", *files, *server.flags, "--json", *flags)


@pytest.mark.parametrize(
    ("kinds", "verdict"),
    [
        ((None,) * 3, "clean"),
        (("claim",) * 3, "drift"),
        ((None, "claim", "claim"), "escalate"),
        ((None, None, "unsure"), "escalate"),
    ],
)
def test_how_the_votes_add_up(meaning, server, kinds, verdict):
    server.script = scripted({}, lambda _, call: kinds[int(call.body["model"])])
    result = meaning("--judge", "0", "--judge", "1", "--judge", "2")
    assert result.json["verdict"] == verdict
    assert result.code == (0 if verdict == "clean" else 4)


@pytest.mark.parametrize(
    "answer",
    [
        {"changes": []},
        {"changes": [{"change": 1, "kind": "claim", "quote": "pigs fly", "why": "x"}]},
        Raw(content="no"),
    ],
)
def test_a_skipped_change_or_an_invented_quote_is_unusable(meaning, server, answer):
    server.script = lambda call: answer
    result = meaning()
    assert result.json["verdict"] == "escalate"
    assert result.code == 4
    assert "pigs fly" not in result.out


def test_the_judges_cannot_tell_which_came_first(meaning, server):
    server.script = scripted({})
    meaning()
    meaning(files=("b.txt", "a.txt"))
    assert len({call.text for call in server.calls}) == 1


def test_without_a_model(meaning, server):
    assert meaning("--no-model").json["changes"][0]["after"] == "decided"
    assert server.calls == []
    assert meaning(files=("a.txt", "a.txt")).code == 0


def test_a_relay_editor_with_judges_elsewhere(command, play, draft):
    draft.write_text(f"{FIRST} {SECOND}")
    with Server() as judges:
        judges.script = scripted({})
        move = {
            "first": 1,
            "last": 1,
            "replacement": EASIER[1],
            "lever": "abstraction",
            "adds_text": False,
            "predicted": "clean",
        }
        move |= dict.fromkeys(("floor_check", "ceiling_check", "gain"), "Fine.")
        flags = ("--model", "relay", "--judge", "fake", "--base-url", f"{judges.address}/v1", "--band", "0-20")
        done = play(command("edit", draft, "--apply", *flags, "--json"), lambda *_: {"moves": [move]})
    assert outcomes(done) == ["clean"]
    assert len(judges.calls) == 4


SOME_SENTENCES = st.lists(st.sampled_from(["We left", "It rained", "and", "Boats sank", ".", ".", ",", "\n\n"]))


@given(SOME_SENTENCES, SOME_SENTENCES, SOME_SENTENCES, SOME_SENTENCES, SOME_SENTENCES)
def test_the_two_sides_of_a_changed_stretch_stand_for_each_other(before, was, between, now, after):
    old, new = (parse(" ".join(["Go", *before, *a, *between, *b, *after]), "en") for a, b in ((was, now), (now, was)))
    rebuilt = old.text
    for region in reversed(regions(old, new)):
        rebuilt = rebuilt[: region.old.start] + region.new.text + rebuilt[region.old.end :]
    assert "".join(rebuilt.split()) == "".join(new.text.split())


def test_judges_of_a_long_text_see_both_halves_of_a_split_sentence(command, server):
    around = "\n\n".join(paragraph(n) for n in range(12))
    for name, stop in (("a.md", ","), ("b.md", ".")):
        Path(name).write_text(f"{around}\n\nThe posts go deeper{stop} I recommend them.\n\n{around}")
    server.script = scripted({})
    assert command("meaning", "a.md", "b.md", *server.flags).code == 0
    assert every(len(re.findall(r"deeper. I recommend them.</[AB]>", call.text)) == 2 for call in server.calls)


def test_a_screen_sees_the_words_of_a_word_file(command, server):
    Path("secret.docx").write_bytes(word(para("The zzmerger is on Friday.")))
    screen = f"{sys.executable} -c \"import sys; sys.exit(b'zzmerger' in open(sys.argv[1], 'rb').read()[:30])\""
    assert command("edit", "secret.docx", "--screen", screen, *server.flags).code == 1
    assert server.calls == []


@pytest.mark.parametrize(
    ("name", "lock"),
    [("minutes.docx", "~$inutes.docx"), ("board report.docx", "~$ard report.docx"), ("a.docx", ".~lock.a.docx#")],
)
def test_a_file_that_a_word_processor_has_open_is_not_written(edit, server, command, name, lock):
    original = word(para(FIRST))
    Path(name).write_bytes(original)
    Path(lock).touch()
    server.script = scripted({1: EASIER[1]})
    result = edit("--apply", source=name).json
    assert Path(name).read_bytes() == original
    assert load(result["written"]).text == EASIER[1]
    assert "open in a word processor" in result["caveats"][-1]
    Path(lock).unlink()
    edit("--apply", source=name)
    Path(lock).touch()
    assert "Close it first" in command("edit", name, "--undo").err
    assert load(name).text == EASIER[1]


def test_at_a_terminal_it_waits_for_the_file_to_be_closed(server):
    Path("a.docx").write_bytes(word(para(FIRST)))
    Path("~$a.docx").touch()
    server.script = scripted({1: EASIER[1]})
    session = Session("edit", "a.docx", "--apply", "--band", "0-20", *server.flags)
    session.expect("Is it closed?")
    Path("~$a.docx").unlink()
    session.expect("[Y/n]", "y")
    assert session.finish("Page:") == 0
    assert load("a.docx").text == EASIER[1]


@pytest.mark.parametrize("literal", ["https://x.org/a_b", "ann@x.org", "#to-do", "$a + b$", "www.x.org", "[@rao2020]"])
def test_a_move_that_rewords_what_is_not_prose_is_dropped(edit, server, draft, literal):
    draft.write_text(f"We made use of {literal} for the plan.")
    server.script = scripted({1: "We used that for the plan."})
    assert "which is not prose" in edit("--lang", "en").json["left"][-1]["text"]


def test_a_save_waits_out_a_moment_of_denied_access(edit, server, draft, monkeypatch):
    """As on Windows, while another command has the file open."""
    replace = os.replace
    denied = set()

    def denied_at_first(source, target):
        if source not in denied:
            denied.add(source)
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", denied_at_first)
    server.script = scripted(EASIER)
    assert outcomes(edit("--apply")) == ["clean", "clean"]
    assert EASIER[1] in load(draft).text
    assert denied
