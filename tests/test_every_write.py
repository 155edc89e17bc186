"""A kill after any write, or a full disk at it, loses no answer, repeats no call and damages none of the user's files.

Each job is struck at a seeded few of its writes. `pytest tests/test_every_write.py --every-write` strikes at all.
"""

import errno
import io
import json
import os
import random
import shutil
import signal
import sys
from pathlib import Path

import pytest

from readthrough.cli.app import main

from .conftest import Outcome
from .jobs import EDITED, JOBS, saying, to_the_end

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="each kill is of a forked process"),
    pytest.mark.filterwarnings("ignore:.*use of fork"),
]


def entries():
    lines = (line for path in Path("..").rglob("journal.jsonl") for line in path.read_text().splitlines())
    return [json.loads(line) for line in lines]


def answers():
    return sorted(json.dumps([e["seat"], e["turn"], e["answer"]]) for e in entries() if e["kind"] == "answer")


def calls_answered():
    return sum(entry["kind"] == "answer" and not entry["from_user"] for entry in entries())


def at_each_write(patch, before, after):
    """A write is a file flushed, or one put in its place."""

    def watched(write):
        def call(*arguments):
            before()
            write(*arguments)
            after()

        return call

    for name in ("fsync", "replace", "rename"):
        patch.setattr(os, name, watched(getattr(os, name)))


def in_a_process(words, fault, moment):
    """The outcome, or None if it was killed; and how many writes it began."""
    report = Path("../report.json")
    if (child := os.fork()) == 0:
        try:
            writes = []

            def before():
                writes.append(None)
                if fault == "full disk" and len(writes) > moment:
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

            def after():
                if fault == "kill" and len(writes) > moment:
                    os.kill(os.getpid(), signal.SIGKILL)

            at_each_write(pytest.MonkeyPatch(), before, after)
            sys.stdout = io.StringIO()
            sys.stderr = io.StringIO()
            code = main(words)
            report.write_text(json.dumps([code, sys.stdout.getvalue(), sys.stderr.getvalue(), len(writes)]))
        finally:
            os._exit(0)
    if os.waitpid(child, 0)[1]:
        return None, moment + 1
    *outcome, writes = json.loads(report.read_text())
    report.unlink()
    return Outcome(*outcome), writes


def struck(words, fault, moment):
    """Go through the job until the fault comes. Gives the command that met it, its outcome, and the writes so far."""
    total = 0
    while True:
        outcome, writes = in_a_process(words, fault, moment - total)
        total += writes
        if outcome is None or outcome.code != 3:
            return words, outcome, total
        words = ["resume", outcome.json["run"], "--json", *saying(outcome)]


@pytest.fixture
def afresh(tmp_path, tmp_path_factory):
    """Call it once to keep the folders as they are, and then to put them back."""
    kept = tmp_path_factory.mktemp("kept") / "all"

    def restore():
        if not kept.exists():
            shutil.copytree(tmp_path, kept)
            return
        os.chdir(tmp_path)
        for folder in tmp_path.iterdir():
            shutil.rmtree(folder)
        shutil.copytree(kept, tmp_path, dirs_exist_ok=True)
        os.chdir(tmp_path / "drafts")

    return restore


def moments(request, writes):
    if request.config.getoption("every_write"):
        return range(writes)
    # The last few are the commit's, where the user's own files are written.
    chance = random.Random(request.node.name)
    return [chance.randrange(writes), chance.randrange(max(0, writes - 10), writes)]


@pytest.mark.parametrize("way", ["resume", "same command"])
@pytest.mark.parametrize("fault", ["kill", "full disk"])
@pytest.mark.parametrize("name", JOBS)
def test_a_job_is_struck_at_a_write(request, command, server, afresh, monkeypatch, name, fault, way):
    job = JOBS[name]
    job.lay_out(server, command)
    first = [*job.words, *server.flags, "--yes", "--json"]
    mine = {path: path.read_bytes() for path in Path().rglob("*.md") if path.name != "ana.md"}
    afresh()
    assert to_the_end(command, command(*first)).code == 0
    wanted_answers = len(answers())
    wanted_runs = len(command("runs", "--json").json)
    afresh()
    writes = struck(first, None, sys.maxsize)[2]
    for moment in moments(request, writes):
        afresh()
        before = command("runs", "--json").json
        monkeypatch.setenv("READTHROUGH_API_KEY", "before")
        words, outcome, _ = struck(first, fault, moment)
        assert outcome is None or outcome.code == 0 or "No space left" in outcome.last_error, moment
        assert all(path.read_bytes() in (data, EDITED.encode()) for path, data in mine.items()), moment
        kept = answers()
        answered = calls_answered()
        server.calls.clear()
        monkeypatch.setenv("READTHROUGH_API_KEY", f"after-{moment}")
        begun = [run for run in command("runs", "--json").json if run not in before]
        if outcome is None or outcome.code:
            if way == "resume" and begun:
                outcome = to_the_end(command, command("resume", "--json"))
            if way != "resume" or not begun or (name == "third round" and "readers" not in outcome.json):
                outcome = to_the_end(command, command(*words))
        assert outcome.code == 0, (moment, outcome.err)
        assert job.is_whole(outcome.json), moment
        assert set(kept) <= set(answers()), moment
        assert len(answers()) == wanted_answers, moment
        assert len(command("runs", "--json").json) == wanted_runs, moment
        # Calls that were in flight at a kill can still arrive, so each command has a key of its own.
        made = [call for call in server.calls if call.headers["authorization"].endswith(f"after-{moment}")]
        assert len(made) == calls_answered() - answered, moment
        if name == "edit":
            assert command("edit", "draft.md", "--undo").code == 0, moment
        assert all(path.read_bytes() == data for path, data in mine.items()), moment


@pytest.mark.parametrize("typed_since", [False, True])
def test_an_edit_can_be_undone_whenever_it_is_killed(command, server, afresh, typed_since):
    JOBS["edit"].lay_out(server, command)
    words = [*JOBS["edit"].words, *server.flags, "--json"]
    draft = Path("draft.md")
    original = draft.read_bytes()
    undone = 0
    afresh()
    command(*words)
    afresh()
    writes = struck(words, None, sys.maxsize)[2]
    for moment in range(writes - 12, writes):
        afresh()
        struck(words, "kill", moment)
        if draft.read_bytes() == original:
            continue
        if typed_since:
            draft.write_text("Typed since.")
        assert command("edit", draft, "--undo").code == 0
        command("resume")
        assert draft.read_bytes() == original
        assert not typed_since or Path("draft.earlier-1.md").read_text() == "Typed since."
        undone += 1
    assert undone >= 5


@pytest.mark.parametrize("fault", ["kill", "full disk"])
def test_a_relay_run_is_struck_as_it_moves_to_its_folder(request, command, draft, afresh, fault):
    outcome = command("read", draft, "--quick", "--model", "relay", "--json")
    (waiting,) = outcome.json["waiting"]
    answer = {"what_it_is": "A river.", "element": 1, "why": "Boats.", "would_open": True}
    command("seat", waiting["token"], "--turn", 1, "--answer", json.dumps(answer))
    afresh()
    for moment in moments(request, struck(["resume", "--json"], None, sys.maxsize)[2]):
        afresh()
        struck(["resume", "--json"], fault, moment)
        assert command("resume", "--json").json["skim"]["why"] == "Boats.", moment
        assert [run["state"] for run in command("runs", "--json").json] == ["finished"], moment
        assert not list(Path("../home").rglob("inputs.json")), moment
