"""What users stored with any release opens, whole, in this one."""

import json
from pathlib import Path

import pytest

from readthrough.api.jobs import all_jobs
from readthrough.storage import FORMAT
from readthrough.web.unsent import Forms

from .checks import every
from .jobs import to_the_end
from .samples import KEPT, script_for, unpack
from .scripts import TEXT

SINCE = {"continuity": 2, "deck": 2}
"""The first format of each job that the first release lacked."""


@pytest.fixture(params=range(1, FORMAT + 1))
def runs(request, tmp_path, server, command):
    unpack(KEPT / f"format-{request.param}.zip", tmp_path, server)
    found = command("runs", "--json").json
    assert len(found) == len(list(tmp_path.rglob("run.json")))
    return found


def jobs_of(runs):
    stored_as = json.loads(Path(next(run["folder"] for run in runs if run["folder"]), "run.json").read_text())["format"]
    return {job.name for job in all_jobs() if SINCE.get(job.name, 1) <= stored_as}


def holds(now, stored):
    """Whether all that was stored is there, whatever has been added."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items() if key != "format")
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def test_finished_runs_give_their_whole_results(runs, command, server):
    finished = [run for run in runs if run["state"] == "finished"]
    assert {run["job"] for run in finished} == jobs_of(runs)
    for run in finished:
        stored = json.loads(Path(run["folder"], "result.json").read_text())
        now = command("resume", run["run"], "--json")
        assert holds(now.json, {key: value for key, value in stored.items() if key in now.json}), run["job"]
        assert set(stored) - set(now.json) <= {"document", "phrases"}, run["job"]
        assert command("resume", run["run"]).out
    assert server.calls == []


def test_unfinished_runs_go_on_with_their_answers(runs, command, server):
    unfinished = [run for run in runs if run["state"] == "unfinished" and run["folder"]]
    assert {run["job"] for run in unfinished} == jobs_of(runs)
    for run in unfinished:
        server.script = script_for(run["job"])
        journal = Path(run["folder"], "journal.jsonl")
        outcome = to_the_end(command, command("resume", run["run"], "--yes", "--json"))
        assert outcome.code == 0, outcome.err
        turns = [(e["seat"], e["turn"]) for e in map(json.loads, journal.read_text().splitlines()) if e["answer"]]
        assert len(turns) == len(set(turns)), run["job"]


def test_a_relay_run_keeps_its_tokens(runs, command, play, tmp_path):
    (ticket,) = (tmp_path / "home" / "relay").glob("runs/*/tokens.json")
    assert every(command("seat", token).code == 0 for token in json.loads(ticket.read_text())["by_seat"].values())
    assert play(command("resume", ticket.parent.name, "--json")).code == 0


def test_settings_replies_and_the_way_back(runs, command, server, tmp_path):
    reading = command("read", "draft.md", "--comments", "reply.txt", "--json").json
    assert reading["audience"]["audience"] == "harbour pilots"
    assert reading["people"][0]["name"] == "Ana"
    assert command("edit", "board.md", "--undo").code == 0
    assert Path("board.md").read_bytes() == TEXT.encode()
    server.script = script_for("edit")
    command("edit", "board.md")
    assert "latency" in server.calls[-1].body["messages"][0]["content"]
    command("personas", "add", "new-book", "--yes")
    assert "Kidnapped" in server.calls[-1].text
    assert "Ward 1" in command("study", "--progress").out
    (typed,) = (tmp_path / "home" / "desk").iterdir()
    assert Forms.model_validate_json(typed.read_text()).forms == {"start": {"text": "Half a thought"}}


def test_a_stored_reading_is_followed_by_again(runs, command, server):
    earlier = next(run for run in runs if (run["job"], run["state"]) == ("read", "finished"))
    server.script = lambda call: {"trouble": "lost"} if call.passage == 2 else None
    outcome = command("again", "draft.md", "--run", earlier["run"], "--fresh", "--json")
    assert outcome.code == 0, outcome.err
    assert outcome.json["revision"]["new"] == [outcome.json["findings"][0]["id"]]
