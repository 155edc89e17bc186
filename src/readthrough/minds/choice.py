"""What `--model` and `--base-url` name, and what follows from that before any model is loaded."""

import os
import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from pydantic import BaseModel, Field

from ..errors import InputError

BUILT_IN = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
KEY_VARIABLES = {
    "anthropic": ("ANTHROPIC_API_KEY",),
    "openai": ("OPENAI_API_KEY",),
    "google": ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
    "ollama": ("OLLAMA_API_KEY",),
    "server": ("READTHROUGH_API_KEY",),
}
_ADDRESSES = {
    "anthropic": ("ANTHROPIC_BASE_URL", "https://api.anthropic.com"),
    "openai": ("OPENAI_BASE_URL", "https://api.openai.com/v1"),
    "google": ("GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com"),
    "ollama": ("OLLAMA_BASE_URL", "http://localhost:11434/v1"),
}
_SIZE = re.compile(r"(?<![\da-z.])(\d+(?:\.\d+)?)([bm])(?![a-z])")
_SMALL_UNDER_BILLIONS = 15


class ModelInfo(BaseModel):
    """What a result says of the model behind it."""

    spec: str
    name: str
    small: bool = False
    rough: bool = False
    """Too small to follow full briefs, so jobs lean on code."""
    judges: list[str] = []
    """The models named for the judges, if any were."""

    @property
    def rough_judges(self) -> bool:
        return self.rough and not self.judges

    @property
    def relayed(self) -> bool:
        return Choice(spec=self.spec).provider == "relay"


class Choice(BaseModel):
    """A model and where to reach it. This comes from the user, never from a draft's folder."""

    spec: str = "local"
    base_url: str | None = None
    passed_on_to: str | None = Field(default=None, exclude=True)
    """The host that really runs it, if the server at its address only passes the text on."""

    @property
    def provider(self) -> str:
        """The spec's prefix, or "server" for a bare name at a base URL."""
        prefix = self.spec.partition(":")[0]
        return prefix if prefix in ("local", "relay", *_ADDRESSES) else "server"

    @property
    def in_process(self) -> bool:
        """Whether Readthrough itself sends the text nowhere."""
        return self.provider in ("local", "relay")

    @property
    def name(self) -> str:
        return self.spec if self.provider == "server" else self.spec.partition(":")[2]

    @property
    def address(self) -> str | None:
        """Where the text goes; None if it stays in this process."""
        if self.base_url or self.provider not in _ADDRESSES:
            return self.base_url
        variable, usual = _ADDRESSES[self.provider]
        return os.environ.get(variable) or usual

    @property
    def host(self) -> str:
        return urlsplit(self.address or "").netloc.rpartition("@")[2]

    @property
    def on_this_machine(self) -> bool:
        return self.at_loopback and not self.passed_on_to

    @property
    def destination(self) -> str:
        """Where the text ends up, as a user is told."""
        if self.passed_on_to:
            return f"{self.passed_on_to} (by way of {self.host})"
        return f"{self.host} (this machine)" if self.on_this_machine else self.host

    @property
    def at_loopback(self) -> bool:
        name = urlsplit(self.address or "//localhost").hostname or ""
        try:
            return name == "localhost" or ip_address(name).is_loopback
        except ValueError:
            return False

    @property
    def key(self) -> str | None:
        found = (os.environ.get(variable, "").strip() for variable in KEY_VARIABLES.get(self.provider, ()))
        return next(filter(None, found), None)

    @property
    def small(self) -> bool:
        """Judged by name, which is all that a server tells."""
        if size := _SIZE.search(self.name.lower()):
            return size[2] == "m" or float(size[1]) < _SMALL_UNDER_BILLIONS
        if self.provider in ("local", "ollama") and not self.passed_on_to:
            return True
        return bool(re.search("nano|tiny|smol", self.name.lower()))

    def check(self) -> None:
        """Refuse a choice that cannot work, before anything is stored or sent."""
        if self.in_process and self.base_url:
            raise InputError("--base-url needs the name of a model on that server: add --model NAME.")
        if (self.provider == "server" and not self.base_url) or not (self.in_process or self.name):
            raise InputError(
                f"Unknown model {self.spec!r}. Use local, relay, anthropic:NAME, openai:NAME, google:NAME, "
                "ollama:NAME, or NAME with --base-url."
            )
        if self.address and not re.fullmatch(
            r"https?://(?:[^\s/@]*@)?(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?(?:/\S*)?", self.address
        ):
            raise InputError(f"{self.address!r} is not a server's address. Give one like http://localhost:8000/v1.")
        hosted = self.provider in ("anthropic", "openai", "google") and self.address == _ADDRESSES[self.provider][1]
        if hosted and not self.key:
            raise InputError(f"{self.spec} needs a key. Set {KEY_VARIABLES[self.provider][0]}.")
