"""What `--model` and `--base-url` name, and what follows from that before any model is loaded."""

import os
import re
import shlex
import shutil
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel, Field

from ..errors import Action, InputError, Setting
from .connecting import provider_for
from .keys import kept
from .remembered import Fitness, remembered
from .services import CHATGPT, OWN_SERVER, Service, service_named

BUILT_IN = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
_SIZE = re.compile(r"(?<![\da-z.])(\d+(?:\.\d+)?)([bm])(?![a-z])")
_SMALL_UNDER_BILLIONS = 15
_OLLAMAS_MISTRAL = re.compile(r"mistral:(?:v?\d|latest|instruct|text).*", re.IGNORECASE)
"""A model's name and tag on the user's own server, which only looks like a provider and a model."""
_SEES_PICTURES = re.compile(r"claude|gemini|gpt-(?:4o|4\.\d|[5-9])")
SEE_MODELS = Action("To see what is at hand", "model")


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
    def relayed(self) -> bool:
        return Choice(spec=self.spec).provider == "relay"


class Choice(BaseModel):
    """A model and where to reach it. This comes from the user, never from a draft's folder."""

    spec: str = "local"
    base_url: str | None = None
    passed_on_to: str | None = Field(default=None, exclude=True)
    """The host that really runs it, if the server at its address only passes the text on."""
    typed_key: str | None = Field(default=None, exclude=True, repr=False)
    """One that is being tried, and is not yet in the keyring."""

    @property
    def provider(self) -> str:
        """The spec's prefix, or "server" for a bare name at a base URL."""
        prefix = self.spec.partition(":")[0]
        if prefix in ("local", "relay", "command"):
            return prefix
        if ":" not in self.spec or _OLLAMAS_MISTRAL.fullmatch(self.spec):
            return "server"
        return prefix if service_named(prefix) else "server"

    @property
    def service(self) -> Service:
        if self.provider in ("local", "relay", "command", "server"):
            return OWN_SERVER
        return service_named(self.provider) or OWN_SERVER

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
        if self.base_url or not self.service.is_hosted:
            return self.base_url or self.service.own_address()
        return str(provider_for(self.service, None, None).base_url)

    @property
    def host(self) -> str:
        if self.provider == "command":
            return self._words[0]
        return urlsplit(self.address or "").netloc.rpartition("@")[2]

    @property
    def _words(self) -> list[str]:
        try:
            words = shlex.split(self.name.replace("\\", "\\\\") if os.name == "nt" else self.name)
        except ValueError as error:
            raise InputError(f"The command in {self.spec!r} has a quotation mark that is never closed.") from error
        if not words:
            raise InputError("command: needs a program after it, as in command:llm.")
        return words

    def command_line(self) -> list[str]:
        """A program is never looked for in the working folder, which may be someone else's."""
        program, *arguments = self._words
        found = shutil.which(Path(program).expanduser())
        if not (found and Path(found).is_absolute()):
            raise InputError(f"There is no program {program} on the PATH. Name one that is, or give its full path.")
        return [found, *arguments]

    @property
    def on_this_machine(self) -> bool:
        return self.at_loopback and not self.passed_on_to

    @property
    def destination(self) -> str:
        """Where the text ends up, as a user is told."""
        if self.provider == "command":
            return f"the program {self.host}, and wherever that sends it"
        if self.passed_on_to:
            return f"{self.passed_on_to} (by way of {self.host})"
        return f"{self.host} (this machine)" if self.on_this_machine else self.host

    @property
    def at_loopback(self) -> bool:
        if self.provider == "command":
            return False
        name = urlsplit(self.address or "//localhost").hostname or ""
        try:
            return name == "localhost" or ip_address(name).is_loopback
        except ValueError:
            return False

    @property
    def key(self) -> str | None:
        if self.in_process:
            return None
        found = (os.environ.get(variable, "").strip() for variable in self.service.key_variables)
        key = self.typed_key or next(filter(None, found), None)
        return key or (kept(self.service.key_variables[0]) if self._takes_a_key else None)

    @property
    def _takes_a_key(self) -> bool:
        return self.service.is_hosted and bool(self.service.key_variables)

    @property
    def lacks_a_key(self) -> bool:
        """A gateway may need none."""
        if not self._takes_a_key or self.service.missing_extra:
            return False
        is_moved = any(name.startswith(self.provider.upper()) and name.endswith("_BASE_URL") for name in os.environ)
        return not (self.base_url or is_moved or self.key)

    @property
    def identity(self) -> str:
        """What is remembered of a model is remembered under this."""
        if self.provider == "local" and Path(self.name).expanduser().is_file():
            return f"local:{Path(self.name).expanduser().resolve()}"
        return f"{self.spec} at {self.host}" if self.base_url else self.spec

    @property
    def fitness(self) -> Fitness | None:
        return remembered().auditions.get(self.identity)

    @property
    def takes_pictures(self) -> bool:
        """A server is not sent any on a guess, since it may refuse the whole brief, or drop them and say nothing."""
        if self.in_process or self.provider == "command":
            return False
        if (fitness := self.fitness) and fitness.sees_pictures:
            return not fitness.rough
        return self.service.is_hosted and bool(_SEES_PICTURES.search(self.name))

    @property
    def small(self) -> bool:
        """Without an audition it is judged by name, which is all that a server tells."""
        if fitness := self.fitness:
            return fitness.small
        if size := _SIZE.search(self.name.lower()):
            return size[2] == "m" or float(size[1]) < _SMALL_UNDER_BILLIONS
        if self.provider in ("local", "ollama", "lmstudio") and not self.passed_on_to:
            return True
        return bool(re.search("nano|tiny|smol", self.name.lower()))

    def check(self) -> None:
        """Refuse a choice that cannot work, before anything is stored or sent."""
        if self.provider == "command":
            self.command_line()
        if (self.in_process or self.provider == "command") and self.base_url:
            raise InputError(
                "needs the name of a model on that server.", Setting("To name it", "model", "NAME"), about="base_url"
            )
        if self.service.is_hosted:
            provider_for(self.service, self.key, self.base_url)
        if (self.provider == "server" and not self.base_url) or not (self.in_process or self.name):
            raise InputError(
                f"Unknown model {self.spec!r}. Use local, relay, PROVIDER:NAME or command:PROGRAM.",
                SEE_MODELS,
                Setting("For a model on your own server", "base_url", "URL"),
            )
        if self.address and not re.fullmatch(
            r"https?://(?:[^\s/@]*@)?(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?(?:/\S*)?", self.address
        ):
            raise InputError(f"{self.address!r} is not a server's address. Give one like http://localhost:8000/v1.")
        if self.lacks_a_key:
            raise InputError(
                f"{self.spec} needs a key. Set {self.service.key_variables[0]}.",
                Action("To type one in", "model use", self.spec),
            )
        if self.provider == CHATGPT:
            from .chatgpt import SIGN_IN, is_signed_in

            if not is_signed_in():
                raise InputError("You are not signed in to ChatGPT.", SIGN_IN)
