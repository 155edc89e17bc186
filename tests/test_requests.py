"""What every job sends keeps within what each provider's documentation allows."""

import pytest

from .jobs import JOBS, to_the_end

EVERYWHERE = {"type", "title", "description", "enum", "anyOf", "items", "$defs", "$ref"}
EVERYWHERE |= {"properties", "required", "additionalProperties"}
BOUNDS = {"minimum", "maximum", "minItems", "maxItems"}
PROVIDERS = {
    # The request's fields, and the schema keywords allowed beyond those that all take. No temperature or top_p
    # is among the fields, since reasoning models refuse them.
    "anthropic:claude-sonnet-5-5": ("", {"max_tokens", "system", "messages", "output_config"}, set()),
    "openai:gpt-6.1-sol": ("/v1", {"max_completion_tokens", "messages", "response_format"}, BOUNDS),
    "google:gemini-3.8-flash": ("", {"contents", "systemInstruction", "generationConfig"}, BOUNDS),
    "ollama:llama3.3:70b": ("/v1", {"max_tokens", "messages", "response_format"}, BOUNDS),
}


def parts_of(schema):
    yield schema
    inner = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values(), *schema.get("anyOf", [])]
    for part in filter(None, [*inner, schema.get("items")]):
        yield from parts_of(part)


@pytest.mark.parametrize("name", JOBS)
@pytest.mark.parametrize("model", PROVIDERS)
def test_requests(command, server, monkeypatch, model, name):
    (root, fields, keywords) = PROVIDERS[model]
    provider = model.partition(":")[0]
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "key")
    JOBS[name].lay_out(server, command)
    flags = ("--model", model, "--base-url", server.address + root, "--yes", "--json")
    most = ("--readers", 12) if name == "read" else ()
    assert to_the_end(command, command(*JOBS[name].words, *flags, *most)).code == 0
    for call in server.calls:
        parts = list(parts_of(call.schema))
        assert set(call.body) - {"model", "stream"} == fields
        assert "temperature" not in call.body.get("generationConfig", {})
        assert {keyword for part in parts for keyword in part} <= EVERYWHERE | keywords
        assert all(set(part) == {"$ref"} for part in parts if "$ref" in part) or provider == "anthropic"
        assert all(set(part) <= {"anyOf", "title", "description"} for part in parts if "anyOf" in part)
        for part in (part for part in parts if "properties" in part):
            assert set(part["required"]) == set(part["properties"])
            assert provider in ("google", "ollama") or part["additionalProperties"] is False
        if provider == "anthropic":
            assert sum("anyOf" in part for part in parts) <= 16
            assert call.body["system"][-1]["cache_control"]["type"] == "ephemeral"


@pytest.mark.parametrize(("model", "shown"), [("fake", True), ("ollama:qwen3", True), ("openai:gpt-4o", False)])
def test_a_server_that_only_enforces_the_schema_is_also_told_it(command, server, draft, monkeypatch, model, shown):
    monkeypatch.setenv("OPENAI_API_KEY", "key")
    assert command("read", draft, "--model", model, "--base-url", f"{server.address}/v1").code == 0
    for call in server.asked("needle"):
        assert (call.schema["properties"]["got"]["description"] in call.text) == shown
        assert [message["role"] for message in call.body["messages"]].count("system") == 1
    assert len(server.asked("needle")) == 12
