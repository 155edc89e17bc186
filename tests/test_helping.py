"""A learner who is stuck, a grader that fails, a whole deck, and the learner's own language."""

import json
import re
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readthrough.minds.brief import Typed
from readthrough.storage import FORMAT
from readthrough.studying.commands import reviewing
from readthrough.studying.hearing import heard

from .checks import every
from .drafts import marker
from .scripts import ANSWER, INTAKE, SUMMARY, coach, source
from .server import Raw, Server

RIGHT = {"verdict": "complete", "missing": []}
WRONG = {"verdict": "wrong", "right": []}


def grading(verdict):
    return lambda call: coach(call) | (verdict if call.wants("verdict") else {})


@pytest.fixture
def say(command, server, draft):
    draft.write_text(source())
    server.script = coach

    def run(*words, job="study"):
        for said in words:
            outcome = command(job, "--say", said, "--json")
        return outcome.json.get("prompt", {}).get("text", outcome.json) if outcome.out else outcome.err

    return run


@pytest.fixture
def begin(command, server, draft, say):
    def run(*flags):
        command("study", draft, *INTAKE, *server.flags, *flags)
        return say("ok")

    return run


def test_a_question_is_answered_from_the_source_at_any_point(command, server, draft, say):
    command("study", draft, *INTAKE, *server.flags)
    for step in ("ok", "wrap up", SUMMARY, "Keep it."):
        shown = say("What is a ward?")
        assert re.search(r"zzpoint\n- “.*” \(Ward 1, line \d+\)\nNot from the source, so check it: zzoutside", shown)
        say(step)
    assert server.asked("verdict") == []


def test_a_point_that_rests_on_nothing_is_never_shown(begin, say, server):
    begin()
    server.script = lambda call: {"points": [{"says": "zzmade up", "sentences": [999]}]}
    assert "zzmade up" not in say("ask why is it so")
    server.script = lambda call: {"points": [], "outside": None}
    assert "The source does not say." in say("ask why is it so")


@pytest.mark.parametrize(("said", "asked"), [("answer", "verdict"), ("ask", "outside")])
def test_in_doubt_it_asks_which_was_meant(begin, say, server, said, asked):
    begin()
    assert "your answer, or a question" in say("Could it be that the tide sets their day?")
    say(said)
    assert server.calls[-1].wants(asked)
    assert "the tide sets their day?" in server.calls[-1].text


@given(st.text())
def test_anything_typed_is_heard_as_something(text):
    assert heard(Typed(text=text, format=FORMAT)).kind in ("answer", "question", "command", "doubt")


def test_hints_climb_and_one_that_gives_it_away_is_refused(begin, say, server):
    begin()
    assert "Hint: look in Ward 1" in say("I don't know")
    server.script = lambda call: {"idea": re.search("Not to be given away: (.*)", call.text)[1]}
    assert "could not answer" in say("hint")
    server.script = coach
    assert ["zzidea" in say("hint"), "zzparallel" in say("hint"), "no more hints" in say("hint")] == [True] * 3


def test_explain_teaches_and_asks_anew_and_show_gives_the_answer(begin, say, server):
    begin()
    explained = say("I don't understand this, can you explain?")
    assert every(words in explained for words in ("zzexplained", "Why anew?"))
    assert "A model answer: zzmodel" in say("show")
    say(ANSWER)
    assert "zzmodel" not in server.asked("verdict")[0].text
    assert len(reviewing.cards()) == 1


def test_an_answer_after_help_is_not_scheduled_as_known(begin, say, server):
    server.script = grading(RIGHT)
    begin()
    assert "You had help" in say("hint", ANSWER)
    assert "That is right.\n" in say("next", ANSWER)
    say("next", "show")
    shown, helped, known = (card.due - datetime.now(UTC) for card in reviewing.cards())
    assert shown <= timedelta(0) < helped < timedelta(hours=1) < timedelta(days=1) < known


def test_a_mistake_comes_back_in_a_new_form_and_is_named_at_the_end(begin, say, server, command):
    server.script = grading(WRONG)
    begin()
    say(ANSWER, "next", "next", "next")
    assert "you missed in Ward 1" in say("next")
    assert "No boat." in server.calls[-1].text
    assert "Still weak, and due again soon:\n- Ward 1: No boat." in say(ANSWER, "wrap up", SUMMARY)
    assert "Why anew?" in command("review", "--all").out


def test_summing_up_by_mistake_has_a_way_back(begin, say):
    begin()
    assert "say back" in say("wrap up")
    assert "Why simply?" in say("back")


@pytest.mark.parametrize("status", [400, 401])
def test_when_the_grader_fails_the_answer_is_kept_to_skip_retry_or_take_elsewhere(begin, say, server, command, status):
    begin()
    server.script = lambda call: Raw(status, {"error": "no"}) if call.wants("verdict") else coach(call)
    assert "which is kept" in say(ANSWER)
    assert "which is kept" in say("retry")
    assert "Why why_not?" in say("next")
    say(ANSWER)
    with Server() as other:
        other.script = coach
        flags = ("--model", "better", "--base-url", f"{other.address}/v1")
        assert "partly right" in command("study", "--say", "retry", *flags).out
    notebook = command("study", "--progress", "--json").json
    assert [(one["answer"], one["grade"]["verdict"]) for one in notebook["attempts"]] == [
        (ANSWER, "unjudged"),
        (ANSWER, "partial"),
    ]
    assert notebook["model"]["name"] == "fake and then better"


def test_two_sections_with_one_heading_have_their_own_notes(begin, say, draft, command):
    draft.write_text(source(2).replace("Ward 2", "Ward 1"))
    begin()
    say(f"{ANSWER} zzfirst", "next", "next", f"{ANSWER} zzsecond")
    command("study", "--notes", "notes.md")
    assert re.findall("## .*|zzfirst|zzsecond", Path("notes.md").read_text()) == [
        *("## Ward 1", "zzfirst", "## Ward 1 (2)", "zzsecond")
    ]


@pytest.mark.parametrize(
    ("said", "time"), [("90 minutes", "hour"), ("half an hour", "15min"), ("2 hours", "sittings"), ("3", "sittings")]
)
def test_a_length_of_time_and_a_plan_in_ordinary_words(command, server, draft, say, said, time):
    command("study", draft, "--goal", "decide", "--familiarity", "cold", *server.flags)
    assert "The plan: 1, 3." in say(said, "all", "Please drop section 2")
    assert command("study", "--progress", "--json").json["intake"]["time"] == time


def notes_in(deck):
    with closing(sqlite3.connect(zipfile.ZipFile(deck).extract("collection.anki2"))) as collection:
        return dict(collection.execute("select guid, flds from notes"))


def test_a_whole_deck_and_its_cards_keep_their_identities(command, server, draft, say):
    assert "holds 6 cards" in command("study", draft, "--deck", "all.apkg", *server.flags).out
    first = notes_in("all.apkg")
    assert every(re.search(r"zzmodel<br><br>“.*” \(Ward \d, line \d+\)", fields) for fields in first.values())
    draft.write_text(source(4))
    server.calls.clear()
    server.script = lambda call: json.loads(json.dumps(coach(call)).replace("Why", "How come"))
    command("study", draft, "--deck", "all.apkg", *server.flags)
    assert len(server.calls) == 1
    assert first.keys() < notes_in("all.apkg").keys()


def test_the_coach_speaks_the_learners_language(begin, say, server):
    phrases = {"verdict_partial": "Em parte.", "section": "Seção $number de $count: $title", "reread": "Releia."}
    given = {"phrases": [{"name": name, "phrase": phrase} for name, phrase in phrases.items()]}
    server.script = lambda call: given if call.wants("phrases") else coach(call)
    assert "Seção 1 de 3: Ward 1" in begin("--lang", "pt")
    graded = say(ANSWER)
    assert every(words in graded for words in ("Em parte.", "The source: “", "Reread: Ward 1"))
    assert every("ISO code: pt" in call.text for call in server.calls[1:])


def test_the_built_in_mind_finds_the_passage_and_says_that_this_is_all(command, draft, say):
    command("study", draft, *INTAKE)
    assert re.search(rf"only finds the passage:\n- “.*{marker(3)}", say("ok", f"What is {marker(3)}?"))
    assert "only finds the passage" in say("hint", "hint")


def test_words_typed_to_the_first_release_keep_their_meaning(begin, say, command):
    begin()
    say(ANSWER, "next", ANSWER)
    journal = next(Path("..").rglob("journal.jsonl"))
    entries = [json.loads(line) for line in journal.read_text().splitlines()]
    for entry in (entry for entry in entries if entry["from_user"]):
        del entry["answer"]["format"]
        entry["answer"]["text"] = entry["answer"]["text"].replace(ANSWER, "What if the tide sets it, and why?")
    journal.write_text("".join(f"{json.dumps(entry)}\n" for entry in entries))
    assert len(command("study", "--progress", "--json").json["attempts"]) == 2


@pytest.mark.parametrize("replies", [["it's my answer"], ["yes"], ["the first one", "answer"]])
def test_an_answer_in_doubt_outlasts_any_way_of_saying_so(begin, say, server, replies):
    begin()
    say("Could it be that the tide sets their day?", *replies)
    (graded,) = server.asked("verdict")
    assert "the tide sets their day?" in graded.text


def test_a_kept_answer_outlasts_a_question(begin, say, server):
    begin()
    server.script = lambda call: Raw(400, {"error": "no"}) if call.wants("verdict") else coach(call)
    say(f"{ANSWER} zzmine", "Is it the moon?", "ask")
    server.script = coach
    say("retry")
    assert "zzmine" in server.asked("verdict")[-1].text


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("Define the problem first, then interview five users.", "doubt"),
        ("Define ebb tide", "question"),
        ("Explain why the boats leave so early", "question"),
        ("I don't know the answer to this", "hint"),
        ("I really have no idea", "hint"),
        ("I'm not sure I understand", "explain"),
    ],
)
def test_ways_of_asking(text, taken):
    given = heard(Typed(text=text, format=FORMAT))
    assert (given.command or given.kind) == taken


def test_help_is_remembered_past_a_skip_and_past_summing_up(begin, say, server):
    server.script = grading(RIGHT)
    begin()
    say("hint", "next")
    assert len(reviewing.cards()) == 1
    assert "You had help" in say("wrap up", "ask why is it so", "back", ANSWER)


def test_a_closed_books_notes_have_no_summary_before_the_answer(begin, say, command):
    begin("--closed-book")
    command("study", "--notes", "before.md")
    say(ANSWER)
    command("study", "--notes", "after.md")
    assert ["## Ward 1" in Path(name).read_text() for name in ("before.md", "after.md")] == [False, True]
