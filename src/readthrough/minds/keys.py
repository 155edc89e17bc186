"""Keys and tokens, in the system's keyring. They are written to no file of ours."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from ..errors import ReadthroughError

_APPLICATION = "readthrough"
_PART = 1000
"""Windows keeps no more than 1,280 characters under one name, and a sign-in has more."""


def has_keyring() -> bool:
    import keyring

    return bool(keyring.get_keyring().priority > 0)


def _names(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}/{number}" for number in count(2))


def kept(name: str) -> str | None:
    """None also if the keyring is missing or stays locked."""
    import keyring

    secret = ""
    with suppress(keyring.errors.KeyringError):
        for entry in _names(name):
            part = keyring.get_password(_APPLICATION, entry) or ""
            secret += part
            if len(part) < _PART:
                return secret.strip() or None
    return None


def keep(name: str, secret: str) -> None:
    import keyring

    # Its last part is always a short one, which is how its end is known.
    padded = secret if len(secret) % _PART else f"{secret} "
    try:
        for entry, start in zip(_names(name), range(0, len(padded), _PART), strict=False):
            keyring.set_password(_APPLICATION, entry, padded[start : start + _PART])
    except keyring.errors.KeyringError as error:
        raise ReadthroughError(f"Your keyring would not keep it: {error}. Unlock that, and try again.") from error


def forget(name: str) -> bool:
    """Whether there was anything to forget."""
    import keyring

    was_kept = kept(name) is not None
    with suppress(keyring.errors.KeyringError):
        for entry in _names(name):
            if keyring.get_password(_APPLICATION, entry) is None:
                break
            keyring.delete_password(_APPLICATION, entry)
    return was_kept
