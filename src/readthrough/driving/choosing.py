"""Offer the models that are at hand, make the one that is picked ready, and remember it."""

from ..errors import Action, InputError
from ..minds.at_hand import at_hand
from ..minds.choice import Choice
from ..minds.keys import has_keyring, keep
from ..minds.own_servers import traced
from ..minds.services import CHATGPT, service_named
from ..storage import as_json, write_atomically, write_keeping_old
from .config import config_path, saved_config
from .front import Front

_OTHERWISE = (
    "With a key for any other provider, type PROVIDER:NAME, as in openrouter:NAME or anthropic:NAME.\n"
    "With a coding agent and no key, Readthrough's skill lets the agent be the readers."
)


def offered_choice(front: Front) -> Choice:
    offers = {str(number): offer for number, offer in enumerate(at_hand(), 1)}
    lines = [f"{number:>3}. {offer.label}\n     {offer.terms}" for number, offer in offers.items()]
    front.say("\n".join(["Which model should read your drafts?", *lines, _OTHERWISE]))
    while True:
        picked = front.ask(f"Choose 1 to {len(offers)} [1]") or "1"
        try:
            return made_ready(Choice(spec=offers[picked].spec if picked in offers else picked), front)
        except InputError as error:
            front.tell(error.notice)


def made_ready(choice: Choice, front: Front) -> Choice:
    """With whatever name, key or sign-in it lacks, as far as the user can be asked for those."""
    if choice.provider == "server" and not choice.base_url and service_named(choice.spec):
        choice = choice.model_copy(update={"spec": f"{choice.spec}:"})
    if choice.provider == CHATGPT:
        choice = _on_the_plan(choice, front)
    elif not (choice.name or choice.in_process or choice.service.missing_extra):
        name = front.ask(f"The name of the model, as {choice.service.label} gives it:")
        if not name:
            raise InputError(f"Give the model's name too, as in {choice.provider}:NAME.")
        choice = choice.model_copy(update={"spec": choice.spec + name})
    if (choice.lacks_a_key or choice.typed_key) and not has_keyring():
        variable = choice.service.key_variables[0]
        raise InputError(f"This computer has no keyring to keep a key in. Set {variable} in the environment.")
    if choice.lacks_a_key:
        key = front.ask_secret(f"Your {choice.service.label} key, to be kept in your keyring:")
        choice = choice.model_copy(update={"typed_key": key})
    if choice.typed_key and not (choice.typed_key.isascii() and choice.typed_key.isprintable()):
        raise InputError("That is not a key: it has a character that no key has. Copy it again.")
    choice = traced(choice)
    choice.check()
    return choice


def _on_the_plan(choice: Choice, front: Front) -> Choice:
    from ..minds.chatgpt import plans_models

    models = plans_models(front)
    if choice.name and choice.name not in models:
        raise InputError(f"Your plan has no model {choice.name}. It has {', '.join(models)}.")
    if not choice.name and models[1:]:
        front.say(
            f"Your plan also has {', '.join(models[1:])}.", Action("For one of those", "model use", f"{CHATGPT}:NAME")
        )
    return Choice(spec=f"{CHATGPT}:{choice.name or models[0]}")


def remember_model(choice: Choice) -> None:
    """An address saved for the last model goes with it, or it would be sent the new provider's key."""
    if choice.typed_key:
        keep(choice.service.key_variables[0], choice.typed_key)
    config = saved_config()
    write = write_keeping_old if config.base_url not in (None, choice.base_url) else write_atomically
    spec = choice.identity if choice.provider == "local" else choice.spec
    write(config_path(), as_json(config.model_copy(update={"model": spec, "base_url": choice.base_url})))
