"""Nothing dear starts unasked, and nothing is paid for twice."""

import asyncio
import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from .drafts import draft_of
from .jobs import fail_after
from .server import Raw
from .stories import write


@pytest.fixture
def dear(server, draft):
    draft.write_text(draft_of(40))
    return ("read", draft, "--model", "anthropic:claude-opus-4-1", "--base-url", server.address)


def test_a_dear_run_needs_a_yes_or_a_limit(command, server, dear):
    refused = command(*dear)
    assert refused.code == 2
    assert "--yes" in refused.last_error
    assert server.calls == []
    assert command("runs", "--json").json == []
    assert "Stopped before passing" in command(*dear, "--max-cost", "0.1").err
    assert server.calls


def test_a_limit_holds_when_the_run_is_resumed_without_one(command, server, dear):
    command(*dear, "--max-cost", "0.1")
    assert "Stopped before passing --max-cost $0.10" in command("resume").err


def test_a_yes_holds_for_the_whole_run(command, server, dear):
    fail_after(server, 1, lambda _: Raw(401, {"error": "no"}))
    assert command(*dear, "--yes").code == 1
    server.script = lambda call: None
    assert command("resume").code == 0


def test_many_tokens_at_an_unknown_price_need_a_yes(command, server, draft):
    flags = ("--model", "openai:unheard-of", *server.flags[2:])
    assert command("read", draft, *flags).code == 0
    server.calls.clear()
    draft.write_text(draft_of(150))
    assert "tokens of openai:unheard-of, at a price that is not known" in command("read", draft, *flags).err
    assert server.calls == []


def test_an_agent_is_held_to_the_same(server, dear, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.address)
    asked = {"draft": "draft.md", "model": "anthropic:claude-opus-4-1"}
    ways = ({}, {"max_cost": 1}, {"maxCost": 1}, {"settings": {"max-cost": 1, "yes": True}}, {"audiense": "x"})

    async def session():
        mcp = StdioServerParameters(command=sys.executable, args=["-m", "readthrough", "mcp"], env=dict(os.environ))
        async with Client(mcp) as client:
            return [await client.call_tool("read", asked | more) for more in ways]

    unasked, misplaced, both, misspelt, unknown = (refusal.content[0].text for refusal in asyncio.run(session()))
    assert "nothing was sent" in unasked
    assert 'settings={"max_cost"' in misplaced
    assert 'settings={"max_cost"' in both
    assert "write 'max_cost'" in misspelt
    assert "write 'audience'" in unknown
    assert server.calls == []


@pytest.mark.parametrize("name", ["max-cost", "maxCost", "max_costs", "budget"])
def test_a_misspelt_setting_is_refused_with_the_right_name(command, server, draft, name):
    write("../home/config.json", json.dumps({name: 1}))
    refused = command("read", draft, *server.flags)
    assert refused.code == 2
    assert "max_cost" in refused.last_error.partition(name)[2]
    assert server.calls == []


def test_so_are_a_misspelt_variable_and_a_folders_setting(command, server, draft, monkeypatch):
    write(".readthrough/editing.json", json.dumps({"keeps": ["tide"]}))
    assert "write 'keep'" in command("edit", draft, *server.flags).last_error
    monkeypatch.setenv("READTHROUGH_MAXCOST", "1")
    assert "READTHROUGH_MAX_COST" in command("read", draft, *server.flags).last_error
    assert server.calls == []


def test_the_same_command_twice_at_once_pays_once(server, draft):
    asked = threading.Event()
    released = threading.Event()
    server.script = lambda call: (asked.set(), released.wait(60))
    words = [sys.executable, "-m", "readthrough", "read", draft, *server.flags, "--json"]
    first = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert asked.wait(60)
    second = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    told = any("already running" in line for line in second.stderr)
    released.set()
    assert told
    assert first.communicate(timeout=60)[0] == second.communicate(timeout=60)[0]
    assert len(server.calls) == 24


def retries():
    entries = map(json.loads, next(Path().rglob("journal.jsonl")).read_text().splitlines())
    return sum(entry["kind"] == "retry" for entry in entries)


def test_a_server_that_takes_one_call_at_a_time_is_waited_for(read, server, draft, monkeypatch):
    draft.write_text(draft_of(2))
    monkeypatch.setenv("READTHROUGH_TIMEOUT", "1.5")
    slot = threading.Lock()

    def one_at_a_time(call):
        with slot:
            time.sleep(0.3 if call.passage else 0)

    server.script = one_at_a_time
    reading = read("--readers", 8)
    assert {reader["status"] for reader in reading["readers"]} == {"finished"}
    assert retries() == 0
    assert reading["usage"]["calls"] == len(server.calls)


def test_a_server_that_chokes_on_several_calls_is_given_one_at_a_time(read, server, draft, monkeypatch):
    draft.write_text(draft_of(2))
    monkeypatch.setenv("READTHROUGH_TIMEOUT", "1")
    slot = threading.Lock()

    def chokes(call):
        """Every call that comes while another is under way hangs."""
        if not slot.acquire(blocking=False):
            time.sleep(3)
            return
        time.sleep(0.55 if call.passage else 0)
        slot.release()

    server.script = chokes
    assert {reader["status"] for reader in read("--readers", 8)["readers"]} == {"finished"}
    assert retries() <= 12


def test_a_first_reading_in_a_folder_that_lost_a_reader_goes_on_by_the_same_command(command, server, draft):
    server.script = lambda call: Raw(400, {"error": "no"}) if (call.reader, call.passage) == ("Sam", 3) else None
    first = command("read", draft, *server.flags, "--json").json
    server.script = lambda call: None
    server.calls.clear()
    assert command("read", draft, *server.flags, "--json").json["run"] == first["run"]
    assert {call.reader for call in server.calls if call.passage} == {"Sam"}
