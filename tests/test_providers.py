"""Each provider's protocol, and what happens when a server misbehaves."""

import json
import re
import threading
import time
from pathlib import Path

import pytest

from readthrough.runs import mind

from .checks import every
from .server import Raw, Server, fill


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(mind, "_FIRST_WAIT", 0.001)


def error(status, message, code=None, **headers):
    return Raw(status, {"error": {"message": message, "code": code}}, headers)


@pytest.mark.parametrize(
    ("model", "root", "variable", "header", "path"),
    [
        ("anthropic:claude-sonnet-5-5", "", "ANTHROPIC_API_KEY", "authorization", "/v1/messages"),
        ("openai:gpt-6.1-sol", "/v1", "OPENAI_API_KEY", "authorization", "/v1/chat/completions"),
        ("google:gemini-3.8-flash", "", "GOOGLE_API_KEY", "x-goog-api-key", "gemini-3.8-flash:generateContent"),
        ("ollama:llama3.2:3b", "/v1", "OLLAMA_API_KEY", "authorization", "/v1/chat/completions"),
    ],
)
def test_each_provider(command, server, draft, monkeypatch, model, root, variable, header, path):
    monkeypatch.setenv(variable, "secret-key")
    outcome = command("read", draft, "--model", model, "--base-url", server.address + root, "--json")
    assert outcome.code == 0, outcome.err
    assert every(path in call.path and "secret-key" in call.headers[header] and call.schema for call in server.calls)
    usage = outcome.json["usage"]
    assert usage["calls"] == len(server.calls)
    assert usage["input_tokens"] == sum(len(c.text) // 4 for c in server.calls)
    assert (usage["cost"] > 0) == ("Estimated cost" in outcome.err) == (not model.startswith("ollama"))
    assert f"goes to 127.0.0.1:{server.server_port}" in outcome.err
    assert any("small model" in caveat for caveat in outcome.json["caveats"]) == model.startswith("ollama")
    assert not any(b"secret-key" in file.read_bytes() for file in Path("..").rglob("*") if file.is_file())


def test_a_key_in_the_environment_is_not_a_choice(command, server, draft, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret-key")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.address}/v1")
    assert "built-in model" in command("read", draft).err
    assert server.calls == []
    command("read", draft, *server.flags, "--quick")
    assert "secret-key" not in json.dumps(server.calls[0].headers)


def test_settings_come_from_flag_then_variable_then_config(command, server, draft, monkeypatch, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "config.json").write_text(json.dumps({"model": "one", "base_url": f"{server.address}/v1"}))
    command("read", draft, "--quick")
    monkeypatch.setenv("READTHROUGH_MODEL", "two")
    monkeypatch.setenv("READTHROUGH_BASE_URL", f"{server.address}/v1")
    command("read", draft, "--quick")
    command("read", draft, "--quick", "--model", "three")
    assert [call.body["model"] for call in server.calls] == ["one", "two", "three"]


def test_a_missing_key_is_named_before_anything_is_stored(command, draft):
    outcome = command("read", draft, "--model", "anthropic:claude-sonnet-5-5")
    assert outcome.code == 2
    assert "anthropic:claude-sonnet-5-5 needs a key. Set ANTHROPIC_API_KEY." in outcome.err
    assert not Path(".readthrough").exists()


def test_retry_after_is_honoured(read, server):
    server.script = lambda call: error(429, "slow down", **{"Retry-After": 1}) if len(server.calls) == 1 else None
    read("--quick")
    first, second = server.calls
    assert second.at - first.at >= 1


@pytest.mark.parametrize(
    "fault", [error(500, "oops"), error(503, "busy"), Raw(body="<html>"), Raw(body=""), Raw(body={}), Raw(content="{")]
)
def test_passing_faults_are_retried_a_bounded_number_of_times(command, read, server, draft, fault):
    server.script = lambda call: fault if len(server.calls) < 3 else None
    assert read("--quick")["skim"]["would_open"]
    server.calls.clear()
    server.script = lambda call: fault
    assert command("read", draft, *server.flags, "--quick").code == 1
    assert 3 <= len(server.calls) <= 5


def test_a_hang_times_out_and_is_retried(read, server, monkeypatch):
    monkeypatch.setenv("READTHROUGH_TIMEOUT", "1")
    released = threading.Event()
    server.script = lambda call: released.wait(20) if len(server.calls) == 1 else released.set()
    assert read("--quick")["usage"]["calls"] == 1
    assert len(server.calls) >= 2


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (error(401, "Incorrect API key"), "did not accept the key"),
        (error(403, "Your input was flagged by moderation"), "flagged by moderation"),
        (error(404, "This model is only supported in v1/responses"), "only supported in v1/responses"),
        (error(404, "no such model", "model_not_found"), "does not know the model 'fake'"),
        (error(400, "maximum context length is 4096", "context_length_exceeded"), "does not fit the context"),
        (error(400, "request exceeds the available context size"), "does not fit the context"),
        (error(429, "later", **{"Retry-After": 3600}), "a wait of 60 minutes"),
        (Raw(message={"content": None, "refusal": "I can't help"}), "refused to answer (I can't help)"),
        (Raw(finish="length"), "ran out of room"),
        (Raw(prompt_tokens=64), "cut the text short"),
    ],
)
def test_lasting_faults_are_named_and_not_retried(command, server, draft, fault, said):
    server.script = lambda call: fault
    outcome = command("read", draft, *server.flags)
    assert outcome.code == 1
    assert len(server.calls) == 1
    assert said in outcome.err.splitlines()[-2]


def test_a_server_that_is_down(command, draft):
    with Server() as gone:
        pass
    outcome = command("read", draft, *gone.flags)
    assert outcome.code == 1
    assert "Cannot reach 127.0.0.1" in outcome.err


def test_concurrency_is_bounded(read, server):
    server.script = lambda call: time.sleep(0.02)
    read("--readers", 6, "--parallel", 3)
    assert server.most_at_once <= 3


def test_readers_and_the_skimmer_work_side_by_side(read, server):
    everyone = threading.Barrier(7, timeout=20)
    server.script = lambda call: everyone.wait() if call.passage == 1 or call.wants("would_open") else None
    read("--readers", 6)
    assert not everyone.broken


def test_max_cost_stops_the_run_resumably(command, server, draft):
    paid = ["--model", "openai:gpt-4o", "--base-url", f"{server.address}/v1"]
    stopped = command("read", draft, *paid, "--max-cost", "0.02")
    assert stopped.code == 1
    assert "--max-cost" in stopped.err
    journal = next(Path(".readthrough").glob("runs/*/journal.jsonl")).read_text().splitlines()
    assert 0 < sum(json.loads(line)["usage"]["cost"] for line in journal) <= 0.02
    assert command("resume", "--max-cost", "5", "--json").json["usage"]["calls"] == len(server.calls) == 24


def test_max_cost_needs_a_known_price(command, server, draft):
    outcome = command("read", draft, "--model", "openai:unheard-of", "--base-url", server.address, "--max-cost", "1")
    assert outcome.code == 2
    assert server.calls == []


@pytest.mark.parametrize(
    "wrapped",
    [
        "Here is my answer:\n{}",
        "```JSON\n{}\n```\nI hope that helps.",
        'So {"would_open": false}? No.\n</think>\n\n{}',
        "<think>Perhaps {this}.</think>{}",
        "```" + "\n" * 20_000 + "{}",
        None,
    ],
    ids=["preamble", "fence", "lone closer", "thinking", "many lines", "reasoning_content"],
)
def test_an_answer_is_found_wherever_a_local_model_puts_it(read, server, wrapped):
    def script(call):
        answer = json.dumps(fill(call.schema) | {"why": "It has a } in it."})
        if wrapped is None:
            return Raw(content="", message={"reasoning_content": answer})
        return Raw(content=wrapped.replace("{}", answer))

    server.script = script
    assert read("--quick")["skim"]["why"] == "It has a } in it."
    assert len(server.calls) == 1


def test_an_overloaded_service_is_waited_for_longer_than_a_passing_fault(read, server):
    server.script = lambda call: error(529, "Overloaded") if len(server.calls) < 8 else None
    assert read("--quick")["skim"]["would_open"]


def test_a_socks_proxy_is_tried_for_a_hosted_model(command, draft, monkeypatch):
    with Server() as gone:
        pass
    monkeypatch.setenv("OPENAI_API_KEY", "secret-key")
    for variable in ("HTTPS_PROXY", "https_proxy"):
        monkeypatch.setenv(variable, f"socks5://127.0.0.1:{gone.server_port}")
    outcome = command("read", draft, "--quick", "--model", "openai:gpt-4o", "--base-url", "https://gateway.invalid/v1")
    assert outcome.code == 1
    assert "Cannot reach gateway.invalid" in outcome.err


@pytest.mark.parametrize(
    "sentence", ["雨が降る前に、母は洗濯物を取り込んだ。", "Перед дождём мать сняла бельё с верёвки. "]
)
@pytest.mark.parametrize("is_cut", [True, False])
def test_a_prompt_cut_to_half_the_context_is_noticed_in_any_script(command, server, sentence, is_cut):
    Path("draft.txt").write_text("\n\n".join([sentence * 8] * 24), "utf-8")

    def script(call):
        if call.wants("far_apart"):
            return Raw(prompt_tokens=2050 if is_cut or len(server.asked("far_apart")) == 1 else 2090)
        return None

    server.script = script
    outcome = command("read", "draft.txt", *server.flags, "--readers", 1)
    assert ("cut the text short" in outcome.err) == is_cut


def test_a_reasoning_model_has_room_to_think_and_its_estimate_allows_for_that(command, server, draft):
    estimates = []
    for model in ("openai:gpt-4o", "openai:gpt-6.1-sol"):
        said = command("read", draft, "--quick", "--model", model, "--base-url", server.address).err
        estimates.append(int(re.search(r"cost: ([\d,]+) tokens", said)[1].replace(",", "")))
    assert [call.body["max_completion_tokens"] for call in server.calls] == [8000, 32_000]
    assert estimates[1] - estimates[0] == 600


def test_a_server_of_ones_own_gets_a_limit_unless_it_refuses_one(read, server):
    too_large = error(400, "'max_tokens' or 'max_completion_tokens' is too large: 16000. Its context length is 8192")
    server.script = lambda call: too_large if "max_tokens" in call.body else None
    assert read()["failures"] == {}
    assert server.calls[0].body["max_tokens"] == 16_000
    assert sum("max_tokens" in call.body for call in server.calls) == 1
