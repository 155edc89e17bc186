"""A GGUF model run by llama.cpp inside this process, and reached like any other server."""

import asyncio
import os
import secrets
import time
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import ReadthroughError, Setting
from ..locks import POLL, Lock
from .brief import Brief, Inference
from .choice import Choice, ModelInfo
from .faults import Stopped
from .model import Model, Reply
from .usage import Usage, guess_tokens
from .weights import shards_of

if TYPE_CHECKING:
    from .entailment import EntailmentModel

_ROUGH_UNDER_BYTES = 3_000_000_000
"""About five billion parameters at four bits."""
_MOST_THREADS = 8


def describe(choice: Choice, file: Path | None) -> ModelInfo:
    """`file` is None for a job that does not need the chat model."""
    rough = file is None or _bytes_of(file) < _ROUGH_UNDER_BYTES
    if fitness := choice.fitness:
        rough = fitness.rough
    name = "The built-in mind"
    if file:
        name = file.stem if choice.name else "SmolLM2-1.7B-Instruct (built-in)"
    return ModelInfo(spec=choice.spec, name=name, small=rough or choice.small, rough=rough)


def _bytes_of(file: Path) -> int:
    return sum(file.with_name(name).stat().st_size for name in shards_of(file.name))


def require_runtime() -> None:
    """Fail before the download, not after it."""
    try:
        import xllamacpp  # noqa: F401
    except ModuleNotFoundError as error:
        raise ReadthroughError(
            "The built-in model cannot run on this kind of computer.", Setting("To use another", "model")
        ) from error
    except ImportError as error:
        mend = (
            "Install OpenMP (apt install libgomp1, or dnf install libgomp)"
            if "libgomp" in str(error)
            else "Reinstall it"
        )
        raise ReadthroughError(
            f"llama.cpp cannot be loaded: {error}. {mend}.", Setting("To do without it", "model")
        ) from error


class LocalModel:
    parallel = 1
    """One slot keeps the whole context, and each call reuses what the last one read."""
    host = "llama.cpp"
    timeout: float | None = None

    def __init__(self, file: Path | None, entailment: Path | None, info: ModelInfo, cores: Lock) -> None:
        """Two models on the same `cores` are each many times slower, so runs take turns."""
        self._cores = cores
        self._file = file
        self._entailment = entailment
        self._info = info
        self._server: Any = None
        self._client: Model | None = None

    async def reply(self, brief: Brief[Any]) -> Reply:
        while not self._cores.take():
            await asyncio.sleep(POLL)
        if brief.answer is Inference:
            started = time.monotonic()
            odds = self._reasoner.odds(brief.memory, brief.new)
            usage = Usage(calls=1, input_tokens=guess_tokens(brief.text), seconds=time.monotonic() - started)
            return Reply(Inference(odds=odds).model_dump_json(), usage)
        self._client = self._client or self._start()
        return await self._client.reply(brief)

    async def rest(self) -> None:
        self._cores.release()

    async def close(self) -> None:
        if self._client:
            await self._client.close()
        self._client = self._server = None
        self._cores.release()

    @cached_property
    def _reasoner(self) -> "EntailmentModel":
        from .entailment import EntailmentModel

        assert self._entailment
        return EntailmentModel(self._entailment)

    def _start(self) -> Model:
        import xllamacpp

        from .provider import ProviderModel

        assert self._file
        key = secrets.token_urlsafe()
        settings = xllamacpp.CommonParams()
        settings.model.path = str(self._file)
        settings.n_ctx = 4096 if self._info.rough else 16384
        settings.ctx_shift = False
        settings.verbosity = -1
        # By default the server takes any caller from any web page, serves a web UI and caches 8 GiB.
        settings.api_keys = [key]
        settings.cors_origins = "localhost"
        settings.ui = settings.endpoint_slots = False
        settings.cache_ram_mib = 0
        if hasattr(os, "sched_getaffinity"):
            threads = min(len(os.sched_getaffinity(0)), _MOST_THREADS)
            settings.cpuparams.n_threads = settings.cpuparams_batch.n_threads = threads
        try:
            self._server = xllamacpp.Server(settings)
        except RuntimeError as error:
            raise Stopped(
                f"llama.cpp cannot load {self._file}. Unless memory is short, it is damaged: delete it."
            ) from error
        served = Choice(spec=self._file.stem, base_url=f"{self._server.listening_address}/v1")
        return ProviderModel(served, parallel=1, timeout=3600, key=key)
