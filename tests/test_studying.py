"""The coach, and reviewing."""

import json
import re
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from readthrough import parse
from readthrough.studying.commands import reviewing
from readthrough.studying.manners import needs_no_thought, plainly
from readthrough.studying.results import Attempt, Grade
from readthrough.studying.reviewing import due_at
from readthrough.studying.sections import Source, sections_of

from .checks import every
from .drafts import marker, paragraph
from .scripts import ANSWER, INTAKE, SUMMARY, coach, source
from .terminal import Session


@pytest.fixture
def say(command, server, draft):
    """Say things in turn, and give what is then shown."""
    draft.write_text(source())
    server.script = coach

    def run(*words):
        for said in words:
            outcome = command("study", "--say", said, "--json")
        return outcome.json.get("prompt", {}).get("text", outcome.json) if outcome.out else outcome.err

    return run


@pytest.fixture
def begin(command, server, draft, say):
    return lambda *flags: command("study", draft, *server.flags, "--json", *(flags or INTAKE)).json["prompt"]["text"]


def test_a_whole_session(begin, say, server, command):
    assert "goal" in begin("--yes")
    assert "Choose one" in say("whatever")
    assert "The plan: 1, 2." in say("brief someone", "15 minutes", "1")
    assert "The plan: 3, 1+2." in say("add 3", "merge 1 2", "3 1")
    first = say("ok")
    assert first.startswith("Section 1 of 2: Ward 3")
    assert first.count("zzbullet") == 5
    assert "tide: the sea" in first
    graded = say(ANSWER)
    assert "“the tide sets” That is the link." in graded
    assert f"No boat. The source: “A boat called {marker(3)}" in graded
    assert "Reread: Ward 3, line 13." in graded
    assert "Question" not in graded
    assert "Great" not in graded
    assert "zzbullet" not in server.asked("verdict")[0].text
    assert "Why apply?" in say("got it")
    second = say("next")
    assert "Ward 1 + Ward 2" in second
    assert "tide: the sea" not in second
    assert "three sentences" in say("I’m done.")
    assert "source's wording" in say(f"{SUMMARY} The river keeps its own hours, and the town has learned.")
    assert not any("zzthesis" in outcome for outcome in (first, graded, command("study", "--progress", "--json").out))
    ended = say(SUMMARY)
    assert every(
        words in ended for words in ("zzthesis", f"It is left out. The source: “A boat called {marker(2)}", "discard")
    )
    notes = Path(say("Share it.")["report"]).read_text()
    assert r"\<b\>their" in notes
    assert "Share it." in notes
    assert len(server.asked("thesis")) == 1
    assert not Path(".readthrough").exists()


def test_the_learner_sets_the_pace(begin, say, server):
    begin()
    say("ok")
    assert "Question (put it simply)" in say(ANSWER, "let me try again")
    assert "What was right" in say("Next week the tide sets it again.")
    assert "put it simply (comprehension): 1 partial" in say("progress")
    assert [re.search(r"Why (.*)\?", say(words))[1] for words in ("more", "more", "more")] == [
        "why_not",
        "apply",
        "fails",
    ]
    assert "have run out" in say("more")
    assert "Why fails strictly?" in say("push me")


def test_thin_and_copied_answers_are_asked_again_without_a_grade(begin, say, server):
    begin()
    assert "too little to grade" in say("ok", "the tide")
    assert "apply it" in say(paragraph(1)[:140])
    assert server.asked("verdict") == []


def test_closed_book_asks_first(begin, say):
    begin(*INTAKE, "--closed-book")
    assert "zzbullet" not in say("ok")
    assert "zzbullet" in say(ANSWER)


def test_an_invented_quote_never_reaches_the_learner_and_the_session_goes_on(begin, say, server):
    begin()
    say("ok")
    server.script = lambda call: coach(call) | {"right": [{"quote": "the moon did it", "why": "Yes."}]}
    assert "grader failed" in say(ANSWER)
    server.script = coach
    assert "What was right" in say(ANSWER)
    assert "Why why_not?" in say("next")


def test_several_sources_end_with_where_they_agree(command, server, draft, say):
    Path("other.md").write_text(source(2, 7).replace("River Hours", "Sea Days"))
    command("study", draft, "other.md", *INTAKE, *server.flags)
    assert "where the sources agree" in say("1", "ok", "next", "next")
    assert "(River Hours, Ward" in say(ANSWER)


def test_a_long_source_is_mapped_in_pieces(begin, server, draft):
    draft.write_text(source(45))
    assert "45. Ward 45" in begin()
    assert 3 <= len(server.asked("sections")) <= 5


def test_without_headings_sections_are_about_2000_characters():
    sections = sections_of([Source("a", parse("\n\n".join(map(paragraph, range(20))), "en"))])
    assert every(1600 <= len(section.text) <= 2700 and section.text.endswith("forget.") for section in sections)


@pytest.mark.parametrize(
    "praise", ["Great answer!", "Perfect!", "Spot on!", "Yes, exactly!", "Absolutely!", "You've got it!"]
)
def test_empty_praise_is_taken_out(praise):
    assert plainly(f"{praise} It is a perfect circle. {praise}", []) == "It is a perfect circle."


@pytest.mark.parametrize(
    ("question", "refused"),
    [
        ("How many boats come in?", True),
        ("What comes in with the tide and goes out again?", True),
        ("Why would nobody write any of this down?", False),
        ("When would you trust such knowledge less than a table?", False),
    ],
)
def test_questions_that_need_no_thought(question, refused):
    assert needs_no_thought(question, paragraph(1)) == refused


def test_review_asks_what_is_due_and_exports_a_deck_without_duplicates(begin, say, command, server, monkeypatch):
    def guids():
        command("review", "--export", "deck.apkg")
        zipfile.ZipFile("deck.apkg").extract("collection.anki2")
        with sqlite3.connect("collection.anki2") as deck:
            return [guid for (guid,) in deck.execute("select guid from notes")]

    begin()
    say("ok", ANSWER, "next", ANSWER, "quit")
    first = guids()
    assert "Nothing is due" in command("review").out
    later = datetime.now(UTC) + timedelta(hours=1)
    monkeypatch.setattr(reviewing, "datetime", type("Later", (), {"now": staticmethod(lambda _: later)}))
    assert "1 of 2, from River Hours" in command("review").out
    for words in (ANSWER, "next", "next"):
        done = command("review", "--say", words, "--json")
    assert done.code == 0
    assert len(done.json["attempts"]) == 1
    assert len(set(first)) == 2
    assert guids() == first


def test_a_right_answer_is_due_later_than_a_wrong_one(begin, say, server):
    begin()
    say("ok")
    server.script = lambda call: coach(call) | {"verdict": "complete", "missing": []}
    assert "missing or wrong: nothing." in say(ANSWER)
    server.script = lambda call: coach(call) | {"verdict": "wrong", "right": []}
    assert "What was right: nothing." in say("next", ANSWER)
    wrong, right = reviewing.cards()
    assert wrong.question.type == "why_not"
    assert right.due - wrong.due > timedelta(days=1)


def test_at_a_terminal_killed_halfway_it_resumes_at_the_same_question(say, server, draft):
    session = Session("study", draft, *INTAKE, *server.flags)
    session.expect("Say ok", "ok")
    session.expect("Why simply?", "Because the tide sets\ntheir day.\n")
    session.expect("Reread", "next")
    session.expect("Why why_not?")
    session.kill()
    calls = len(server.calls)
    session = Session("study", "--resume")
    session.expect("Why why_not?", "quit")
    assert session.finish("All so far is kept") == 0
    assert len(server.calls) == calls
    assert "sets\ntheir day." in server.asked("verdict")[0].text


def test_no_save_leaves_nothing(say, server, draft, command, tmp_path):
    assert command("study", draft, "--no-save", "--say", "ok", *server.flags).code == 2
    session = Session("study", draft, "--no-save", *INTAKE, *server.flags)
    session.expect("Say ok", "quit")
    assert session.finish() == 0
    assert not any(b"River" in path.read_bytes() for path in tmp_path.rglob("*.json*"))
    assert json.loads(command("runs", "--json").out) == []


def test_on_the_built_in_mind_the_learners_own_verdict_sets_the_schedule(say, command, draft):
    command("study", draft, *INTAKE, "--json")
    heap = "water people tide boat sound bed river town hours awake nobody writes forget"
    shown = say("ok", heap)
    assert "Say right, partly or wrong" in shown
    assert "Found" not in shown
    say("next", heap, "partly", "next", heap, "right")
    assert "1 partial, 1 unjudged" in command("study", "--progress").out
    unjudged, partly, right = (card.due - datetime.now(UTC) for card in reviewing.cards())
    assert unjudged <= timedelta(0) < partly < timedelta(hours=1) < timedelta(days=1) < right
    assert "Gaps" not in say("wrap up", f"{heap} {heap[::-1]}")


@pytest.mark.parametrize("first", ["partial", "complete"])
def test_a_question_answered_in_part_keeps_coming_back_soon(begin, say, first):
    begin()
    say("ok", ANSWER)
    (card,) = reviewing.cards()
    attempts = []
    at = datetime(2026, 1, 1, tzinfo=UTC)
    for verdict in (first, *["partial"] * 12):
        attempts.append(Attempt(question=card.question, answer=ANSWER, grade=Grade(verdict=verdict), at=at))
        due = due_at(attempts, attempts[0].at)
        assert verdict == "complete" or due - at <= timedelta(days=1)
        at = due + timedelta(days=1)


def test_an_exported_card_is_older_than_any_edit_made_in_anki(begin, say, command):
    begin()
    say("ok", ANSWER)
    command("review", "--export", "deck.apkg")
    with closing(sqlite3.connect(zipfile.ZipFile("deck.apkg").extract("collection.anki2"))) as deck:
        ((changed,),) = deck.execute("select mod from notes")
    assert datetime.fromtimestamp(changed, UTC).year == 2023
