"""The services that a model can be named at. pydantic-ai makes the client for each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Service:
    label: str
    known_as: str
    """Its name in pydantic-ai."""
    key_variables: tuple[str, ...]
    address_variable: str = ""
    usual_address: str | None = None
    is_hosted: bool = True
    """Whether it needs a key and has a price list. One that is not is the user's own server."""


SERVICES = {
    "anthropic": Service(
        "Anthropic", "anthropic", ("ANTHROPIC_API_KEY",), "ANTHROPIC_BASE_URL", "https://api.anthropic.com"
    ),
    "openai": Service("OpenAI", "openai-chat", ("OPENAI_API_KEY",), "OPENAI_BASE_URL", "https://api.openai.com/v1"),
    "google": Service(
        "Google",
        "google",
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        "GOOGLE_GEMINI_BASE_URL",
        "https://generativelanguage.googleapis.com",
    ),
    "ollama": Service(
        "Ollama", "ollama", ("OLLAMA_API_KEY",), "OLLAMA_BASE_URL", "http://localhost:11434/v1", is_hosted=False
    ),
}
OWN_SERVER = Service("Your own server", "openai-chat", ("READTHROUGH_API_KEY",), is_hosted=False)
PREFIXES = ", ".join(f"{name}:NAME" for name in SERVICES)
