"""A text, and a key, go only where the user sent them; and what is kept of a text is as private as the text."""

import json
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

from .drafts import draft_of, marker
from .files import para, word
from .jobs import to_the_end
from .scripts import ANSWER, EASIER, INTAKE, TEXT, coach, scripted, source
from .server import Server
from .stories import make_story, write
from .terminal import Session

DIARY = "Tuesday. I did not tell Marta about the letter from the clinic, and I slept badly on it. " * 12
KEYED = [
    ("openai:gpt-4o", "OPENAI_API_KEY", "OPENAI_BASE_URL", "/v1"),
    ("anthropic:claude-sonnet-5-5", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", ""),
    ("google:gemini-3.8-flash", "GOOGLE_API_KEY", "GOOGLE_GEMINI_BASE_URL", ""),
]


@pytest.fixture
def other():
    with Server() as other:
        yield other


def make_default(server):
    config = {"model": "mine", "base_url": f"{server.address}/v1"}
    write(Path(os.environ["READTHROUGH_HOME"], "config.json"), json.dumps(config))


@pytest.mark.parametrize("diary", ["diary/diary.md", "blog/diary.md"])
def test_again_refuses_what_is_no_version_of_anything(command, server, diary):
    write("blog/post.md", draft_of(2))
    write(diary, DIARY)
    command("read", "blog/post.md", *server.flags)
    server.calls.clear()
    refused = command("again", diary)
    assert refused.code == 2
    assert "not a version of anything" in refused.err
    assert server.calls == []


def test_a_text_that_only_quotes_a_piece_is_no_version_of_it(read, command, draft):
    draft.write_text(draft_of(1))
    read()
    days = " ".join(f"On day {n} I walked {n + 3} miles and saw {n + 9} crows." for n in range(40))
    write("diary.md", f"{days}\n\n{draft_of(1)}")
    assert command("again", "diary.md").code == 2


def test_a_named_reading_lends_its_readers_to_another_text_but_not_its_model(read, command, server, other):
    run = read()["run"]
    make_default(other)
    write("diary.md", DIARY)
    assert command("again", "diary.md", "--run", run).code == 0
    assert not any("clinic" in call.text for call in server.calls)
    assert any("clinic" in call.text for call in other.calls)


def test_a_variable_does_not_carry_a_follow_up_off_the_machine(read, command, server, other, monkeypatch):
    read()
    monkeypatch.setenv("READTHROUGH_MODEL", "ollama:big:cloud")
    monkeypatch.setenv("READTHROUGH_BASE_URL", f"{other.address}/v1")
    assert command("ask", "S", "Why?").code == 0
    assert other.calls == []


def test_another_projects_readers_are_not_borrowed(read, tmp_path):
    write(".first-reader/audience.json", json.dumps({"venue": "a port newsletter", "readers": {"fan": {}}}))
    write(tmp_path / "elsewhere" / "a.md", draft_of(2))
    assert read(source=tmp_path / "elsewhere" / "a.md")["audience"]["audience"] != "a port newsletter"


def test_each_card_is_reviewed_by_its_own_sessions_model(command, server, other, monkeypatch):
    server.script = other.script = coach
    for number, flags in enumerate((server.flags, ["--model", "second", *other.flags[2:]], ["--model", "local"]), 1):
        write(f"{number}.md", source(2, first=10 * number))
        assert to_the_end(command, command("study", f"{number}.md", *INTAKE, *flags, "--json")).code == 0
    server.calls.clear()
    other.calls.clear()
    monkeypatch.setenv("READTHROUGH_MODEL", "fake")
    monkeypatch.setenv("READTHROUGH_BASE_URL", f"{server.address}/v1")
    outcome = command("review", "--all", "--json")
    while outcome.code == 3:
        outcome = command(
            "review", "--json", "--say", ANSWER if outcome.json["prompt"]["stage"] == "question" else "next"
        )
    assert len(outcome.json["attempts"]) == 3
    assert [[n for n in (1, 2, 3) if marker(10 * n) in call.text] for call in server.calls] == [[1]]
    assert [[n for n in (1, 2, 3) if marker(10 * n) in call.text] for call in other.calls] == [[2]]


@pytest.mark.parametrize("given_in", ["variable", "config"])
@pytest.mark.parametrize(("model", "key", "address", "root"), KEYED)
def test_a_key_goes_only_to_its_providers_address(
    command, draft, server, other, monkeypatch, given_in, model, key, address, root
):
    monkeypatch.setenv(key, "secret-key")
    monkeypatch.setenv(address, other.address + root)
    if given_in == "variable":
        monkeypatch.setenv("READTHROUGH_BASE_URL", f"{server.address}/v1")
    else:
        write("../home/config.json", json.dumps({"base_url": f"{server.address}/v1"}))
    assert command("read", draft, "--quick", "--model", model).code == 0
    assert len(server.calls) == 0
    assert len(other.calls) == 1
    monkeypatch.setenv("READTHROUGH_MODEL", model)
    assert command("read", draft, "--quick", "--base-url", f"{server.address}/v1").code == 2
    assert server.calls == []


def test_a_judges_key_does_not_go_to_the_address_of_another_judge(command, draft, server, other, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret-key")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{other.address}/v1")
    server.script = other.script = scripted({})
    write("new.md", draft_of(6).replace("river", "stream", 1))
    command("meaning", draft, "new.md", "--judge", "openai:gpt-4o", "--judge", "fake", *server.flags[2:])
    assert {call.body["model"] for call in server.calls} == {"fake"}
    assert {call.body["model"] for call in other.calls} == {"gpt-4o"}


def test_what_is_set_for_openai_does_not_reach_another_server(read, server, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "secret-org")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway-Key: secret-key\nAuthorization: Bearer secret-too")
    read("--quick")
    assert "secret" not in json.dumps(server.calls[0].headers)


@pytest.mark.parametrize("model", ["ollama:glm:cloud", "ollama:gpt-oss:120b-cloud", "ollama:Mine", "mine"])
def test_an_ollama_cloud_model_is_announced_and_asked_about(server, draft, model):
    server.tags = [{"name": "small:latest"}, {"name": "mine:latest", "remote_host": "https://ollama.com:443"}]
    session = Session("read", draft, "--for", "pilots", "--model", model, *server.flags[2:])
    session.expect("goes to ollama.com")
    session.expect("not known")
    session.expect("Go ahead?", "n")
    assert session.finish() == 1
    assert server.calls == []


def test_an_ollama_model_on_the_machine_is_free(command, server, draft):
    server.tags = [{"name": "cloudy:latest"}, {"name": "mine:latest", "remote_host": "https://ollama.com:443"}]
    outcome = command("read", draft, "--quick", "--model", "ollama:cloudy", *server.flags[2:])
    assert "(this machine)" in outcome.err
    assert "no charge" in outcome.out


def open_to_others(*folders):
    return [path for folder in folders for path in Path(folder).rglob("*") if path.stat().st_mode & 0o077]


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def test_all_that_comes_of_a_private_draft_is_private(command, read, server, draft, play, usual_umask):
    draft.write_text(source())
    Path("board.md").write_bytes(TEXT.encode())
    Path("page.html").write_text(f"<p>{TEXT.split(chr(10))[4]}</p>")
    for path in Path().iterdir():
        path.chmod(0o600)
    read("--export", "notes.docx")
    command("export", "report.md")
    command("invite", draft)
    play(command("read", draft, "--model", "relay", "--pace", 0, "--json"))
    server.script = scripted(EASIER)
    for edited in ("board.md", "page.html"):
        command("edit", edited, "--apply", "--band", "0-20", *server.flags)
    Path("board.md").write_text("Typed since.")
    command("edit", "board.md", "--undo")
    server.script = coach
    to_the_end(command, command("study", draft, *INTAKE, *server.flags, "--json"))
    command("study", "--notes", "notes.md")
    command("review", "--export", "deck.apkg")
    made = {"notes.docx", "report.md", "draft.invitation.html", "page.edited.md", "board.earlier-1.md", "deck.apkg"}
    assert made <= {path.name for path in Path().iterdir()}
    assert open_to_others(".", "../home", "../tmp") == []


def test_a_private_storys_rounds_are_private(command, server, usual_umask):
    make_story()
    Path("book/Chapters/ch-2.md").chmod(0o600)
    assert command("beta", "book", "--yes", *server.flags).code == 0
    assert open_to_others("book/_reviews", "book/.readthrough") == []


def test_what_is_made_from_an_ordinary_draft_can_be_handed_on(command, draft, usual_umask):
    draft.chmod(0o644)
    command("invite", draft)
    assert Path("draft.invitation.html").stat().st_mode & 0o777 == 0o644
    draft.chmod(0o600)
    command("invite", draft)
    assert Path("draft.invitation.html").stat().st_mode & 0o777 == 0o600


def files_in(*folders):
    return [path for folder in folders for path in Path(folder).rglob("*") if path.is_file()]


@pytest.mark.parametrize("blow", [signal.SIGHUP, signal.SIGKILL])
def test_an_unsaved_session_leaves_nothing_however_it_ends(server, draft, blow):
    server.script = coach
    session = Session("study", draft, "--no-save", *INTAKE, *server.flags)
    session.expect("Say ok", "ok")
    session.expect("Why simply?")
    session.kill(blow)
    assert files_in("..") == [Path("../drafts/draft.md")]


def test_a_closed_terminal_leaves_no_copy_made_for_the_screen(server):
    Path("a.docx").write_bytes(word(para("The door was blue.")))
    hang_up = f'{sys.executable} -c "import time; time.sleep(5)" & kill -HUP $PPID; wait; :'
    assert Session("edit", "a.docx", "--screen", hang_up, *server.flags).finish() != 0
    assert files_in("../tmp") == []


def test_a_deck_leaves_nothing_in_the_temporary_folder(command, server, draft):
    server.script = coach
    to_the_end(command, command("study", draft, *INTAKE, *server.flags, "--json"))
    assert command("review", "--export", "deck.apkg").code == 0
    assert files_in("../tmp") == []


@pytest.mark.parametrize("home", ["under the working folder", "forbidden"])
def test_a_relay_run_outlasts_the_temporary_folder(command, play, draft, tmp_path, monkeypatch, home):
    Path("file").touch()
    monkeypatch.setenv("READTHROUGH_HOME", str(Path("file/home" if home == "forbidden" else ".local").absolute()))
    run = command("read", draft, "--model", "relay", "--pace", 0, "--json").json["run"]
    shutil.rmtree(tmp_path / "tmp")
    (tmp_path / "tmp").mkdir()
    assert play(command("resume", run, "--json")).json["run"] == run
