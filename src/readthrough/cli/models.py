"""`model`, and the commands under it."""

from typing import TYPE_CHECKING

from cyclopts import App

from .flags import DEFAULTS, Flags

if TYPE_CHECKING:
    from ..reading.audition import Audition

model = App(name="model", help="Show the model in use and those at hand, choose one, or check it.")
_TRIALS = {
    "answers_validly": "Gives answers that can be used",
    "tells_dull_from_vivid": "Tells dull writing from vivid",
    "finds_a_fault_of_order": "Notices what it has not been told",
    "keeps_a_long_prompt": "Keeps all of a long text",
    "sees_pictures": "Sees pictures",
}


@model.default
def show(*, json: bool = False) -> None:
    """Show the model in use and those at hand. Nothing is sent to any of them.

    Parameters
    ----------
    json
        Print them as JSON.
    """
    from ..api.models import shelf
    from ..driving.settings import Options
    from .output import print_json
    from .terminal import print_prose

    found = shelf(Options())
    if json:
        print_json(found.model_dump(mode="json"))
        return
    now = found.in_use
    print_prose(f"In use: {now.offer.label}\n  {now.trouble or now.offer.terms}\n\nAt hand:")
    for offer in found.at_hand:
        name = f"{offer.spec}NAME" if offer.needs == "name" else offer.spec.removesuffix(":")
        print_prose(f"  {name}" if offer.label == offer.spec else f"  {name} ({offer.label})")
        print_prose(f"    {offer.terms}")
    key = "It asks for the key, and keeps it in your keyring."
    if not found.has_keyring:
        key = "This computer has no keyring, so set the key in the environment, as in OPENROUTER_API_KEY."
    print_prose("\nTo choose one, run `readthrough model use NAME`.")
    print_prose(f"Any other provider goes by its own name, as in openrouter:NAME or anthropic:NAME. {key}")


@model.command
def use(name: str, /, *, flags: Flags = DEFAULTS) -> None:
    """Choose a model, check it, and remember it.

    Parameters
    ----------
    name
        As `readthrough model` lists it, or anything else that --model takes.
    """
    from ..api.models import use_model
    from ..minds.choice import Choice

    with flags.options() as options:
        _, result = use_model(Choice(spec=name, base_url=options.base_url), options)
    _show_audition(result, json=flags.json)


@model.command
def check(*, flags: Flags = DEFAULTS) -> None:
    """Try the model on a few fixed texts, and say what it is fit for."""
    from ..api.models import check_model

    with flags.options() as options:
        result = check_model(options)
    _show_audition(result, json=flags.json)


def _show_audition(result: "Audition", *, json: bool) -> None:
    from .output import print_json, show_provenance
    from .terminal import print_prose

    if json:
        print_json(result.as_data())
        return
    if result.fitness and result.fitness.answers_validly:
        for trial, words in _TRIALS.items():
            print(f"  {words}: {'yes' if getattr(result.fitness, trial) else 'no'}")
    print_prose(result.verdict)
    show_provenance(result)


@model.command
def price(name: str, dollars_in: float, dollars_out: float, /) -> None:
    """Give the price of a model that the price list lacks, or has wrong.

    Parameters
    ----------
    name
        As --model takes it.
    dollars_in
        For a million tokens sent.
    dollars_out
        For a million tokens written.
    """
    from ..api.models import set_price

    set_price(name, dollars_in, dollars_out)
    print("That price is used for estimates and limits from now on.")


@model.command
def forget(provider: str, /) -> None:
    """Take a provider's key or sign-in out of your keyring.

    Parameters
    ----------
    provider
        Its name, such as anthropic or openai-chatgpt.
    """
    from ..api.models import forget_key

    print("It is out of your keyring." if forget_key(provider) else "Your keyring had nothing for that provider.")
