"""Finding, choosing and checking a model."""

import json
from pathlib import Path

import pytest

from readthrough import parse
from readthrough.minds.at_hand import A_THOUSAND_WORDS
from readthrough.reading.estimate import reading_tokens
from readthrough.reading.inputs import ReadInputs

from .checks import every
from .file_keyring import entries
from .scripts import able
from .server import Raw, Server
from .terminal import Session


def offers(command):
    return {offer["spec"]: offer for offer in command("model", "--json").json["at_hand"]}


def stored_anywhere(secret):
    return any(secret.encode() in file.read_bytes() for file in Path("..").rglob("*") if file.is_file())


def test_what_is_at_hand_is_listed_and_nothing_is_sent(command, internet, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{internet.server_port}")
    internet.tags = [
        {"name": "qwen3:32b"},
        {"name": "nomic-embed-text:latest"},
        {"name": "mine:latest", "remote_host": "https://ollama.com:443"},
    ]
    for provider in ("OPENAI", "OPENROUTER", "GROQ"):
        monkeypatch.setenv(f"{provider}_API_KEY", "zzsecret")
    with Server() as studio:
        studio.pages["/v1/models"] = {"data": [{"id": "google/gemma-3-27b"}]}
        monkeypatch.setenv("LMSTUDIO_BASE_URL", f"{studio.address}/v1")
        found = offers(command)
        printed = command("model").out
    assert found["ollama:qwen3:32b"]["goes_to"] is None
    assert found["lmstudio:google/gemma-3-27b"]["cost"] == "Free."
    assert found["ollama:mine:latest"]["goes_to"].startswith("ollama.com")
    assert not any("embed" in spec or "anthropic" in spec for spec in found)
    assert every(found[spec]["goes_to"] == "api.openai.com" for spec in found if spec.startswith("openai:"))
    assert found["openrouter:"]["needs"] == "name"
    assert "for a 1,000-word read" in printed
    assert 'pip install "pydantic-ai-slim[groq]"' in printed
    assert "In use: The built-in one" in printed
    assert "zzsecret" not in printed
    assert internet.calls == studio.calls == []


def test_the_listed_cost_is_that_of_a_real_estimate():
    example = (Path(__file__).parent.parent / "bench" / "drafts" / "the-hives.md").read_text("utf-8")
    document = parse(example)
    estimate = reading_tokens(ReadInputs(title="", document=document, kind="prose", kind_reason=""))
    assert [tokens * 1000 / document.words for tokens in estimate] == pytest.approx(A_THOUSAND_WORDS, rel=0.15)


@pytest.mark.parametrize("host", ["0.0.0.0:{}", ":{}", "http://127.0.0.1:{}/", '"localhost:{}"'])
def test_ollama_host_is_read_as_ollama_reads_it(command, server, monkeypatch, host):
    monkeypatch.setenv("OLLAMA_HOST", host.format(server.server_port))
    server.tags = [{"name": "qwen3:32b"}]
    assert offers(command)["ollama:qwen3:32b"]["goes_to"] is None


@pytest.mark.parametrize(
    ("model", "variables", "host", "header"),
    [
        ("openrouter:openai/gpt-4o", {"OPENROUTER_API_KEY": "theirs"}, "openrouter.ai", "authorization"),
        ("openai-responses:gpt-4o", {"OPENAI_API_KEY": "theirs"}, "api.openai.com", "authorization"),
        (
            "azure:gpt-4o",
            {
                "AZURE_OPENAI_API_KEY": "theirs",
                "AZURE_OPENAI_ENDPOINT": "https://ours.openai.azure.com",
                "OPENAI_API_VERSION": "2024-10-21",
            },
            "ours.openai.azure.com",
            "api-key",
        ),
    ],
)
def test_any_provider_is_reached_by_its_own_name(command, internet, draft, monkeypatch, model, variables, host, header):
    monkeypatch.setenv("OPENAI_API_KEY", "zzopenai")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    outcome = command("read", draft, "--quick", "--model", model, "--json")
    (call,) = internet.calls
    assert f"goes to {host}" in outcome.err
    assert call.headers["host"] == host
    assert "theirs" in call.headers[header]
    assert "zzopenai" not in str(call.headers)
    assert not call.body.get("store", call.path.endswith("/responses"))
    assert outcome.json["usage"]["cost"] > 0


def test_an_openai_accounts_details_go_to_no_other_provider(command, internet, draft, monkeypatch):
    monkeypatch.setenv("OPENROUTER_API_KEY", "theirs")
    monkeypatch.setenv("OPENAI_ORG_ID", "zzorganisation")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: zzpassword")
    assert command("read", draft, "--quick", "--model", "openrouter:openai/gpt-4o").code == 0
    assert "zz" not in str(internet.calls[0].headers)


@pytest.mark.parametrize(
    ("model", "said"),
    [
        ("bedrock:any", 'pip install "pydantic-ai-slim[bedrock]"'),
        ("azure:any", "AZURE_OPENAI_ENDPOINT"),
        ("deepseek:any", "Set DEEPSEEK_API_KEY"),
        ("openai-chatgpt:any", "not signed in"),
        ("nobody:any", "Unknown model"),
    ],
)
def test_what_a_provider_lacks_is_named(command, draft, model, said):
    outcome = command("read", draft, "--model", model)
    assert outcome.code == 2
    assert said in outcome.err


def test_ollamas_mistral_is_not_sent_to_the_company(command, server, draft, monkeypatch):
    monkeypatch.setenv("MISTRAL_API_KEY", "zzsecret")
    monkeypatch.setenv("READTHROUGH_BASE_URL", f"{server.address}/v1")
    assert command("read", draft, "--quick", "--model", "mistral:7b").code == 0
    assert server.calls[0].body["model"] == "mistral:7b"
    assert "zzsecret" not in str(server.calls[0].headers)


def use(command, server, name="tiny-1b"):
    return command("model", "use", name, "--base-url", f"{server.address}/v1")


def test_a_model_that_passes_is_remembered_and_trusted_whatever_its_name(command, server, draft):
    server.script = able
    outcome = use(command, server)
    assert "It is fit to read, edit and coach." in outcome.out
    assert len(server.calls) == 7
    server.script = lambda call: None
    reading = command("read", draft, "--json").json
    assert reading["model"]["spec"] == "tiny-1b"
    assert reading["caveats"] == []


@pytest.mark.parametrize(
    ("fault", "said", "rough", "small"),
    [
        (
            lambda call: None if call.wants("answer") else Raw(content="Hello!"),
            "could not give answers that can be used",
            True,
            True,
        ),
        (lambda call: call.wants("needle") and {"needle": 1}, "could not tell dull writing from vivid", True, True),
        (lambda call: "Tolliver" in call.text and {"sentence": 2}, "missed a plain fault of order", False, True),
        (lambda call: "Marigold" in call.text and Raw(prompt_tokens=2050), "larger context", False, False),
    ],
)
def test_the_audition_chooses_the_steps(command, server, draft, fault, said, rough, small):
    server.script = lambda call: fault(call) or able(call)
    assert said in use(command, server, "giant-400b").out
    reading = command("read", draft, "--json").json
    assert reading["model"]["rough"] == reading["counted"] == rough
    assert reading["model"]["small"] == small
    assert reading["failures"] == {}
    server.script = able
    assert command("model", "check", "--json").json["fitness"]["rough"] is False
    assert command("read", draft, "--json").json["counted"] is False


def test_a_servers_own_fault_is_no_verdict_and_changes_nothing(command, server, tmp_path):
    server.script = lambda call: Raw(404, {"error": "no such model"})
    assert use(command, server).code == 1
    assert command("model", "--json").json["in_use"]["offer"]["spec"] == "local"
    assert not (tmp_path / "home" / "models.json").exists()


def test_a_typed_key_is_kept_in_the_keyring_alone(command, internet, draft, with_keyring):
    internet.script = lambda call: able(call) if "zzright" in str(call.headers) else Raw(401, {"error": "no"})
    for key, code in (("zzwrong", 1), ("zzright", 0)):
        session = Session("model", "use", "openrouter:openai/gpt-4o")
        session.expect("to be kept in your keyring:", key)
        assert key not in session.expect("Go ahead?", "")
        assert session.finish("did not accept the key" if code else "fit to read") == code
        assert list(entries().values()) == ([] if code else [key])
    assert command("read", draft, "--quick").code == 0
    assert not stored_anywhere("zzright")
    command("model", "forget", "openrouter")
    assert entries() == {}
    assert "needs a key" in command("model").out


def test_without_a_keyring_the_environment_is_named(command):
    outcome = command("model", "use", "openrouter:openai/gpt-4o")
    assert outcome.code == 2
    assert "no keyring" in outcome.err
    assert "OPENROUTER_API_KEY" in outcome.err


def test_a_price_can_be_given_for_a_new_model(command, server, draft):
    new = ["--model", "openai:unheard-of", "--base-url", server.address, "--quick", "--max-cost", "1", "--json"]
    assert "readthrough model price openai:unheard-of IN OUT" in command("read", draft, *new).err
    assert command("model", "price", "openai:unheard-of", "nan", "1").code == 2
    command("model", "price", "openai:unheard-of", "2", "10")
    usage = command("read", draft, *new).json["usage"]
    assert usage["cost"] == pytest.approx((2 * usage["input_tokens"] + 10 * usage["output_tokens"]) / 1e6)


def test_choosing_the_built_in_model_fetches_nothing_and_drops_the_address(command, server, tmp_path):
    server.script = able
    use(command, server)
    assert "rough reader" in command("model", "use", "local").out
    assert json.loads((tmp_path / "home" / "config.json").read_text())["base_url"] is None


def test_a_program_that_answers_nothing_is_shown_and_not_chosen(command):
    outcome = command("model", "use", "command:echo Error: no key set")
    assert outcome.code == 1
    assert "It said: Error: no key set" in outcome.err
    assert command("model", "--json").json["in_use"]["offer"]["spec"] == "local"
