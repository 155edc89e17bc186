"""Any model behind an HTTP API, through pydantic-ai. Importing this takes a second or two."""

import math
import os
import re
import time
from dataclasses import replace
from typing import Any

os.environ["PYDANTIC_AI_NO_BANNER"] = os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] = "1"

import httpx2
from pydantic_ai import exceptions as raised
from pydantic_ai.direct import model_request
from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    SystemPromptPart,
    TextPart,
    UserPromptPart,
)
from pydantic_ai.models import Model as Endpoint
from pydantic_ai.models import ModelRequestParameters, infer_model
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.providers import infer_provider_class

from ..text.printable import one_line
from ..text.sentences import sentence_spans
from ..text.words import shortened
from .brief import Brief, Odds, Remark
from .choice import Choice
from .faults import SeatFailed, Stopped, Transient
from .model import Reply, object_in, with_schema
from .usage import Usage, guess_tokens, price

_ANSWER_TOKENS = 8000
"""Room for a reasoning model to think before its short answer."""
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
        if not choice.service.is_hosted:
            self._http.event_hooks["request"].append(self._without_openais_headers)
        self._endpoint = _connect(choice, self._key or "no-key", self._http)

    async def _without_openais_headers(self, request: httpx2.Request) -> None:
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
        settings: Any = self._settings(brief)
        parameters = self._parameters(brief)
        if parameters.output_mode == "native" and not self._choice.service.is_hosted:
            # llama.cpp, Ollama and vLLM hold the answer to the schema, but never show the model what its fields mean.
            brief = replace(brief, standing=with_schema(brief.standing, brief))
        try:
            response = await model_request(
                self._endpoint, _messages(brief), model_settings=settings, model_request_parameters=parameters
            )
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
        return Reply(_answer(brief, response), usage, self._failure(brief, response))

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
        # A server of the user's own may refuse a limit that is larger than what its context has left.
        return settings if self._choice.provider == "server" else settings | {"max_tokens": _ANSWER_TOKENS}

    def _parameters(self, brief: Brief[Any]) -> ModelRequestParameters:
        if brief.answer in (Odds, Remark):
            return ModelRequestParameters()
        shape = OutputObjectDefinition(brief.schema, brief.answer.__name__, strict=True)
        native = self._endpoint.profile.get("supports_json_schema_output", False)
        return ModelRequestParameters(output_mode="native" if native else "prompted", output_object=shape)

    def _failure(self, brief: Brief[Any], response: ModelResponse) -> str | None:
        name = self._choice.spec
        if response.finish_reason == "content_filter":
            reason = (response.provider_details or {}).get("refusal")
            return f"{name} refused to answer{f' ({self._brief_words(reason)})' if reason else ''}."
        if response.finish_reason == "length" and brief.answer not in (Odds, Remark):
            return f"{name} ran out of room before its answer ended. Give the server a larger context."
        if _was_cut(brief.text, response.usage.input_tokens):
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

    def _explain(self, error: Exception) -> Exception:
        name = self._choice.spec
        host = self._choice.host
        status = getattr(error, "status_code", 0)
        detail = self._brief_words(getattr(error, "body", None) or error)
        if status == 403:
            return Stopped(f"{host} refused the request: {detail}.")
        if isinstance(error, raised.ModelAuthenticationError) or status == 401:
            return Stopped(f"{host} did not accept the key. Check {self._choice.service.key_variables[0]}.")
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


def _connect(choice: Choice, key: str, http: httpx2.AsyncClient) -> Endpoint:
    kind = choice.service.known_as
    provider: Any = infer_provider_class(kind)
    return infer_model(
        f"{kind}:{choice.name}", lambda _: provider(api_key=key, base_url=choice.address, http_client=http)
    )


def _messages(brief: Brief[Any]) -> list[ModelMessage]:
    messages: list[ModelMessage] = [ModelRequest([SystemPromptPart(brief.standing)])]
    for question, answer in brief.examples:
        messages += [ModelRequest([UserPromptPart(question)]), ModelResponse([TextPart(answer)])]
    return [*messages, ModelRequest([UserPromptPart(brief.question)])]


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


def _was_cut(sent: str, counted: int) -> bool:
    """Ollama drops the front of a prompt that is too long and still answers. Only its count shows that.

    No tokenizer makes fewer tokens than there are words. A smaller cut shows as a count that stops just at
    a usual context size.
    """
    at_limit = any(0 <= 2**power - counted <= 8 for power in range(11, 18))
    return 0 < counted < 0.9 * len(sent.split()) or (at_limit and guess_tokens(sent) > 1.1 * counted)
