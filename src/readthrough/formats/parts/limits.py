"""Take in bytes, up to a limit."""

import os
from pathlib import Path

from ...errors import InputError

MOST_BYTES = 100_000_000


def check_size(size: int, name: str, *, unpacked: bool = False) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"{name} {'unpacks to' if unpacked else 'is'} over the limit of {MOST_BYTES // 1_000_000} MB. "
            "Split it, or save it without its pictures."
        )


def read_file(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size, path.name)
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        if os.path.exists(path.parent / f".{path.name}.icloud"):  # noqa: PTH110 - Path.exists raises on a long name
            raise InputError(f"{path.name} is in iCloud, and not on this machine. Download it in Finder.") from error
        hint = " For a web page, start with https://." if str(path).startswith("www.") else ""
        raise InputError(f"Cannot read {str(path)[:300]}: {error.strerror}. Check the path.{hint}") from error
    check_size(len(data), path.name)
    return data
