"""What people type at the command line."""

import json
import tempfile
from pathlib import Path

import pytest

from readthrough.runs.private import private_places

from .drafts import draft_of
from .stories import write


def test_a_folder_as_comments(command, draft, server):
    outcome = command("read", draft, "--comments", ".", *server.flags)
    assert outcome.code == 2
    assert "Cannot read ." in outcome.err


@pytest.mark.parametrize("has_readings", [False, True])
def test_a_draft_after_comments_is_not_swallowed(command, read, has_readings):
    if has_readings:
        read()
    write("ana.txt", "Too long.")
    write("other.md", draft_of(2))
    outcome = command("read", "--comments", "ana.txt", "other.md")
    assert outcome.code == 2
    assert "with the draft first" in outcome.err


def test_a_draft_after_terms_to_keep(command, draft):
    outcome = command("edit", "--keep", "EBITDA", draft)
    assert outcome.code == 2
    assert "Name the draft first" in outcome.err


def test_a_skim_saves_its_audience(read):
    read("--quick", "--for", "ferry pilots")
    assert json.loads(Path(".readthrough/audience.json").read_text())["audience"] == "ferry pilots"
    assert read()["audience"]["audience"] == "ferry pilots"


def test_a_models_note_cannot_turn_the_line_around(command, draft, server):
    server.script = lambda call: {"got": "It \u202edrags.", "needle": -2}
    outcome = command("read", draft, *server.flags)
    assert "It drags" in outcome.out
    assert "\u202e" not in outcome.out + outcome.err


def test_a_home_lists_only_its_own_runs(command, draft, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    command("read", draft, "--model", "relay")
    lasting, shared = private_places()
    lasting.rename(shared)
    monkeypatch.setenv("READTHROUGH_HOME", str(tmp_path / "another"))
    assert command("runs", "--json").json == []
