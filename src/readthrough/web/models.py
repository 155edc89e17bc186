"""Choosing and checking the model. A page can name a provider, but no address, file or program."""

from dataclasses import replace

from starlette.responses import Response

from ..api.models import check_model, shelf, use_model
from ..driving.settings import Options
from ..errors import InputError
from ..minds.at_hand import offer_of
from ..minds.choice import Choice
from ..minds.services import hosted_services
from ..runs.result import Result
from .desk import Asked, Desk


def show(desk: Desk, _: Asked) -> Response:
    found = shelf(desk.options)
    offers = {offer.spec: offer for offer in found.at_hand if offer.needs != "name"}
    if desk.first_model:
        offers.setdefault(desk.first_model.spec, offer_of(desk.first_model))
    if not found.in_use.trouble:
        offers.setdefault(found.in_use.offer.spec, found.in_use.offer)
    providers = {name: service.label for name, service in hosted_services().items() if service.key_variables}
    return desk.page("model", shelf=found, offers=list(offers.values()), providers=providers)


def _picked(desk: Desk, asked: Asked) -> Choice:
    if asked["model"] == "other":
        if asked["provider"] not in hosted_services():
            raise InputError("Choose one of the providers listed.")
        if not asked["name"]:
            raise InputError("Give the model's name too, as its provider gives it.")
        return Choice(spec=f"{asked['provider']}:{asked['name']}", typed_key=asked["key"] or None)
    if desk.first_model and asked["model"] == desk.first_model.spec:
        return desk.first_model
    choice = Choice(spec=asked["model"])
    if choice.spec != "local" and choice.provider in ("local", "relay", "command", "server"):
        raise InputError("Choose one of the models listed.")
    return choice


def choose(desk: Desk, asked: Asked) -> Response:
    choice = _picked(desk, asked)

    def call(options: Options) -> Result:
        used, result = use_model(choice, options)
        desk.options = replace(desk.options, model=used.spec, base_url=used.base_url)
        return result

    return desk.start("Trying the model", call, asked)


def check(desk: Desk, asked: Asked) -> Response:
    return desk.start("Trying the model", check_model, asked)
