"""Any model behind an HTTP API, through pydantic-ai. Importing this takes a second or two."""

import math
import os
import re
import time
from base64 import b64decode
from dataclasses import replace
from typing import Any

import httpx2
from pydantic_ai import exceptions as raised
from pydantic_ai.direct import model_request
from pydantic_ai.messages import (
    BinaryContent,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    SystemPromptPart,
    TextPart,
    UserPromptPart,
)
from pydantic_ai.models import ModelRequestParameters, infer_model
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.providers.openai_chatgpt import CredentialsRefreshError

from ..errors import Action
from ..text.printable import one_line
from ..text.sentences import sentence_spans
from ..text.words import shortened
from .brief import Brief, Odds, Remark
from .choice import Choice
from .connecting import provider_for, thinks
from .faults import SeatFailed, Stopped, Transient
from .model import Reply, object_in, with_schema
from .services import CHATGPT
from .usage import Usage, guess_tokens, price

_ANSWER_TOKENS = 8000
_THINKING_TOKENS = 32_000
"""Reasoning counts against the limit, and comes before the answer."""
_UNSTREAMED_TOKENS = 21_000
"""Above this, Anthropic's client insists on streaming, which not every gateway does."""
_OWN_SERVERS_TOKENS = 16_000
"""Such a server does not say whether its model reasons, and a small one may loop."""
_SEEN_GROWING = " Yes." * 20
_REMARK_TOKENS = 90
_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-type", "content-length", "user-agent"}
_OVERLOADED = 529


class ProviderModel:
    def __init__(self, choice: Choice, *, parallel: int, timeout: float, key: str | None = None) -> None:
        self.parallel = parallel
        self.host = choice.host
        self.timeout: float | None = timeout
        self._choice = choice
        self._longest_wait = timeout * (parallel + 1)
        """For a call behind a full queue of ours. The run gives up sooner on a server that answers nothing."""
        self._key = key or choice.key
        # A proxy set in the environment must not carry off text that is meant for this machine.
        self._http = httpx2.AsyncClient(
            timeout=httpx2.Timeout(self._longest_wait, connect=timeout), trust_env=not choice.at_loopback
        )
        service = choice.service
        if not service.is_hosted:
            self._http.event_hooks["request"].append(self._with_plain_headers)
        elif not service.known_as.startswith(("openai", "azure")) or choice.provider == CHATGPT:
            self._http.event_hooks["request"].append(_without_openais_headers)
        provider = provider_for(service, self._key, choice.base_url or service.own_address(), self._http)
        self._endpoint = infer_model(f"{service.known_as}:{choice.name}", lambda _: provider)
        self._most_tokens: int | None = _most_tokens(choice)

    async def _with_plain_headers(self, request: httpx2.Request) -> None:
        """OpenAI's client adds the account's details, and any headers set for OpenAI, whoever it is calling."""
        for name in set(request.headers) - _PLAIN_HEADERS:
            del request.headers[name]
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"

    async def rest(self) -> None:
        """A server holds nothing for us between calls."""

    async def close(self) -> None:
        await self._http.aclose()

    async def reply(self, brief: Brief[Any]) -> Reply:
        started = time.monotonic()
        parameters = self._parameters(brief)
        if parameters.output_mode == "native" and not self._choice.service.is_hosted:
            # llama.cpp, Ollama and vLLM hold the answer to the schema, but never show the model what its fields mean.
            brief = replace(brief, standing=with_schema(brief.standing, brief))
        try:
            response = await self._response(brief, parameters)
            is_cut = await self._was_cut(brief, parameters, response.usage.input_tokens)
        except (raised.AgentRunError, raised.UserError) as error:
            raise self._explain(error) from error
        used = response.usage
        cached = {"cache_read": used.cache_read_tokens, "cache_written": used.cache_write_tokens}
        usage = Usage(
            calls=1,
            input_tokens=used.input_tokens,
            output_tokens=used.output_tokens,
            cost=price(self._choice, used.input_tokens, used.output_tokens, **cached),
            seconds=round(time.monotonic() - started, 3),
        )
        return Reply(_answer(brief, response), usage, self._failure(brief, response, is_cut=is_cut))

    async def _response(self, brief: Brief[Any], parameters: ModelRequestParameters) -> ModelResponse:
        """A server that refuses our limit on an answer has a lower one of its own, and is left to that."""
        is_limited = self._most_tokens is not None
        try:
            return await self._request(brief, parameters, self._settings(brief))
        except raised.AgentRunError as error:
            about_the_limit = re.search(r"max_(?:completion_|output_)?tokens|in the completion", str(error))
            if not (is_limited and about_the_limit and getattr(error, "status_code", 0) in (400, 422)):
                raise
        self._most_tokens = None
        return await self._request(brief, parameters, self._settings(brief))

    async def _request(self, brief: Brief[Any], parameters: ModelRequestParameters, settings: Any) -> ModelResponse:
        return await model_request(
            self._endpoint, _messages(brief), model_settings=settings, model_request_parameters=parameters
        )

    async def _was_cut(self, brief: Brief[Any], parameters: ModelRequestParameters, counted: int) -> bool:
        """Ollama cuts a prompt to its context, or to half of it, and still answers. Only its count shows that.

        No tokenizer makes fewer tokens than there are words. But a count that only looks like such a limit may be
        chance, so the server is asked again with more text, to see whether the count grows.
        """
        if 0 < counted < 0.9 * len(brief.text.split()):
            return True
        is_at_a_limit = counted > 1000 and (counted + 8) % 512 <= 16
        if self._choice.service.is_hosted or not (is_at_a_limit and guess_tokens(brief.text) > 1.1 * counted):
            return False
        longer = replace(brief, new=brief.new + _SEEN_GROWING)
        again = await self._request(longer, parameters, self._settings(brief) | self._limited_to(1))
        return again.usage.input_tokens <= counted

    def _limited_to(self, tokens: int) -> dict[str, Any]:
        if self._choice.service.is_hosted:
            return {"max_tokens": tokens}
        # OpenAI's client sends a newer name for it, which some servers ignore.
        return {"max_tokens": tokens, "extra_body": {"max_tokens": tokens}}

    def _settings(self, brief: Brief[Any]) -> dict[str, Any]:
        settings: dict[str, Any] = {"max_retries": 0, "request_timeout": self._longest_wait}
        if brief.answer is Odds:
            return settings | {
                "max_tokens": 1,
                "temperature": 0,
                "openai_logprobs": True,
                "openai_top_logprobs": 20,
            }
        if brief.answer is Remark:
            return settings | {"max_tokens": _REMARK_TOKENS, "temperature": 0, "stop_sequences": ["\n"]}
        if self._choice.provider == "anthropic":
            settings["cache"] = {"messages": False}
        if type(self._endpoint).__name__ == "OpenAIResponsesModel":
            # That API keeps what it is sent, unless it is told not to.
            settings["openai_store"] = False
        return settings | self._limited_to(self._most_tokens) if self._most_tokens else settings

    def _parameters(self, brief: Brief[Any]) -> ModelRequestParameters:
        if brief.answer in (Odds, Remark):
            return ModelRequestParameters()
        shape = OutputObjectDefinition(brief.schema, brief.answer.__name__, strict=True)
        native = self._endpoint.profile.get("supports_json_schema_output", False)
        return ModelRequestParameters(output_mode="native" if native else "prompted", output_object=shape)

    def _failure(self, brief: Brief[Any], response: ModelResponse, *, is_cut: bool) -> str | None:
        name = self._choice.spec
        if response.finish_reason == "content_filter":
            reason = (response.provider_details or {}).get("refusal")
            return f"{name} refused to answer{f' ({self._brief_words(reason)})' if reason else ''}."
        if response.finish_reason == "length" and brief.answer not in (Odds, Remark):
            return f"{name} ran out of room before its answer ended. It is looping, or needs a larger context."
        if is_cut:
            return (
                f"The server cut the text short: {name} read only {response.usage.input_tokens} tokens of about "
                f"{guess_tokens(brief.text)}. Give it a larger context (for Ollama, OLLAMA_CONTEXT_LENGTH)."
            )
        return None

    def _brief_words(self, said: object) -> str:
        """A server's own explanation, short, and without the key that some of them echo."""
        while isinstance(said, dict) and (inner := said.get("error") or said.get("message")):
            said = inner
        text = one_line(str(said))[:400]
        return shortened(text.replace(self._key, "…") if self._key else text, 30).rstrip(".")

    def _bad_key(self) -> Stopped:
        refused = f"{self.host} did not accept the key."
        variables = self._choice.service.key_variables
        if self._choice.typed_key or not variables:
            return Stopped(refused)
        if self._key and not any(map(os.environ.get, variables)):
            return Stopped(refused, Action("To take it out of your keyring", "model forget", self._choice.provider))
        return Stopped(f"{refused} Check {variables[0]}.")

    def _explain(self, error: Exception) -> Exception:
        name = self._choice.spec
        host = self._choice.host
        status = getattr(error, "status_code", 0)
        detail = self._brief_words(getattr(error, "body", None) or error)
        if status == 403:
            return Stopped(f"{host} refused the request: {detail}.")
        is_unknown = isinstance(error, raised.ModelAuthenticationError) or status == 401
        if self._choice.provider == CHATGPT:
            from .chatgpt import SIGN_IN

            if is_unknown or isinstance(error, CredentialsRefreshError):
                return Stopped("Your ChatGPT sign-in has lapsed.", SIGN_IN)
            if "usage_limit" in str(error):
                return Stopped(f"Your ChatGPT plan's allowance is used up for now: {detail}.")
        if is_unknown:
            return self._bad_key()
        if isinstance(error, raised.ModelNotFoundError) or status == 404:
            unknown = f"{host} does not know the model {self._choice.name!r} ({detail})."
            return Stopped(f"{unknown} Check its name and the address.")
        if isinstance(error, raised.ModelQuotaExceededError):
            return Stopped(f"The account at {host} is out of credit: {detail}.")
        if isinstance(error, raised.ModelContextWindowExceededError) or (
            status in (400, 413) and re.search(r"context (?:size|length|window)|too (?:long|large)", detail)
        ):
            return SeatFailed(f"The text does not fit the context of {name}. Use a model with a larger one.")
        if isinstance(error, raised.ContentFilterError):
            return SeatFailed(f"{name} refused to answer ({detail}).")
        if isinstance(error, raised.ModelTimeoutError | raised.ModelRequestTimeout):
            return Transient(f"{host} gave no answer in time. For a slow one, raise READTHROUGH_TIMEOUT.")
        if isinstance(error, raised.ModelConnectionError) and not status:
            return Transient(f"Cannot reach {host}. Check the address, and that the server is up.", unreachable=True)
        if isinstance(error, raised.UserError) or (400 <= status < 500 and status not in (408, 409, 429)):
            return SeatFailed(f"{host} rejected the request: {detail}.")
        what = f"answered {status}" if status else "sent a reply that cannot be used"
        return Transient(
            f"{host} {what}: {detail}.", wait=getattr(error, "retry_after", None), overloaded=status == _OVERLOADED
        )


async def _without_openais_headers(request: httpx2.Request) -> None:
    """Many providers are reached through OpenAI's client, which adds what is set for an OpenAI account."""
    custom = (line.partition(":") for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n"))
    for name, _, value in custom:
        if request.headers.get(name.strip()) == value.strip():
            del request.headers[name.strip()]
    for name in ("openai-organization", "openai-project"):
        request.headers.pop(name, None)


def _most_tokens(choice: Choice) -> int:
    if not choice.service.is_hosted:
        return _OWN_SERVERS_TOKENS
    if not thinks(choice.service, choice.name):
        return _ANSWER_TOKENS
    return _UNSTREAMED_TOKENS if choice.provider == "anthropic" else _THINKING_TOKENS


def _messages(brief: Brief[Any]) -> list[ModelMessage]:
    messages: list[ModelMessage] = [ModelRequest([SystemPromptPart(brief.standing)])]
    for question, answer in brief.examples:
        messages += [ModelRequest([UserPromptPart(question)]), ModelResponse([TextPart(answer)])]
    pictures = [BinaryContent(b64decode(one.base64), media_type=one.media_type) for one in brief.pictures]
    return [*messages, ModelRequest([UserPromptPart([brief.question, *pictures] if pictures else brief.question)])]


def _answer(brief: Brief[Any], response: ModelResponse) -> str:
    text = response.text or ""
    if brief.answer is Odds:
        first = ((response.provider_details or {}).get("logprobs") or [{}])[0]
        odds = dict.fromkeys(brief.labels, 0.0)
        for candidate in first.get("top_logprobs", []):
            token = candidate["token"].strip().lower()
            begun = [label for label in brief.labels if token and label.lower().startswith(token)]
            if len(begun) == 1:
                odds[begun[0]] += math.exp(candidate["logprob"])
        return Odds(odds=odds).model_dump_json()
    if brief.answer is Remark:
        text = text.strip()
        if response.finish_reason == "length":
            ends = [end for _, end in sentence_spans(text, "en")]
            text = text[: ends[-2]] if len(ends) > 1 else text + "…"
        return Remark.model_construct(text=text).model_dump_json()
    # LM Studio holds a thinking model's thoughts to the schema, and leaves its answer empty.
    return object_in(text.strip() or response.thinking or "")
