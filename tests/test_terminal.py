"""What happens only on a terminal: questions, and live strips."""

import json

from .server import Raw
from .terminal import Session


def test_the_first_run_offers_the_choice_of_model_and_remembers_it(server, draft, monkeypatch, tmp_path):
    monkeypatch.setenv("OLLAMA_BASE_URL", f"{server.address}/v1")
    server.delay = 0.1
    server.tags = [{"name": "qwen3:32b"}]
    session = Session("read", draft)
    session.expect("It downloads 3.4 GB")
    session.expect("2. ollama:qwen3:32b")
    session.expect("Choose 1 to 3", "9")
    session.expect("Choose 1 to 3", "2")
    session.expect("Who is this for?", "harbour pilots")
    session.expect(" of 6")
    assert session.finish("page.html") == 0
    assert json.loads((tmp_path / "home" / "config.json").read_text())["model"] == "ollama:qwen3:32b"
    assert "harbour pilots" in server.calls[0].text
    assert Session("read", draft, "--quick").finish("page.html") == 0


def test_a_paid_run_asks_first(server, draft):
    session = Session("read", draft, "--for", "x", "--model", "openai:gpt-4o", "--base-url", server.address)
    session.expect("Go ahead?", "n")
    assert session.finish("Nothing was sent.") == 1
    assert server.calls == []


def test_the_same_command_offers_to_go_on_and_then_to_recast(command, server, draft):
    server.script = lambda call: Raw(401, {"error": "no"}) if call.passage == 3 else None
    command("read", draft, *server.flags)
    server.script = lambda call: {"wrong_audience": "boatmen" not in call.text, "better_audience": "boatmen"}
    session = Session("read", draft, *server.flags)
    session.expect("Go on with it?", "")
    session.expect("Read it again, for boatmen?", "y")
    assert session.finish("Read as prose, for boatmen") == 0
    assert len(server.asked("reader_1")) == 2
