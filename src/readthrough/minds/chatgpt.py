"""A ChatGPT plan as the model, by the sign-in that OpenAI offers to open-source programs."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import httpx2
from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_ai.exceptions import ModelAPIError, UserError
from pydantic_ai.providers.openai_chatgpt import (
    CredentialsRefreshError,
    OpenAIChatGPTCredentials,
    OpenAIChatGPTOAuthFlow,
    OpenAIChatGPTProvider,
)

from ..errors import Action, InputError, ReadthroughError
from .keys import has_keyring, keep, kept
from .remembered import remember
from .services import CHATGPT

SIGN_IN = Action("To sign in", "model use", CHATGPT)
_CREDENTIALS = TypeAdapter(OpenAIChatGPTCredentials)
_SECONDS_TO_SIGN_IN = 600
_GLANCE = 0.2


class Visitor(Protocol):
    def visit(self, address: str, why: str) -> None: ...

    def heed(self) -> None: ...


class _Model(BaseModel):
    slug: str
    visibility: str = "list"


class _Catalogue(BaseModel):
    models: list[_Model]


def _credentials() -> OpenAIChatGPTCredentials | None:
    with suppress(ValidationError):
        return _CREDENTIALS.validate_json(kept(CHATGPT) or "")
    return None


def is_signed_in() -> bool:
    credentials = _credentials()
    return credentials is not None and credentials.plan_usage_granted


class KeptSignIn:
    """A refresh token works once, so each new one is kept at once."""

    async def load(self) -> OpenAIChatGPTCredentials:
        if credentials := _credentials():
            return credentials
        raise UserError("You are not signed in")

    async def save(self, credentials: OpenAIChatGPTCredentials) -> None:
        keep(CHATGPT, _CREDENTIALS.dump_json(credentials).decode())


def plans_models(visitor: Visitor) -> list[str]:
    """In OpenAI's own order. The user is asked to sign in, unless a sign-in still holds."""
    if not has_keyring():
        raise InputError(
            "This computer has no keyring, so there is nowhere safe to keep a ChatGPT sign-in. "
            "Use a model whose key can be set in the environment."
        )
    try:
        models = asyncio.run(_listed()) if is_signed_in() else None
        if models is None:
            asyncio.run(_sign_in(visitor))
            models = asyncio.run(_listed())
    except (UserError, ModelAPIError, httpx2.HTTPError, ValidationError) as error:
        raise ReadthroughError(f"ChatGPT could not be used: {str(error).rstrip('.')}.") from error
    if not models:
        raise ReadthroughError("That ChatGPT account offers no model to other programs. It needs a Plus or Pro plan.")
    return models


async def _listed() -> list[str] | None:
    """None if the sign-in has lapsed."""
    async with httpx2.AsyncClient(timeout=30) as http:
        provider = OpenAIChatGPTProvider(credential_source=KeptSignIn(), http_client=http)
        try:
            response = await http.get(f"{provider.base_url}/models")
        except CredentialsRefreshError:
            return None
    if response.status_code == 401:
        return None
    catalogue = _Catalogue.model_validate_json(response.raise_for_status().content)
    return [model.slug for model in catalogue.models if model.visibility == "list"]


async def _sign_in(visitor: Visitor) -> None:
    earlier = _credentials()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flow = OpenAIChatGPTOAuthFlow(
        app_name="Readthrough",
        host_id=remember().installation,
        client_id=earlier.client_id if earlier else None,
        redirect_uri=f"http://127.0.0.1:{port}/auth/callback",
    )
    answer = asyncio.ensure_future(flow.exchange_code_from_callback())
    await asyncio.wait([answer], timeout=_GLANCE)
    asks_again = {"prompt": "consent"} if earlier and not earlier.plan_usage_granted else None
    visitor.visit(flow.authorization_url(extra_params=asks_again), "Continue with ChatGPT")
    await _until_done(answer, visitor.heed)
    await KeptSignIn().save(answer.result())
    if not answer.result().plan_usage_granted:
        raise ReadthroughError("You signed in, but did not let Readthrough use your plan.", SIGN_IN)


async def _until_done(answer: asyncio.Future[OpenAIChatGPTCredentials], heed: Callable[[], None]) -> None:
    for _ in range(round(_SECONDS_TO_SIGN_IN / _GLANCE)):
        heed()
        await asyncio.wait([answer], timeout=_GLANCE)
        if answer.done():
            return
    raise ReadthroughError("Nobody signed in within ten minutes.", SIGN_IN)
