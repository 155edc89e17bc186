"""Settings come from a flag, then a READTHROUGH_* variable, then the user's config file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from ..errors import Action, InputError, Setting
from ..minds.choice import Choice
from ..minds.own_servers import traced
from ..runs.folders import Relay
from ..storage import faults_in
from .choosing import offered_choice, remember_model
from .config import Limits, Variables, check_variables, config_path, saved_config
from .front import Front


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


def limits(options: Options) -> Limits:
    check_variables()
    given: dict[str, Any] = {"parallel": options.parallel, "max_cost": options.max_cost}
    try:
        return Limits(**{name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        raise InputError(f"A setting is out of range ({faults_in(error)}).") from error


def choose_model(options: Options, earlier: Choice | None = None) -> Choice:
    """A model that can be used. Someone who has never named one is offered those at hand."""
    choice = named_model(options, earlier)
    if choice is None:
        return _first_choice(options.front) if options.front.offers_models else Choice()
    choice.check()
    return choice


def named_model(options: Options, earlier: Choice | None = None) -> Choice | None:
    """`earlier` is the model of the run being followed up, which comes before the config file's.

    It comes before the variable's too, if that would carry off a text that has so far stayed on this machine.
    """
    check_variables()
    config = saved_config()
    spec = options.model or Variables().model or (earlier and earlier.spec) or config.model
    if not (spec or options.base_url or Variables().base_url or config.base_url):
        return None
    choice = _addressed(spec or "local", options, earlier)
    if earlier and not options.model and _stays(earlier) and not _stays(choice):
        choice = _addressed(earlier.spec, options, earlier)
    if spec is None and not options.judges:
        choice.base_url = options.base_url or Variables().base_url or config.base_url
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
            f"was given with no model, and the key for {choice.spec} would go to it.",
            Setting("To name the model that is at that address", "model", "NAME"),
            about="base_url",
        )


def _saved_address(choice: Choice, earlier: Choice | None = None) -> str | None:
    """An address belongs to the provider that it was given with, or it would be sent another's key.

    One that was given with no provider is the user's own server.
    """
    config = saved_config()
    given = [(Variables().model, Variables().base_url)]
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
        raise InputError("can be given three times at most, since there are three judges.", about="judges")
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
            raise InputError(f"{judge.spec} can judge only as the model of the whole run. Name another judge.")
    return list(map(traced, judges))


def _judges_at_base_url(judges: list[Choice]) -> str | None:
    """The one provider that `--base-url` can be meant for."""
    providers = {judge.provider for judge in judges if not judge.in_process}
    if "server" in providers:
        return "server"
    if len(providers) > 1:
        raise InputError("is one address, and these judges have several providers. Leave it out.", about="base_url")
    return next(iter(providers), None)


def _first_choice(front: Front) -> Choice:
    choice = offered_choice(front)
    remember_model(choice)
    front.say(
        f"Remembered in {config_path()}.",
        Action("To see what it is fit for", "model check"),
        Action("To change it", "model"),
    )
    return choice
