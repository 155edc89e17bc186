"""Get the model file that a `local` choice names. After the first time, this touches no network."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from ..errors import InputError, ReadthroughError, Setting
from ..locks import Lock, Waiter
from ..storage import home, patiently, write_atomically
from .choice import BUILT_IN, Choice

_REVISION = "31b70e2e869a7173562077fd711b654946d38674"
ENTAILMENT = "cross-encoder/nli-deberta-v3-small"
_ENTAILMENT_REVISION = "fa2804872c3b4bd748f38c0185cc85775361e735"
_BUILT_IN_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
_BUILT_IN_BYTES = 3_425_000_000
_CONVERTED_BYTES = 1_016_000_000
_IN_REPOSITORY = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)/(?P<file>(?:\w[\w.-]*/)*\w[\w.-]*\.gguf)")
_SHARD = re.compile(r"(?P<stem>.+)-\d{5}-of-(?P<count>00(?!000)\d{3})\.gguf")


class Downloading(Waiter, Protocol):
    def advance(self, task: str, done: int, total: int) -> None: ...


def model_file(choice: Choice, watcher: Downloading) -> Path:
    models = home("data") / "models"
    if not choice.name:
        return _once(models / "SmolLM2-1.7B-Instruct-Q4_0.gguf", watcher, _make_built_in)
    path = Path(choice.name).expanduser()
    if not path.is_file():
        remote = _IN_REPOSITORY.fullmatch(choice.name)
        if not remote or path.parent.is_dir():
            raise InputError(f"There is no model file {choice.name}. Use local:FILE.gguf or local:REPO/FILE.gguf.")
        path = _from_the_hub(remote["repository"], remote["file"], models, watcher)
    shards = [path.with_name(name) for name in shards_of(path.name)]
    if missing := [shard.name for shard in shards if not shard.is_file()]:
        raise InputError(f"{path} is one part of a model, and {missing[0]} is not beside it.")
    path = shards[0]
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise InputError(
                f"{path} is not a GGUF model file. Name one that is.", Setting("For the built-in one", "model", "local")
            )
    return path


def shards_of(name: str) -> list[str]:
    """All the files of a model that may be split, in order. llama.cpp is given the first."""
    split = _SHARD.fullmatch(name)
    if not split:
        return [name]
    return [f"{split['stem']}-{number:05}-of-{split['count']}.gguf" for number in range(1, int(split["count"]) + 1)]


def _from_the_hub(repository: str, file: str, models: Path, watcher: Downloading) -> Path:
    """Every part, and every resumption of one, comes from the commit that `main` was at first."""
    first = models / repository / shards_of(file)[0]
    pin = first.with_suffix(".revision")

    def make(target: Path, _: Downloading) -> None:
        if not pin.exists():
            write_atomically(pin, _commit_of(repository, file))
        name = target.relative_to(models / repository).as_posix()
        _download(_url(repository, pin.read_text(), name), target, watcher, announce=True)

    for name in shards_of(file):
        _once(models / repository / name, watcher, make)
    return first


def _commit_of(repository: str, file: str) -> str:
    """A mirror may not say. Whatever is wrong with the connection is left for the download to tell."""
    import httpx2

    _refuse_offline(file)
    with suppress(httpx2.HTTPError):
        response = httpx2.head(_url(repository, "main", file), headers=_signed(), timeout=_timeout())
        if re.fullmatch("[0-9a-f]{40}", commit := response.headers.get("X-Repo-Commit", "")):
            return commit
    return "main"


def _refuse_offline(name: str) -> None:
    if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
        raise ReadthroughError(f"{name} is not here, and HF_HUB_OFFLINE is set. Unset it to fetch the model.")


def _signed() -> dict[str, str]:
    token = os.environ.get("HF_TOKEN")
    return {"Authorization": f"Bearer {token}"} if token else {}


def _timeout() -> float:
    return float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", 60))


def entailment_folder(watcher: Downloading) -> Path:
    def make(target: Path, _: Downloading) -> None:
        source = target.with_suffix(".source")
        watcher.say(f"Downloading {ENTAILMENT} (580 MB), which checks meaning, from Hugging Face, once, to {target}.")
        _fetch(
            ENTAILMENT, _ENTAILMENT_REVISION, ("config.json", "tokenizer.json", "model.safetensors"), source, watcher
        )
        patiently(lambda: source.replace(target))

    return _once(home("data") / "models" / "nli-deberta-v3-small", watcher, make)


def _fetch(repository: str, revision: str, files: Sequence[str], folder: Path, watcher: Downloading) -> None:
    folder.mkdir(exist_ok=True)
    for name in files:
        if not (folder / name).exists():
            _download(_url(repository, revision, name), folder / name, watcher)


def _once(target: Path, watcher: Downloading, make: Callable[[Path, Downloading], None]) -> Path:
    if target.exists():
        return target
    with Lock(target.with_suffix(".lock"), watcher, "Waiting for another Readthrough to finish fetching the model."):
        if not target.exists():
            make(target, watcher)
    return target


def _make_built_in(target: Path, watcher: Downloading) -> None:
    from .convert import convert

    source = target.with_suffix(".source")
    source.mkdir(exist_ok=True)
    watcher.say(
        f"Downloading the built-in model, {BUILT_IN} ({_size(_BUILT_IN_BYTES)}), from Hugging Face, once. "
        f"It is kept as one {_size(_CONVERTED_BYTES)} file in {target.parent}. Your draft is not sent anywhere."
    )
    needed = _BUILT_IN_BYTES + _CONVERTED_BYTES - sum(file.stat().st_size for file in source.iterdir())
    if shutil.disk_usage(source).free < needed:
        raise ReadthroughError(
            f"That needs {_size(needed)} of free disk space. Make room, or set READTHROUGH_HOME to another disk."
        )
    _fetch(BUILT_IN, _REVISION, _BUILT_IN_FILES, source, watcher)
    converted = source / "converted.gguf"
    convert(source, converted, lambda done, total: watcher.advance("Converting the model", done, total))
    with converted.open("rb+") as file:
        os.fsync(file.fileno())
    patiently(lambda: converted.replace(target))
    shutil.rmtree(source)


def _url(repository: str, revision: str, file: str) -> str:
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    return f"{hub}/{repository}/resolve/{revision}/{file}"


def _size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"


def _download(url: str, target: Path, watcher: Downloading, *, announce: bool = False) -> None:
    """huggingface_hub starts an interrupted file again from nothing; this goes on from where it stopped."""
    import httpx2

    _refuse_offline(target.name)
    partial = target.with_name(target.name + ".part")
    have = partial.stat().st_size if partial.exists() else 0
    # Asking again for the last byte keeps the range valid when the whole file is already here.
    have = max(0, have - 1)
    headers = _signed() | {"Accept-Encoding": "identity"}
    if have:
        headers["Range"] = f"bytes={have}-"
    try:
        with httpx2.stream("GET", url, headers=headers, follow_redirects=True, timeout=_timeout()) as response:
            if response.is_error:
                raise ReadthroughError(
                    f"Cannot download {url}: the server answered {response.status_code}. "
                    "Check the name; a gated model needs HF_TOKEN."
                )
            have = have if response.status_code == 206 else 0
            total = have + int(response.headers.get("Content-Length", 0))
            first = (response.history or [response])[0].headers
            checksum = first.get("X-Linked-Etag", "" if response.history else first.get("Etag", "")).strip('"')
            if announce:
                watcher.say(f"Downloading {url} ({_size(total)}), once, to {target.parent}.")
            with partial.open("ab") as file:
                file.truncate(have)
                for chunk in response.iter_bytes():
                    have += file.write(chunk)
                    if total > 10_000_000:
                        watcher.advance("Downloading the model", have, total)
    except httpx2.HTTPError as error:
        raise ReadthroughError(
            f"The model's download stopped: {error}. Check the connection and run the command again to go on."
        ) from error
    if re.fullmatch("[0-9a-f]{64}", checksum):
        with partial.open("rb") as file:
            intact = hashlib.file_digest(file, "sha256").hexdigest() == checksum
        if not intact:
            partial.unlink()
            raise ReadthroughError(f"{target.name} arrived damaged. Run the command again to fetch it afresh.")
    patiently(lambda: partial.replace(target))
