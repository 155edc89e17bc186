"""A program as the model."""

import asyncio
import gc
import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from readthrough.minds.brief import Brief, Odds
from readthrough.minds.choice import Choice
from readthrough.minds.program import ProgramModel
from readthrough.runs import mind

from .checks import every
from .drafts import ROOT, marker
from .mcp_client import with_client

ANSWERING = """
import json, os, sys
sys.path.insert(0, {root!r})
from tests.server import fill
asked = sys.stdin.read()
with open({log!r}, "a") as log:
    log.write(json.dumps([os.getpid(), os.listdir(), sys.argv[1:], asked]) + "\\n")
print("Here it is:", json.dumps(fill(json.loads(asked.rpartition("schema:\\n")[2]))))
"""


@pytest.fixture
def program(tmp_path, monkeypatch):
    monkeypatch.setattr(mind, "_FIRST_WAIT", 0.001)
    log = tmp_path / "log.jsonl"

    def make(source=None, *arguments):
        (tmp_path / "my model.py").write_text(source or ANSWERING.format(root=str(ROOT), log=str(log)))
        return "command:" + " ".join([shlex.join([sys.executable, str(tmp_path / "my model.py")]), *arguments])

    make.calls = lambda: [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []
    return make


def test_each_brief_gets_a_fresh_process_in_an_empty_folder_with_no_shell(command, draft, program):
    outcome = command("read", draft, "--readers", 1, "--model", program(None, "$HOME", ";"), "--json")
    assert outcome.code == 0, outcome.err
    assert "and wherever that sends it" in outcome.err
    assert outcome.json["usage"]["cost"] is None
    calls = program.calls()
    assert len({process for process, *_ in calls}) == len(calls) == outcome.json["usage"]["calls"]
    assert every(files == [] and arguments == ["$HOME", ";"] for _, files, arguments, _ in calls)
    assert any(marker(6) in asked for *_, asked in calls)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("import sys; sys.exit('No key is set.')", "exited with status 1: No key is set."),
        ("print()", "no usable answer"),
    ],
)
def test_a_program_that_fails_is_named(command, draft, program, source, said):
    outcome = command("read", draft, "--quick", "--model", program(source))
    assert outcome.code == 1
    assert said in outcome.err


def test_a_program_that_hangs_is_given_up_on(command, draft, program, monkeypatch):
    monkeypatch.setenv("READTHROUGH_TIMEOUT", "0.2")
    outcome = command("read", draft, "--quick", "--model", program("import time; time.sleep(60)"))
    assert outcome.code == 1
    assert "READTHROUGH_TIMEOUT" in outcome.err


def test_a_program_that_is_given_up_on_is_closed_before_the_loop_is(program, monkeypatch):
    monkeypatch.setattr("readthrough.minds.program._SECONDS_TO_END", 30)
    model = ProgramModel(Choice(spec=program("import time; time.sleep(60)")), parallel=1, timeout=1)
    brief = Brief(seat="reader", answer=Odds, standing="", memory="", new="Read on.")

    def open_programs():
        programs = [one for one in gc.get_objects() if issubclass(type(one), asyncio.SubprocessTransport)]
        return {one for one in programs if not one.is_closing()}

    async def give_up():
        others = open_programs()
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0.3):
                await model.reply(brief)
        return open_programs() - others

    assert asyncio.run(give_up()) == set()


@pytest.mark.parametrize("spec", ["command:", "command:'llm", "command:no-such-program", "command:./near"])
def test_a_command_that_cannot_be_trusted_to_run_is_refused(command, draft, spec):
    Path("near").write_text("#!/bin/sh\n")
    Path("near").chmod(0o755)
    assert command("read", draft, "--model", spec).code == 2
    assert not Path(".readthrough").exists()


def test_neither_a_folder_nor_an_agent_can_name_a_program(command, draft, program, tmp_path):
    spec = program()
    assert command("read", draft, "--readers", 1, "--model", spec).code == 0
    before = program.calls()
    shutil.rmtree(tmp_path / "home")
    for words in (["again"], ["ask", "L", "Why?"]):
        assert "built-in model" in command(*words).err

    async def session(client):
        return await client.call_tool("read", {"draft": "draft.md", "model": spec})

    assert "only the user can name a program" in with_client(session).content[0].text
    assert program.calls() == before
