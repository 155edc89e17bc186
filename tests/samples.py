"""A finished and an unfinished sample of all that Readthrough stores.

`python -m tests.samples` keeps them in tests/stored/, for a format that has none yet. Those that are there stand
for users' own files, so they are never made again.
"""

import base64
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from contextlib import chdir
from pathlib import Path

from readthrough import parse
from readthrough.driving.config import Config, config_path
from readthrough.reading.replies import Reply, Tap, sketch
from readthrough.storage import FORMAT, as_json
from readthrough.web.unsent import Unsent

from .conftest import Outcome
from .drafts import draft_of
from .jobs import ABOUT, fail_after, recruiter, to_the_end
from .scripts import EASIER, INTAKE, TEXT, coach, scripted, source
from .server import Raw, Server, fill
from .stories import make_story, write

KEPT = Path(__file__).parent / "stored"
ROOT = "/ROOT"
SERVER = "http://SERVER"
_LEFT_OUT = (".lock", ".html", ".apkg")
"""Pages are made again from results."""


def script_for(job):
    editor = scripted(EASIER)
    scripts = {"edit": editor, "meaning": editor, "study": coach, "review": coach, "deck": coach, "personas": recruiter}
    return scripts.get(job, lambda call: {"overall": f"Slow at {call.at}."} if call.wants("overall") else None)


_COMMANDS = (
    # Each with the number of answers after which it is stopped, if it is.
    (None, "read", "draft.md", "--for", "harbour pilots", "--comments", "reply.txt"),
    (3, "again", "later.md"),
    (None, "ask", "all", "Why?"),
    (0, "ask", "Sam", "Where?"),
    (None, "compare", "On Tides", "The Ferry Sank"),
    (1, "compare", "On Tides", "Forty Loaves"),
    (None, "interview", "draft.md"),
    (0, "interview", "later.md"),
    (None, "meaning", "draft.md", "later.md"),
    (1, "meaning", "later.md", "draft.md"),
    (None, "edit", "board.md", "--apply", "--keep", "latency", "--save"),
    (2, "edit", "board-2.md", "--apply"),
    (None, "personas", "new-book", *ABOUT),
    (0, "personas", "newer-book", *ABOUT),
    *[(None, "beta", "book", "--new-round")] * 3,
    (1, "personas", "calibrate", "book"),
    (1, "beta", "book", "--new-round"),
    (0, "beta", "book", "ana", "--continue"),
    (None, "ask", "Bo", "Why?"),
    (0, "ask", "Hal", "Where?"),
    (None, "study", "source.md", *INTAKE),
    (9, "study", "source.md", *INTAKE, "--closed-book"),
    (None, "review", "--all"),
    (0, "review", "--all"),
    (None, "study", "source.md", "--deck", "cards.apkg"),
    (0, "study", "draft.md", "--deck", "more.apkg"),
    (None, "beta", "book", "--continuity"),
    (0, "beta", "book", "--continuity"),
)


def _command(*words):
    done = subprocess.run([sys.executable, "-m", "readthrough", *words], capture_output=True, text=True)
    return Outcome(done.returncode, done.stdout, done.stderr)


def _lay_out():
    draft = draft_of(2)
    reply = Reply(id="a", draft="d", name="Ana", taps=[Tap(passage=sketch(parse(draft).passages[0]), needle=1)])
    write("reply.txt", f"READTHROUGH REPLY\n{base64.b64encode(reply.model_dump_json().encode()).decode()}.\nEND")
    for name, text in (("draft", draft), ("later", draft.replace("river", "stream", 1)), ("board", TEXT)):
        write(f"{name}.md", text)
    write("source.md", source(2))
    write("board-2.md", TEXT)
    write("new-book/one.md", draft)
    write("newer-book/one.md", draft)
    make_story(chapters=1)


def _make(server):
    flags = (*server.flags, "--yes", "--json")
    _lay_out()
    for answers, *words in _COMMANDS:
        server.script = script_for("calibrate" if "calibrate" in words else words[0])
        if answers is not None:
            fail_after(server, answers, lambda _: Raw(401, {"error": "no"}))
        done = _command(*words, *flags)
        # A failing grader stops nothing, so a conversation is left unfinished by not answering.
        if answers and words[0] == "study":
            done = _command("study", "--say", "ok", "--json")
        done = (
            done
            if answers is not None and done.code == 3 and words[0] in ("study", "review")
            else to_the_end(_command, done)
        )
        assert (done.code != 0) == (answers is not None), (words, done)
    (waiting, *_) = _command("read", "source.md", "--model", "relay", "--json").json["waiting"]
    answer = json.dumps(fill(_command("seat", waiting["token"], "--json").json["schema"]))
    assert _command("seat", waiting["token"], "--turn", "1", "--answer", answer).code == 0
    write(config_path(), as_json(Config(model="fake", base_url=f"{server.address}/v1")))
    Unsent(Path(ROOT) / "drafts").keep("start", {"text": "Half a thought"})


def unpack(archive, root, server):
    with zipfile.ZipFile(archive) as kept:
        for name in kept.namelist():
            write(root / name, kept.read(name).decode().replace(ROOT, str(root)).replace(SERVER, server.address))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server() as server:
        root = Path(folder).resolve()
        archive = KEPT.resolve() / f"format-{FORMAT}.zip"
        if archive.exists():
            sys.exit(f"{archive} is there already.")
        os.environ["READTHROUGH_HOME"] = str(root / "home")
        (root / "drafts").mkdir()
        with chdir(root / "drafts"):
            _make(server)
        with zipfile.ZipFile(archive, "x", zipfile.ZIP_DEFLATED) as kept:
            for path in sorted(p for p in root.rglob("*") if p.is_file() and p.suffix not in _LEFT_OUT):
                text = path.read_bytes().decode().replace(str(root), ROOT).replace(server.address, SERVER)
                kept.writestr(path.relative_to(root).as_posix(), text)
