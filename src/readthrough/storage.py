"""Where files are kept, and how they are written and read back. What is written is private unless told otherwise."""

import glob
import json
import os
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, TypeVar

import platformdirs
from pydantic import BaseModel, ValidationError

from .errors import InputError

FORMAT = 2
PRIVATE = 0o600
ORDINARY = 0o666
"""As open as the user's umask lets any new file be."""
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


class Stored(BaseModel):
    """A JSON file of ours."""

    format: int = FORMAT


T = TypeVar("T")
S = TypeVar("S", bound=Stored)


def home(kind: Literal["config", "data"]) -> Path:
    """The user's own folder for settings or for data. READTHROUGH_HOME stands for both."""
    if moved := os.environ.get("READTHROUGH_HOME"):
        return Path(moved).expanduser().absolute()
    locate = platformdirs.user_config_path if kind == "config" else platformdirs.user_data_path
    return locate("readthrough", appauthor=False)


def is_writable(path: Path) -> bool:
    """What is marked read-only is taken as that, even by a user who could write to it."""
    return bool(path.stat().st_mode & 0o222) and os.access(path, os.W_OK)


def mode_of(*paths: Path) -> int:
    """The mode of a copy that is as private as the most private of these."""
    mode = ORDINARY
    for path in paths:
        try:
            found = path.stat()
        except OSError:
            return PRIVATE
        mode &= found.st_mode
        # A new file belongs to our own group, which may be wider than the one that was let in.
        if hasattr(os, "getegid") and found.st_gid != os.getegid() and not found.st_mode & 0o004:
            mode &= PRIVATE
    return mode | PRIVATE


def make_folder(folder: Path, mode: int = PRIVATE) -> None:
    """It, and any missing folder above it, can be entered by those who may read a file of `mode`."""
    if not folder.is_dir():
        make_folder(folder.parent, mode)
        folder.mkdir(mode | (mode & 0o444) >> 2, exist_ok=True)


def patiently(act: Callable[[], T]) -> T:
    """Windows denies access to a file for the moment that another command, or a virus scanner, has it open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return act()
        time.sleep(pause)
    return act()


def write_atomically(path: Path, content: str | bytes, mode: int = PRIVATE) -> None:
    """After a crash at any moment, `path` holds either what it held or all of `content`.

    A file that is there already keeps its owner, and its own mode as far as `mode` allows.
    """
    make_folder(path.parent, mode)
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    was = path.stat() if path.exists() else None
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, PRIVATE if was else mode)) as file:
            file.write(_as_bytes(content))
            file.flush()
            os.fsync(file.fileno())
        if was:
            _inherit(partial, was, mode)
        patiently(lambda: partial.replace(path))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def _inherit(path: Path, was: os.stat_result, mode: int) -> None:
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, was.st_uid if os.geteuid() == 0 else -1, was.st_gid)
    path.chmod(was.st_mode & (mode | 0o111))


def write_among_users_files(path: Path, content: str | bytes, mode: int = ORDINARY) -> None:
    """The user would never find the hidden half of a write that a crash cut short, so it is cleared away."""
    real = path.resolve()
    for partial in real.parent.glob(f".{glob.escape(real.name)}.{'[0-9a-f]' * 8}"):
        partial.unlink(missing_ok=True)
    write_atomically(path, content, mode)


def write_keeping_old(path: Path, content: str | bytes, mode: int = PRIVATE) -> Path | None:
    """Write a file that the user may have edited. Returns where its former content went, if it had any."""
    backup = None
    if path.exists():
        former = path.read_bytes()
        if former == _as_bytes(content):
            with suppress(OSError):
                _inherit(path, path.stat(), mode)
            return None
        names = (path.with_name(f"{path.stem}.earlier-{number}{path.suffix}") for number in count(1))
        backup = next(name for name in names if not name.exists() or name.read_bytes() == former)
        write_among_users_files(backup, former, mode & mode_of(path))
    write_among_users_files(path, content, mode)
    return backup


def as_json(record: BaseModel) -> str:
    return record.model_dump_json(indent=1) + "\n"


def read_record(path: Path, shape: type[S]) -> S:
    try:
        data = json.loads(patiently(path.read_bytes))
        if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
            raise InputError(f"{path} was written by a newer Readthrough. Upgrade to open it.")
        return shape.model_validate(data)
    except ValidationError as error:
        raise InputError(f"{path} cannot be used: {faults_in(error)}. Mend it, or move it away.") from error
    except ValueError as error:
        raise InputError(f"{path} is not valid JSON: {error}. Mend it, or move it away.") from error


def faults_in(error: ValidationError) -> str:
    """What is wrong, field by field, on one line."""
    faults = [
        ": ".join(filter(None, (".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, "))))
        for fault in error.errors()
    ]
    return "; ".join(faults[:6])
