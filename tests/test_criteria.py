"""A reading against what the piece will be judged by."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from readthrough import load

from .checks import every
from .drafts import marker
from .server import Raw
from .test_parts import proposal

CALL = """# Small grants

Apply by 1 March.

1. Need. Show that the town wants this.
2. Budget. Give costs, item by item.
3. Risk. Say what could go wrong.
4. Legacy. Say what outlasts the grant.
"""
NAMES = ["Need", "Budget", "Risk", "Legacy"]


def reviewers(call):
    if call.wants("criteria"):
        return {
            "criteria": [
                {"name": name, "sentences": [2 * n + 1, 2 * n + 2], "row": 0} for n, name in enumerate(NAMES, 1)
            ]
        }
    if call.wants("marked") and call.passage == 2:
        marks = [(1, 1, True), (2, 2, False), (9, 1, True), (3, 99, True)]
        return {"marked": [dict(zip(("criterion", "sentence", "convinced"), mark, strict=True)) for mark in marks]}
    if call.wants("judged"):
        said = ["found", "doubted", "never_found", "never_found"]
        words = 'It says "we are insured" somewhere.'
        return {"judged": [{"criterion": n, "judgement": one, "words": words} for n, one in enumerate(said, 1)]}
    if call.wants("checked"):
        standings = ["met", "met", "in_passing", "absent"]
        return {
            "checked": [
                {"criterion": n, "standing": one, "sentences": [] if one == "absent" else [n + 8], "about": "So it is."}
                for n, one in enumerate(standings, 1)
            ]
        }
    return None


@pytest.fixture
def call(server):
    server.script = reviewers
    Path("call.md").write_text(CALL)
    return "call.md"


def test_missed_is_told_from_not_there(read, server, draft, call):
    reading = read("--criteria", call)
    need, budget, risk, legacy = criteria = reading["criteria"]
    assert [one["outcome"] for one in criteria] == ["found", "doubted", "missed", "absent"]
    assert need["asks"] == "Need. Show that the town wants this."
    assert [one["name"] for one in need["found"]] == ["Lena", "Sam"]
    assert len(budget["doubted"]) == len(risk["never_found"]) == 2
    assert legacy["check"]["places"] == []
    text = load(draft).text
    places = [*need["found"][0]["places"], *risk["check"]["places"]]
    assert every(text[place["start"] : place["end"]] == place["text"] for place in places)
    assert '"we are insured"' not in need["found"][0]["words"]
    assert "Not there: Legacy. There, but missed: Risk." in reading["summary"]
    assert reading["context"] == "review"
    for file in ("page", "report"):
        assert "Against the criteria" in Path(reading[file]).read_text()


def test_readers_know_the_criteria_and_still_cannot_look_ahead(read, server, call):
    read("--criteria", call)
    for asked in server.asked("needle"):
        assert "Say what outlasts the grant" in asked.text
        assert "1 March" not in asked.text
        assert marker(asked.passage + 1) not in asked.text
    assert marker(1) not in server.asked("criteria")[0].text
    assert "Lena" not in server.asked("checked")[0].text


def test_nothing_is_called_absent_without_the_check(command, server, draft, call):
    server.script = lambda asked: Raw(400, {}) if asked.wants("checked") else reviewers(asked)
    outcome = command("read", draft, "--criteria", call, *server.flags)
    assert outcome.code == 1
    assert "Legacy: not found by the readers, and not checked." in outcome.out


def test_someone_who_left_is_not_said_to_have_missed_it(read, server, call):
    server.script = lambda asked: {"quit": True} if asked.reader == "Sam" and asked.passage == 1 else reviewers(asked)
    risk = read("--criteria", call, "--context", "link")["criteria"][2]
    assert [one["name"] for one in risk["never_found"]] == ["Lena"]


def test_a_marking_scheme_is_taken_a_row_at_a_time(read, server):
    Path("scheme.md").write_text("| What | Marks |\n| -- | -- |\n| A clear thesis | 5 |\n| Sources | 3 |\n")
    rows = [{"name": f"Row {row}", "sentences": [1], "row": row} for row in (2, 3)]
    checks = [{"criterion": n, "standing": "absent", "sentences": [], "about": "None."} for n in (1, 2)]
    server.script = lambda asked: {"criteria": rows} if asked.wants("criteria") else {"checked": checks}
    assert [one["asks"] for one in read("--criteria", "scheme.md")["criteria"]] == ["A clear thesis 5", "Sources 3"]


def test_again_keeps_the_criteria_and_word_has_them(command, read, server, draft, call):
    read("--criteria", call)
    draft.write_text(draft.read_text().replace(marker(6), "something else"))
    again = command("again", "--json", "--export", "notes.docx").json
    assert [one["outcome"] for one in again["criteria"]] == ["found", "doubted", "missed", "absent"]
    assert again["criteria"][0]["found"][0]["places"]
    assert len(server.asked("criteria")) == 1
    assert "Legacy: not there." in ZipFile("notes.docx").read("word/comments.xml").decode()


@pytest.mark.parametrize(
    ("flags", "said"), [(["--quick"], "timed read"), (["--model", "local"], "cannot read against criteria")]
)
def test_what_cannot_use_criteria_says_so(command, draft, call, flags, said):
    outcome = command("read", draft, "--criteria", call, *flags)
    assert outcome.code == 2
    assert said in outcome.err


def test_a_section_is_not_called_the_whole_text(command, server, draft):
    draft.write_text(proposal(each=3))
    Path("call.md").write_text(CALL)
    server.script = reviewers
    outcome = command("read", draft, "--section", "Methods", "--criteria", "call.md", *server.flags)
    assert "Not in this section: Legacy" in outcome.out
    assert "whole text" not in outcome.out


def test_again_does_not_report_on_criteria_that_have_changed(read, command, server):
    Path("call.md").write_text(CALL)
    server.script = reviewers
    read("--criteria", "call.md")
    Path("call.md").write_text(CALL.replace("Legacy", "Access"))
    assert "call.md has changed" in command("again").err
