"""One HTTP request, bounded in time and size."""

import time
from dataclasses import dataclass
from importlib.metadata import version

import httpx2

from ...errors import InputError
from ..parts.limits import check_size

SECONDS = 60
_SILENCE = 20


@dataclass(frozen=True)
class Fetched:
    response: httpx2.Response
    data: bytes


def fetch(url: str, name: str, headers: dict[str, str] | None = None) -> Fetched:
    """With `headers`, which may hold a token, redirects are not followed."""
    deadline = time.monotonic() + SECONDS
    data = bytearray()
    slow = InputError(f"{name} took too long to answer. Try again, or save the page and give the file.")
    sent = {"User-Agent": f"Mozilla/5.0 (compatible; Readthrough/{version('readthrough')})", **(headers or {})}
    timeout = min(_SILENCE, SECONDS)
    try:
        with httpx2.stream("GET", url, headers=sent, follow_redirects=not headers, timeout=timeout) as response:
            length = response.headers.get("Content-Length", "")
            check_size(int(length) if length.isdecimal() else 0, name)
            for chunk in response.iter_bytes():
                data += chunk
                check_size(len(data), name)
                if time.monotonic() > deadline:
                    raise slow
    except httpx2.TimeoutException as error:
        raise slow from error
    except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
        raise InputError(
            f"Cannot fetch {name}: {str(error).rstrip('.')}. Check the address and the connection."
        ) from error
    return Fetched(response, bytes(data))
