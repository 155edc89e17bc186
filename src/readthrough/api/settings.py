"""Settings come from a flag, then a READTHROUGH_* variable, then the user's config file."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from ..errors import InputError
from ..minds.choice import Choice
from ..minds.ollama import traced
from ..runs.folders import Relay
from ..spelling import Strict, meant
from ..storage import Stored, as_json, faults_in, home, read_record, write_atomically, write_keeping_old
from .front import Front

_OFFER = """Which model should read your drafts?
  1. The built-in one. Free and private, but a rough reader. It downloads 3.4 GB, once.
  2. Anthropic, 3. OpenAI or 4. Google. Much better readers. They need a key, cost money and get your text.
  5. A model that you run in Ollama.
(With a coding agent and no key, `readthrough skill install` lets the agent be the readers.)"""
_PROVIDERS = {"2": "anthropic", "3": "openai", "4": "google", "5": "ollama"}


@dataclass(frozen=True)
class Options:
    """What every job takes. None leaves a setting to the environment and the config file."""

    model: str | None = None
    base_url: str | None = None
    parallel: int | None = None
    max_cost: float | None = None
    fresh: bool = False
    yes: bool = False
    """Go ahead with work that is otherwise refused or asked about for its size or its cost."""
    front: Front = field(default_factory=Front)
    relay: Relay = field(default_factory=Relay)
    judges: Sequence[str] = ()
    """Models for the judges of meaning."""
    lint: str | None = None
    """A command to run on an edited draft."""
    say: str | None = None
    """The user's answer to the question that the run is waiting on."""


class Config(Stored, Strict):
    model: str | None = None
    base_url: str | None = None
    parallel: int | None = None
    max_cost: float | None = None
    timeout: float | None = None


class Limits(BaseModel):
    parallel: int = Field(default=8, ge=1)
    max_cost: float | None = Field(default=None, ge=0)
    timeout: float = Field(default=180, gt=0)


def config_path() -> Path:
    return home("config") / "config.json"


def _config() -> Config:
    return read_record(config_path(), Config) if config_path().exists() else Config()


def _variable(name: str) -> str | None:
    return os.environ.get(f"READTHROUGH_{name.upper()}") or None


def _check_variables() -> None:
    known = [name.upper() for name in (*Config.model_fields, "home", "api_key")]
    for variable in os.environ:
        prefix, _, name = variable.partition("_")
        if prefix == "READTHROUGH" and name not in known and (right := meant(name, known, likeness=0.85)):
            raise InputError(f"{variable} is set, but nothing reads it. Name it READTHROUGH_{right}.")


def limits(options: Options) -> Limits:
    _check_variables()
    config = _config()
    layers = {
        name: (getattr(options, name, None), _variable(name), getattr(config, name)) for name in Limits.model_fields
    }
    given = {name: next((value for value in values if value is not None), None) for name, values in layers.items()}
    try:
        return Limits.model_validate({name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        raise InputError(f"A setting is out of range ({faults_in(error)}).") from error


def choose_model(options: Options, earlier: Choice | None = None) -> Choice:
    """`earlier` is the model of the run being followed up, which comes before the config file's.

    It comes before the variable's too, if that would carry off a text that has so far stayed on this machine.
    """
    _check_variables()
    config = _config()
    spec = options.model or _variable("model") or (earlier and earlier.spec) or config.model
    if not (spec or options.base_url or _variable("base_url") or config.base_url):
        return _first_choice(options.front)
    choice = _addressed(spec or "local", options, earlier)
    if earlier and not options.model and _stays(earlier) and not _stays(choice):
        choice = _addressed(earlier.spec, options, earlier)
    if spec is None and not options.judges:
        choice.base_url = options.base_url or _variable("base_url") or config.base_url
    choice.check()
    return choice


def model_of_run(earlier: Choice, options: Options) -> Choice:
    """The same model at the same address, whatever the defaults have since become."""
    choice = traced(earlier.model_copy(update={"base_url": options.base_url or earlier.base_url}))
    _refuse_stray_address(choice, options)
    choice.check()
    return choice


def _stays(choice: Choice) -> bool:
    return choice.in_process or traced(choice).on_this_machine


def _addressed(spec: str, options: Options, earlier: Choice | None) -> Choice:
    choice = Choice(spec=spec)
    if choice.in_process:
        choice.base_url = None if options.judges else options.base_url
        return choice
    if earlier and earlier.spec == spec and not (options.base_url or options.model):
        choice.base_url = earlier.base_url
    else:
        choice.base_url = options.base_url or _saved_address(choice, earlier)
    _refuse_stray_address(choice, options)
    return traced(choice)


def _refuse_stray_address(choice: Choice, options: Options) -> None:
    if options.base_url and not options.model and choice.provider != "server" and choice.key:
        raise InputError(
            f"--base-url was given without --model, and the key for {choice.spec} would go to it. "
            "Name the model that is at that address."
        )


def _saved_address(choice: Choice, earlier: Choice | None = None) -> str | None:
    """An address belongs to the provider that it was given with, or it would be sent another's key.

    One that was given with no provider is the user's own server.
    """
    config = _config()
    given = [(_variable("model"), _variable("base_url"))]
    if earlier:
        given.append((earlier.spec, earlier.base_url))
    given.append((config.model, config.base_url))
    for spec, address in given:
        provider = Choice(spec=spec).provider if spec else "server"
        if address and provider == choice.provider:
            return address
    return None


def choose_judges(options: Options, main: Choice) -> list[Choice]:
    """A judge of the main model's provider is reached at the same address."""
    if len(options.judges) > 3:
        raise InputError("There are three judges, so --judge can be given three times at most.")
    judges = [Choice(spec=spec) for spec in options.judges]
    at_base_url = _judges_at_base_url(judges) if main.in_process and options.base_url else None
    for judge in judges:
        if judge.provider == main.provider:
            judge.base_url = main.base_url
        elif judge.provider == at_base_url:
            judge.base_url = options.base_url
        elif not judge.in_process:
            judge.base_url = _saved_address(judge)
        judge.check()
        if judge.in_process and not judge.provider == main.provider == "relay":
            raise InputError(f"{judge.spec} can judge only as the --model of the whole run. Name another --judge.")
    return list(map(traced, judges))


def _judges_at_base_url(judges: list[Choice]) -> str | None:
    """The one provider that `--base-url` can be meant for."""
    providers = {judge.provider for judge in judges if not judge.in_process}
    if "server" in providers:
        return "server"
    if len(providers) > 1:
        raise InputError("--base-url is one address, and these judges have several providers. Leave it out.")
    return next(iter(providers), None)


def remember_model(choice: Choice) -> None:
    """An address saved for the last model goes with it, or it would be sent the new provider's key."""
    config = _config()
    write = write_keeping_old if config.base_url else write_atomically
    write(config_path(), as_json(config.model_copy(update={"model": choice.spec, "base_url": None})))


def _first_choice(front: Front) -> Choice:
    picked = front.ask(f"{_OFFER}\nChoose 1 to 5 [1]")
    if picked is None:
        return Choice()
    while picked not in ("", "1", *_PROVIDERS):
        picked = front.ask("Choose 1 to 5 [1]") or ""
    choice = Choice()
    if picked in _PROVIDERS:
        choice = Choice(
            spec=f"{_PROVIDERS[picked]}:{front.ask('The name of the model, as its provider gives it') or ''}"
        )
        choice = traced(choice)
        choice.check()
    remember_model(choice)
    front.say(f"Remembered in {config_path()}. --model picks another for one run.")
    return choice
