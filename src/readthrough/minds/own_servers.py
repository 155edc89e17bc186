"""What a server of the user's own says that it has. It may only pass a text on, to a model that runs elsewhere."""

import re
from typing import TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError

from .choice import Choice

_CLOUD_TAG = re.compile(r":(?:[^:/]*-)?cloud$", re.IGNORECASE)
_CLOUD = "ollama.com"
_SECONDS_TO_LIST = 3
L = TypeVar("L", bound=BaseModel)


class _Tagged(BaseModel):
    name: str = ""
    model: str = ""
    remote_host: str | None = None

    @property
    def passed_on_to(self) -> str | None:
        return urlsplit(self.remote_host or "").hostname or self.remote_host


class _Tags(BaseModel):
    models: list[_Tagged] = []


class _Served(BaseModel):
    id: str


class _Models(BaseModel):
    data: list[_Served] = []


def traced(choice: Choice) -> Choice:
    """`choice`, knowing where its server would pass the text on to. A bare address may be Ollama's too."""
    if choice.provider not in ("ollama", "server"):
        return choice
    return _traced_in(_listing(choice, "/api/tags", _Tags) if choice.at_loopback else _Tags(), choice)


def running_models() -> list[Choice]:
    """The chat models of a running Ollama or LM Studio."""
    tags = _listing(Choice(spec="ollama:"), "/api/tags", _Tags)
    found = [_traced_in(tags, Choice(spec=f"ollama:{tagged.name}")) for tagged in tags.models]
    studio = _listing(Choice(spec="lmstudio:"), "/v1/models", _Models)
    found += [Choice(spec=f"lmstudio:{served.id}") for served in studio.data]
    return [choice for choice in found if choice.name and "embed" not in choice.name.lower()]


def _traced_in(tags: _Tags, choice: Choice) -> Choice:
    """A copy of a cloud model can have any name, so only the server's list tells."""
    same = (one for one in tags.models if _short(choice.name) in (_short(one.name), _short(one.model)))
    host = next((one.passed_on_to for one in same if one.passed_on_to), None)
    if host is None and _CLOUD_TAG.search(choice.name.strip()):
        host = _CLOUD
    return choice.model_copy(update={"passed_on_to": host})


def _listing(choice: Choice, path: str, shape: type[L]) -> L:
    """Empty if nothing there answers as that kind of server does."""
    import httpx2

    root = (choice.address or "").rstrip("/").removesuffix("/v1")
    headers = {"Authorization": f"Bearer {choice.key}"} if choice.key else {}
    try:
        listing = httpx2.get(root + path, headers=headers, timeout=_SECONDS_TO_LIST, trust_env=False)
        return shape.model_validate_json(listing.content)
    except (httpx2.HTTPError, httpx2.InvalidURL, ValidationError):
        return shape()


def _short(name: str) -> str:
    """Ollama ignores case, and fills in its own registry and the tag `latest`."""
    return name.strip().lower().removeprefix("registry.ollama.ai/").removeprefix("library/").removesuffix(":latest")
