"""Whatever goes wrong under a job, it ends in a resumed run or a clear error, with no answer lost or file damaged."""

import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from .jobs import EDITED, JOBS, fail_after, to_the_end
from .server import Raw

pytestmark = pytest.mark.parametrize("name", ["read", "edit", "beta", "study"])


def answers():
    lines = (line for path in Path("..").rglob("journal.jsonl") for line in path.read_text().splitlines())
    entries = (json.loads(line) for line in lines if line.endswith("}") and line.count("{") == line.count("}"))
    return [(entry["seat"], entry["turn"], entry["answer"]) for entry in entries if entry["kind"] == "answer"]


@pytest.fixture
def words(name, server, command):
    JOBS[name].lay_out(server, command)
    return [*JOBS[name].words, *server.flags, "--yes", "--json"]


@pytest.fixture
def recovers(name, words, command, server):
    """Check the user's files, then that the job can be finished with every answer so far."""
    mine = {path: path.read_bytes() for path in Path().rglob("*.md")}

    def check():
        assert all(path.read_bytes() in (data, EDITED.encode()) for path, data in mine.items())
        kept = answers()
        server.script = JOBS[name].script
        server.calls.clear()
        begun = command("runs", "--json").json
        outcome = to_the_end(command, command("resume", *server.flags, "--json") if begun else command(*words))
        assert outcome.code == 0, outcome.err
        assert JOBS[name].is_whole(outcome.json)
        assert answers()[: len(kept)] == kept
        assert len({answer[:2] for answer in answers()}) == len(answers())
        assert len(server.calls) == sum("text" not in answer for *_, answer in answers()[len(kept) :])
        if name == "edit":
            assert command("edit", "draft.md", "--undo").code == 0
        assert all(path.read_bytes() == data for path, data in mine.items())

    return check


def test_a_read_only_folder(name, words, command):
    mine = {path: path.read_bytes() for path in Path().rglob("*.md")}
    for path in (*Path().rglob("*"), Path()):
        path.chmod(0o555 if path.is_dir() else 0o444)
    outcome = to_the_end(command, command(*words))
    # Rounds live in the story's folder, so they have nowhere else to go.
    assert outcome.code == 0 or (name == "beta" and "Permission denied" in outcome.last_error)
    assert all(path.read_bytes() == data for path, data in mine.items())
    if name == "edit":
        assert Path(outcome.json["written"]).read_bytes() == EDITED.encode()
        assert any("read-only" in caveat for caveat in outcome.json["caveats"])


def test_a_journal_with_its_last_line_cut(words, command, server, recovers):
    fail_after(server, 2, lambda _: Raw(401, {"error": "no"}))
    assert to_the_end(command, command(*words)).code == 1
    for journal in Path("..").rglob("journal.jsonl"):
        journal.write_bytes(journal.read_bytes()[:-9])
    recovers()


def test_two_commands_on_one_run(name, words, command, server, recovers):
    fail_after(server, 0, lambda _: Raw(401, {"error": "no"}))
    assert command(*words).code == 1
    asked = threading.Event()
    released = threading.Event()

    def held(call):
        asked.set()
        released.wait(60)
        return JOBS[name].script(call)

    def resume():
        words = [sys.executable, "-m", "readthrough", "resume", "--json"]
        return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    server.script = held
    server.calls.clear()
    both = [resume()]
    assert asked.wait(60)
    both.append(resume())
    assert "already running" in both[1].stderr.readline()
    released.set()
    said = [json.loads(process.communicate(timeout=120)[0]) for process in both]
    assert {process.returncode for process in both} == {3 if name == "study" else 0}
    assert said[0] == said[1]
    assert len(server.calls) == len(answers())
    recovers()


@pytest.mark.parametrize("fault", ["429", "garbage", "not an answer", "nothing", "hang"])
def test_a_server_that_goes_bad(words, fault, command, server, recovers, monkeypatch):
    released = threading.Event()
    replies = {
        "429": Raw(429, {"error": "slow down"}, {"Retry-After": "0"}),
        "garbage": Raw(body="<html>\x1b[2J"),
        "not an answer": Raw(content="{]"),
        "nothing": Raw(body=""),
    }
    fail_after(server, 1, lambda _: replies.get(fault) or released.wait(30))
    with monkeypatch.context() as patch:
        patch.setattr("readthrough.runs.mind._FIRST_WAIT", 0)
        patch.setenv("READTHROUGH_TIMEOUT", "0.2" if fault == "hang" else "30")
        outcome = command(*words)
    released.set()
    assert outcome.code in (1, 4)
    assert "readthrough resume" in outcome.err
    assert "\x1b" not in outcome.err
    recovers()
