"""An Ollama server on this machine may only pass a text on, to a model that runs elsewhere."""

import re
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError

from .choice import Choice

_CLOUD_TAG = re.compile(r":(?:[^:/]*-)?cloud$", re.IGNORECASE)
_CLOUD = "ollama.com"
_SECONDS_TO_LIST = 3


class _Listed(BaseModel):
    name: str = ""
    model: str = ""
    remote_host: str | None = None


class _Tags(BaseModel):
    models: list[_Listed] = []


def traced(choice: Choice) -> Choice:
    """`choice`, knowing where its server would pass the text on to. A bare address may be Ollama's too."""
    if choice.provider not in ("ollama", "server"):
        return choice
    host = _listed_host(choice) if choice.at_loopback else None
    if host is None and _CLOUD_TAG.search(choice.name.strip()):
        host = _CLOUD
    return choice.model_copy(update={"passed_on_to": host})


def _listed_host(choice: Choice) -> str | None:
    """A copy of a cloud model can have any name, so only the server's list tells."""
    import httpx2

    root = (choice.address or "").rstrip("/").removesuffix("/v1")
    headers = {"Authorization": f"Bearer {choice.key}"} if choice.key else {}
    try:
        listing = httpx2.get(f"{root}/api/tags", headers=headers, timeout=_SECONDS_TO_LIST, trust_env=False)
        tags = _Tags.model_validate_json(listing.content)
    except (httpx2.HTTPError, ValidationError):
        return None
    for listed in tags.models:
        if listed.remote_host and _short(choice.name) in (_short(listed.name), _short(listed.model)):
            return urlsplit(listed.remote_host).hostname or listed.remote_host
    return None


def _short(name: str) -> str:
    """Ollama ignores case, and fills in its own registry and the tag `latest`."""
    return name.strip().lower().removeprefix("registry.ollama.ai/").removeprefix("library/").removesuffix(":latest")
