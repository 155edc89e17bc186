"""`model`: see what is at hand, choose one, and find out what it is fit for."""

from pydantic import BaseModel, ValidationError

from ..driving.choosing import made_ready, remember_model
from ..driving.config import Variables
from ..driving.job import Job, unwatched
from ..driving.running import start_unsaved
from ..driving.settings import Options, choose_model, named_model
from ..errors import InputError, ReadthroughError
from ..minds import keys
from ..minds.at_hand import Offer, at_hand, offer_of
from ..minds.choice import SEE_MODELS, Choice
from ..minds.remembered import Price, remember
from ..minds.services import CHATGPT, service_named
from ..reading.audition import TOKENS, Audition, AuditionInputs, audition

_AUDITION = Job("audition", AuditionInputs, Audition, unwatched(audition, lambda mind, _: mind), lambda _: TOKENS)
_KNOWN = {
    "local": "The built-in model is a rough reader: it tells concrete English from abstract, and withholds the rest.",
    "relay": "Your own agent plays the seats, so it is as good as that agent's model.",
}


class InUse(BaseModel):
    offer: Offer
    trouble: str | None = None
    """Why it cannot be used as things stand."""


class Shelf(BaseModel):
    in_use: InUse
    at_hand: list[Offer]
    has_keyring: bool


def in_use(options: Options) -> InUse:
    choice = named_model(options) or Choice()
    try:
        choice.check()
    except InputError as error:
        unusable = Offer(spec=choice.spec, label=choice.spec, goes_to="no model until that is mended", cost="")
        return InUse(offer=unusable, trouble=error.notice.text)
    return InUse(offer=offer_of(choice))


def shelf(options: Options) -> Shelf:
    return Shelf(in_use=in_use(options), at_hand=at_hand(), has_keyring=keys.has_keyring())


def use_model(choice: Choice, options: Options) -> tuple[Choice, Audition]:
    """A model that cannot be reached is not remembered, nor is a key that is refused."""
    choice = made_ready(choice, options.front)
    result = _auditioned(choice, options)
    remember_model(choice)
    options.front.say(f"{offer_of(choice).label} will read your drafts from now on.")
    if Variables().model not in (None, choice.spec):
        options.front.say("READTHROUGH_MODEL names another, and comes first for as long as it is set.")
    return choice, result


def check_model(options: Options) -> Audition:
    return _auditioned(choose_model(options), options)


def _auditioned(choice: Choice, options: Options) -> Audition:
    if choice.spec in _KNOWN:
        return Audition(verdict=_KNOWN[choice.spec])
    options.front.say(f"Trying {choice.spec} on a few short texts of ours. None of yours is sent.")
    result = start_unsaved(_AUDITION, AuditionInputs(), choice, options, rough=False)
    if result is None or (fitness := result.fitness) is None:
        raise ReadthroughError("The audition did not finish.")
    remember(lambda known: known.auditions.update({choice.identity: fitness}))
    return result.but(failures={}, caveats=[])


def set_price(spec: str, dollars_in: float, dollars_out: float) -> None:
    try:
        price = Price(input=dollars_in, output=dollars_out)
    except ValidationError as error:
        raise InputError("A price is a number of dollars for a million tokens, from 0 up.") from error
    remember(lambda known: known.prices.update({spec: price}))


def forget_key(provider: str) -> bool:
    """Whether the keyring had one."""
    provider = provider.partition(":")[0]
    service = service_named(provider)
    if service is None:
        raise InputError(f"There is no provider {provider!r}.", SEE_MODELS)
    names = [CHATGPT] if provider == CHATGPT else service.key_variables[:1]
    return any(map(keys.forget, names))
