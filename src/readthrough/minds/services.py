"""Where a model can be: on a server of the user's own, or with any provider that pydantic-ai has."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args
from urllib.parse import urlsplit

os.environ["PYDANTIC_AI_NO_BANNER"] = os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] = "1"

CHATGPT = "openai-chatgpt"


@dataclass(frozen=True)
class Service:
    label: str
    known_as: str
    """Its name in pydantic-ai."""
    key_variables: tuple[str, ...]
    is_hosted: bool = True
    """Whether someone else runs it, and may charge."""
    own_address: Callable[[], str | None] = lambda: None
    missing_extra: str | None = None

    @property
    def provider_class(self) -> Any:
        from pydantic_ai.providers import infer_provider_class

        return infer_provider_class(self.known_as)

    @property
    def install_line(self) -> str:
        return f'pip install "pydantic-ai-slim[{self.missing_extra}]"'


def _ollamas_address() -> str:
    """OLLAMA_HOST is read as Ollama reads it: any part may be left out, and it may be an address to listen on."""
    if address := os.environ.get("OLLAMA_BASE_URL"):
        return address
    given = os.environ.get("OLLAMA_HOST", "").strip(" \"'").rstrip("/")
    if "://" not in given:
        given = f"http://{given}" if re.search(r":\d+(/|$)", given) else f"http://{given}:11434"
    parts = urlsplit(given)
    host = re.sub(r"^(?:0\.0\.0\.0|\[::\]|)(?=:|$)", "localhost", parts.netloc)
    return f"{parts.scheme}://{host}{parts.path}/v1"


def _own(label: str, known_as: str, key_variable: str, address: Callable[[], str | None]) -> Service:
    return Service(label, known_as, (key_variable,), is_hosted=False, own_address=address)


OWN_SERVER = _own("Your own server", "openai-chat", "READTHROUGH_API_KEY", lambda: None)
_OWN = {
    "ollama": _own("Ollama", "ollama", "OLLAMA_API_KEY", _ollamas_address),
    "lmstudio": _own(
        "LM Studio",
        "openai-chat",
        "LMSTUDIO_API_KEY",
        lambda: os.environ.get("LMSTUDIO_BASE_URL") or "http://localhost:1234/v1",
    ),
    "vllm": _own("vLLM", "vllm", "VLLM_API_KEY", lambda: os.environ.get("VLLM_BASE_URL") or "http://localhost:8000/v1"),
}


@cache
def service_named(name: str) -> Service | None:
    if name in _OWN:
        return _OWN[name]
    from pydantic_ai.exceptions import UserError
    from pydantic_ai.providers import infer_provider_class

    # Chat completions is the protocol that gateways speak. `openai-responses` names the other.
    known_as = "openai-chat" if name == "openai" else name
    try:
        provider = infer_provider_class(known_as)
    except ImportError as error:
        extra = re.search(r"pydantic-ai-slim\[([\w-]+)\]", str(error))
        usual = f"{name.upper().replace('-', '_')}_API_KEY"
        return Service(name.title(), known_as, (usual,), missing_extra=extra[1] if extra else name)
    except (ValueError, UserError):
        return None
    label = "ChatGPT" if name == CHATGPT else provider.__name__.removesuffix("Provider")
    # Pydantic's gateway has a key of its own, and must not be given that of the provider behind it.
    return Service(label, known_as, () if name.startswith("gateway/") else provider.credential_env_vars)


def hosted_services() -> dict[str, Service]:
    """Those that have chat models, each by its shortest name."""
    from pydantic_ai.models import OpenAIChatCompatibleProvider, known_model_names

    names = {model.partition(":")[0] for model in known_model_names()}
    names |= set(get_args(OpenAIChatCompatibleProvider.__value__))
    # Copilot's client presents itself as VS Code, which is not ours to suggest.
    names -= {"github", "github-copilot"}
    found: dict[str, Service] = {}
    for name in sorted(names):
        service = None if "/" in name else service_named(name)
        if service and service.is_hosted and all(service.label != other.label for other in found.values()):
            found[name] = service
    return found
