"""The user's own agent as the readers."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from readthrough.api import seats

from .checks import every
from .drafts import marker
from .server import fill

RELAY = ("--model", "relay", "--json")


@pytest.fixture
def answer(command):
    def give(token, turn=None, **fields):
        now = command("seat", token, "--json").json
        return command(
            "seat", token, "--turn", turn or now["turn"], "--answer", json.dumps(fill(now["schema"]) | fields)
        )

    return give


@pytest.fixture
def begin(command, draft, answer):
    """A run whose cast is chosen. Gives its id, and the tokens by seat."""

    def start(*flags):
        first = command("read", draft, *RELAY, *flags).json
        answer(first["waiting"][0]["token"])
        return first["run"], {seat["seat"]: seat["token"] for seat in command("seats", "--json").json["waiting"]}

    return start


def test_a_read_an_ask_and_an_again(command, play, draft):
    done = play(command("read", draft, *RELAY, "--pace", 0, "--as", "Big Model"))
    assert done.code == 0
    assert done.json["model"]["name"] == "Big Model, through the relay"
    assert [len(reader["notes"]) for reader in done.json["readers"]] == [6, 6]
    assert Path(done.json["page"]).is_relative_to(Path.cwd() / ".readthrough")
    assert command("resume", done.json["run"], "--json").json == done.json
    asked = play(command("ask", "S", "Why?", "--json")).json
    assert asked["answers"][0]["name"] == "Sam"
    assert asked["model"] == done.json["model"]
    assert play(command("again", "--json")).json["revision"]["previous"] == done.json["run"]


def test_the_organiser_is_shown_none_of_the_text(command, draft, begin, answer):
    first = command("read", draft, "--model", "relay", "--pace", 0)
    run, tokens = begin("--pace", 0)
    answer(tokens["skeptic-S"], got=f"That {marker(1)}!")
    shown = [first, *(command(*words) for words in (["seats"], ["runs"], ["runs", "--json"], ["resume", run]))]
    assert first.code == shown[-1].code == 3
    assert not any(word in outcome.out + outcome.err for outcome in shown for word in ("River", "river", marker(1)))
    assert [path for path in Path().rglob("*") if path.is_file()] == [draft]
    assert len(set(tokens.values())) == 5
    assert command("seat", tokens["skimmer"][:-1] + "x").code == command("seat", "../run").code == 2


def test_after_an_answer_only_what_is_new(command, begin, answer):
    token = begin("--pace", 0)[1]["skeptic-S"]
    new = answer(token, got="My first note.").out
    assert marker(2) in new
    assert marker(1) not in new
    assert "You are Sam" not in new
    assert "schema" not in new
    whole = command("seat", token).out
    assert every(part in whole for part in ("Run nothing but `seat`", "You are Sam", "My first note.", marker(2)))
    assert marker(3) not in whole


def test_invalid_repeated_and_stale_answers_change_nothing(command, begin, answer, play):
    run, tokens = begin("--pace", 0)
    token = tokens["skeptic-S"]
    refused = answer(token, needle=7, got=" ")
    assert refused.code == 2
    assert "needle" in refused.err
    assert "got: this is empty" in refused.err
    assert "Invalid JSON" in command("seat", token, "--turn", 1, "--answer", "yes").err
    assert answer(token, turn=2).code == 2
    answer(token, got="First.")
    assert "already answered" in answer(token, turn=1, got="Second.").out
    assert play(command("resume", run, "--json")).json["readers"][1]["notes"][0]["got"] == "First."
    assert "This seat is done" in command("seat", token, "--turn", 1, "--answer", "{}").out


def test_eight_processes_at_once_leave_one_answer_a_turn(command, begin, tmp_path):
    seated = begin("--pace", 0, "--readers", 3)[1]
    tokens = [token for name, token in seated.items() if name == "skimmer" or name[-2] == "-"]
    shapes = [fill(command("seat", token, "--json").json["schema"]) for token in tokens]
    agents = [
        subprocess.Popen(
            [sys.executable, "-m", "readthrough", "seat", token, "--turn", "1", "--answer", "-"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
        )
        for token in tokens * 2
    ]
    for number, (agent, shape) in enumerate(zip(agents, shapes * 2, strict=True)):
        agent.stdin.write(json.dumps(shape | {"got": f"Agent {number}.", "why": f"Agent {number}."}).encode())
    for agent in agents:
        agent.stdin.close()
    assert [agent.wait(120) for agent in agents] == [0] * 8
    entries = map(json.loads, next(tmp_path.rglob("journal.jsonl")).read_text().splitlines())
    answered = [(entry["seat"], entry["turn"]) for entry in entries if entry["kind"] == "answer"]
    assert len(answered) == len(set(answered)) == 5


def test_a_timed_reader_is_held_to_a_pace_unless_they_quit(begin, answer, monkeypatch):
    waits = []
    monkeypatch.setattr(seats.time, "sleep", waits.append)
    monkeypatch.setattr(seats.time, "time", lambda: 1000.0)
    tokens = begin()[1]
    answer(tokens["skeptic-S"])
    answer(tokens["skeptic-S"], quit=True)
    assert [wait for wait in waits if wait > 1] == [pytest.approx(0.08 * 84, abs=0.4)]


def test_a_closed_seat_is_reported_as_failed(command, begin, play):
    run, tokens = begin("--pace", 0, "--solo")
    assert "playing every seat" in command("seat", tokens["skimmer"]).out
    command("seat", tokens["skeptic-S"], "--close")
    done = play(command("resume", run, "--json"))
    assert done.code == 1
    assert [reader["status"] for reader in done.json["readers"]] == ["finished", "failed"]
    assert "weaker experiment" in done.json["caveats"][0]
    assert command("resume", run, "--json").json == done.json


def test_closing_the_casting_abandons_the_run(command, draft):
    first = command("read", draft, *RELAY).json
    command("seat", first["waiting"][0]["token"], "--close")
    assert "Start the run again" in command("resume").err
    assert command("read", draft, *RELAY).json["run"] != first["run"]


def test_a_sandbox_with_no_home_to_write_to(command, play, draft, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("READTHROUGH_HOME", str(tmp_path / "file" / "home"))
    assert play(command("read", draft, *RELAY, "--pace", 0)).code == 0
    assert play(command("ask", "all", "Why?", "--json")).code == 0
    assert not list((tmp_path / "tmp").rglob("inputs.json"))


def test_a_read_takes_three_waves_of_agents(command, draft):
    outcome = command("read", draft, "--model", "relay", "--pace", 0, "--json")
    waves = []
    while outcome.code == 3:
        waves.append([seat["seat"] for seat in outcome.json["waiting"]])
        for token in [seat["token"] for seat in outcome.json["waiting"]]:
            while token:
                now = command("seat", token, "--json").json
                while not now["done"]:
                    answer = fill(now["schema"]) | {"needle": 2}
                    now = command("seat", token, "--turn", now["turn"], "--answer", json.dumps(answer), "--json").json
                token = now["next"]
        outcome = command("resume", outcome.json["run"], "--json")
    assert len(waves) == 3
    assert waves[2][-1] == "whole-draft"
    assert outcome.json["landing"]
    assert outcome.json["failures"] == {}
