"""The models that a user could have. Finding them sends no text, and calls no hosted service."""

import re
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel

from ..errors import InputError
from .choice import Choice
from .keys import kept
from .own_servers import running_models
from .services import CHATGPT, Service, hosted_services
from .usage import dollars, price, with_thinking

A_THOUSAND_WORDS = (57_000, 5_900)
"""The tokens in and out of a reading by two readers."""
_MOST_LISTED = 8


class Offer(BaseModel):
    spec: str
    """With no name after its colon, the user has still to give one."""
    label: str
    goes_to: str | None
    """None if the text stays on this machine."""
    cost: str
    """Of a 1,000-word read."""
    note: str | None = None
    needs: Literal["name", "sign-in", "package"] | None = None

    @property
    def terms(self) -> str:
        where = f"Your text goes to {self.goes_to}." if self.goes_to else "Your text stays on this machine."
        return " ".join(filter(None, (where, self.cost, self.note)))


def offer_of(choice: Choice) -> Offer:
    if choice.provider == "relay":
        return Offer(spec="relay", label="Your own agent", goes_to="wherever your agent sends it", cost="Nothing here.")
    if choice.spec == "local":
        rough = "It is a rough reader. It downloads 3.4 GB, once."
        return Offer(spec="local", label="The built-in one", goes_to=None, cost="Free.", note=rough)
    service = choice.service
    if service.missing_extra:
        lack = f"It needs a package: {service.install_line}"
        return Offer(spec=choice.spec, label=choice.spec, goes_to=service.label, cost="", note=lack, needs="package")
    note = "It is small, and a rough reader." if choice.name and choice.small else None
    return Offer(
        spec=choice.spec,
        label=choice.spec if choice.name else f"Any model of {service.label}’s, by its name",
        goes_to=None if choice.on_this_machine and not service.is_hosted else choice.destination,
        cost=_cost(choice) if choice.name else "",
        note=choice.fitness.verdict if choice.fitness else note,
        needs=None if choice.name else "name",
    )


def _cost(choice: Choice) -> str:
    if choice.provider == CHATGPT:
        return "It counts against your plan’s allowance."
    read, written = A_THOUSAND_WORDS
    cost = price(choice, read, with_thinking(choice, written))
    if cost is None:
        return "Its price is not known."
    return f"About {dollars(cost)} for a 1,000-word read." if cost else "Free."


def at_hand() -> list[Offer]:
    offers = [offer_of(choice) for choice in (Choice(), *running_models())]
    for provider, service in hosted_services().items():
        if Choice(spec=f"{provider}:").key:
            # One that lacks its other settings says so when it is named.
            with suppress(InputError):
                offers += [offer_of(Choice(spec=f"{provider}:{name}")) for name in _newest(provider, service) or [""]]
    plan = offer_of(Choice(spec=f"{CHATGPT}:any"))
    plan.spec = f"{CHATGPT}:"
    plan.label = "Your ChatGPT Plus or Pro plan"
    plan.needs = None if kept(CHATGPT) else "sign-in"
    plan.note = "You sign in with your browser." if plan.needs else None
    return [*offers, plan]


def _newest(provider: str, service: Service) -> list[str]:
    """The latest of each line that pydantic-ai knows, if they are few enough to list."""
    from pydantic_ai.models import known_model_names

    if service.missing_extra:
        return []
    names = [model.partition(":")[2] for model in known_model_names() if model.startswith(f"{provider}:")]
    lines: dict[str, str] = {}
    for name in sorted(names, key=lambda name: [int(number) for number in re.findall(r"\d+", name)]):
        # Those that take no tools are for making pictures.
        if (service.provider_class.model_profile(name) or {}).get("supports_tools", True):
            lines["".join(filter(str.isalpha, name))] = name
    return sorted(lines.values()) if len(lines) <= _MOST_LISTED else []
