"""The journal: a run that is killed, cut or copied loses nothing and leaks nothing."""

import json
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from .server import Raw

CALLS = 24


def journal():
    return next(Path(".readthrough").glob("runs/*/journal.jsonl"))


def stop_at_passage(command, server, draft, number):
    server.script = lambda call: Raw(401, {"error": "no"}) if call.passage == number else None
    assert command("read", draft, *server.flags).code == 1
    server.script = lambda call: None
    server.calls.clear()


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_repeats_only_the_calls_in_flight(command, server, draft, blow):
    held = threading.Barrier(3, timeout=60)
    released = threading.Event()

    def hold(call):
        if call.passage == 4 and not released.is_set():
            held.wait()
            released.wait(60)
        return {"got": f"Before, at {call.passage}."} if call.passage and call.passage < 4 else None

    server.script = hold
    process = subprocess.Popen(
        [sys.executable, "-m", "readthrough", "read", draft, *server.flags], stderr=subprocess.PIPE
    )
    held.wait()
    process.send_signal(blow)
    assert b"Traceback" not in process.communicate()[1]
    released.set()
    assert [run["state"] for run in command("runs", "--json").json] == ["unfinished"]
    server.calls.clear()
    result = command("read", draft, *server.flags, "--yes", "--json").json
    assert sorted(call.passage for call in server.asked("needle")) == [4, 4, 5, 5, 6, 6]
    assert server.asked("reader_1") == []
    assert result["readers"][1]["notes"][2]["got"] == "Before, at 3."
    assert [run["state"] for run in command("runs", "--json").json] == ["finished"]


def test_resume_reads_the_frozen_text_from_any_folder(command, server, draft, monkeypatch, tmp_path):
    stop_at_passage(command, server, draft, 3)
    draft.unlink()
    monkeypatch.chdir(tmp_path)
    (run,) = command("runs", "--json").json
    assert len(command("resume", run["run"], "--json").json["readers"][0]["notes"]) == 6


def test_a_finished_run_is_read_from_its_result(read, command, server):
    result = read()
    assert command("resume", result["run"], "--json").json == result
    assert len(server.calls) == CALLS
    assert read()["run"] != result["run"]


def test_changed_text_or_fresh_starts_a_new_run(command, read, server, draft):
    stop_at_passage(command, server, draft, 3)
    read("--fresh")
    assert len(server.calls) == CALLS


def test_a_cut_last_line_costs_only_that_answer(command, server, draft):
    stop_at_passage(command, server, draft, 3)
    kept = len(journal().read_text().splitlines()) - 1
    journal().write_bytes(journal().read_bytes()[:-20])
    assert command("resume").code == 0
    assert len(server.calls) == CALLS - kept
    assert sum(line.endswith("}") for line in journal().read_text().splitlines()) == CALLS


def test_answers_to_a_reworded_brief_are_kept_and_the_result_says_so(command, server, draft):
    stop_at_passage(command, server, draft, 3)
    entries = [json.loads(line) | {"brief": "older"} for line in journal().read_text().splitlines()]
    journal().write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    assert "An upgrade reworded" in command("resume").out
    assert len(server.calls) == CALLS - len(entries)


def test_resume_gives_failed_seats_another_try(command, server, draft):
    server.script = lambda call: Raw(400, {"error": "no"}) if (call.reader, call.passage) == ("Sam", 3) else None
    assert command("read", draft, *server.flags).code == 1
    server.script = lambda call: None
    server.calls.clear()
    result = command("resume", "--json").json
    assert [r["status"] for r in result["readers"]] == ["finished", "finished"]
    assert result["caveats"] == []
    assert {call.reader for call in server.asked("needle")} == {"Sam"}
    assert "Sam (skeptic) finished" in server.asked("opinions")[0].text


def test_a_folder_from_someone_else_cannot_choose_the_server(command, server, draft, tmp_path):
    stop_at_passage(command, server, draft, 3)
    assert not any(server.address in file.read_text() for file in Path(".readthrough").rglob("*.json*"))
    shutil.rmtree(tmp_path / "home")
    outcome = command("resume")
    assert outcome.code == 2
    assert server.calls == []
    assert "--model" in outcome.err
    assert command("resume", *server.flags).code == 0


def test_a_newer_format_is_refused(read, command):
    result = read()
    path = Path(result["page"]).with_name("result.json")
    path.write_text(path.read_text().replace('"format": ', '"format": 99', 1))
    assert "newer Readthrough" in command("resume", result["run"]).err
