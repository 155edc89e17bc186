"""The built-in model's path, through real llama.cpp, with a tiny model whose answers mean nothing."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from readthrough import ReadthroughError, load
from readthrough.driving.front import Front
from readthrough.locks import Lock
from readthrough.minds import weights
from readthrough.minds.choice import Choice
from readthrough.runs.private import private_place

from .drafts import EXAMPLE
from .hub import Hub
from .stories import make_story, write


@pytest.fixture
def hub(monkeypatch):
    hub = Hub()
    monkeypatch.setenv("HF_ENDPOINT", hub.address)
    monkeypatch.setattr(weights, "_BUILT_IN_BYTES", 1)
    yield hub
    hub.shutdown()
    hub.server_close()


@pytest.fixture
def example(folder):
    return Path(shutil.copy(EXAMPLE, folder))


def test_it_downloads_once_survives_a_cut_and_is_then_offline(command, hub, example, tmp_path):
    hub.cut_at = 50_000
    cut = command("read", example, "--quick")
    assert cut.code == 1
    assert "Downloading the built-in model" in cut.err
    assert "run the command again to go on" in cut.last_error
    hub.requests.clear()
    assert "Converting the model: 100%" in command("read", example, "--quick").err
    assert hub.requests == [("model.safetensors", 49_999)]
    assert [path.suffix for path in (tmp_path / "home" / "models").iterdir() if path.suffix != ".lock"] == [".gguf"]
    hub.requests.clear()
    assert "Downloading" not in command("read", example, "--quick").err
    assert hub.requests == []


def test_a_damaged_download_is_not_kept(command, hub, example):
    hub.damaged = True
    assert "arrived damaged" in command("read", example, "--quick").last_error
    hub.damaged = False
    assert "Converting the model: 100%" in command("read", example, "--quick").err


def test_a_model_that_cannot_tell_leaves_it_to_the_counts(command, hub, example):
    reading = command("read", example, "--context", "subscriber", "--json").json
    for reader in reading["readers"]:
        low = min(reader["notes"], key=lambda note: note["needle"])
        assert low["needle"] < -0.5
        assert low["quote"] in " ".join(block.text for block in load(EXAMPLE).blocks[4:6])
    assert "is a rough reader" in reading["caveats"][0]
    assert "--model" in reading["caveats"][0]
    assert reading["opinions"] == []
    assert reading["portrait"] is None
    assert "I didn't note that." in command("ask", "S", "Do you own a dog?").out
    assert re.search(r"Counted in \d+ words: .*\d+ abstract nouns", command("ask", "L", "Where did I lose you?").out)


@pytest.mark.parametrize(
    "sentence", ["O barco chega com a maré e volta a sair. ", "Das Boot kommt nicht mit der Flut. "]
)
def test_a_language_that_it_cannot_read_is_refused_before_any_download(command, hub, draft, sentence):
    draft.write_text(sentence * 9, "utf-8")
    make_story(chapters=1)
    write("book/Chapters/ch-1.md", sentence * 9)
    for refused in (command("read", draft), command("read", draft, "--quick"), command("beta", "book", "--yes")):
        assert refused.code == 2
        assert "reads only English" in refused.err
        assert "--model NAME" in refused.err
    assert hub.requests == []
    assert not Path("book/_reviews").exists()


def test_counts_are_shown_as_counts_and_what_it_cannot_know_is_withheld(command, hub, example):
    reading = command("read", example, "--json").json
    notes = [note["got"] for reader in reading["readers"] for note in reader["notes"]]
    assert {note.partition(" in ")[0] for note in notes} == {"Counted"}
    assert reading["summary"].startswith("These are counts")
    assert "leaned in" not in reading["summary"]
    assert [reader["recall"] for reader in reading["readers"]] == [None, None]
    assert reading["skim"]["what_it_is"] is None
    assert "None" not in Path(reading["report"]).read_text("utf-8")


@pytest.mark.parametrize("follow_up", [("read", "the-night-bake.md"), ("again",)])
def test_a_strong_model_casts_its_own_readers(command, hub, example, server, follow_up):
    stock = command("read", example, "--json").json["readers"][0]["knows"]
    strong = command(*follow_up, *server.flags, "--json").json
    assert [reader["knows"] for reader in strong["readers"]] == ["Some knows words."] * 2
    assert strong["audience"]["audience"] == "Some audience words."
    assert not any(stock in call.text for call in server.calls)


def test_two_runs_take_turns(hub, example):
    cores = Lock(private_place() / "locks" / "cores.lock", Front(), "")
    with cores:
        words = [sys.executable, "-m", "readthrough", "read", example, "--quick"]
        weights.model_file(Choice(), Front())
        second = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        assert any("Waiting for the built-in model" in line for line in second.stderr)
        assert not list(Path().rglob("journal.jsonl"))
    second.communicate(timeout=120)
    assert second.returncode == 0


def test_a_model_file_that_is_missing_or_is_not_one(command, hub, draft):
    assert "There is no model file" in command("read", draft, "--model", "local:nothing.gguf").err
    assert "not a GGUF" in command("read", draft, "--model", f"local:{draft}").err
    assert "answered 404" in command("read", draft, "--model", "local:some/repo/file.gguf").err


def test_nothing_is_fetched_when_the_hub_is_set_offline(command, hub, draft, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "true")
    assert "HF_HUB_OFFLINE is set" in command("read", draft).err
    assert hub.requests == []


def test_every_part_of_a_split_model_comes_from_one_commit(hub):
    parts = [f"big-0000{number}-of-00003.gguf" for number in (1, 2, 3)]
    hub.files = {name: b"GGUF" + name.encode() for name in parts[:2]}
    choice = Choice(spec=f"local:some/repo/Q4/{parts[1]}")
    with pytest.raises(ReadthroughError, match="answered 404"):
        weights.model_file(choice, Front())
    hub.files[parts[2]] = b"GGUF"
    hub.commit = "b" * 40
    first = weights.model_file(choice, Front())
    assert first.name == parts[0]
    assert sorted(file.name for file in first.parent.glob("*.gguf")) == parts
    assert set(hub.revisions) == {"a" * 40}
