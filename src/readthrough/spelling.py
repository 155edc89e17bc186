"""A setting under a name that nobody reads would silently do nothing, so it is refused."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, model_validator


def meant(name: str, known: Sequence[str], *, likeness: float = 0.6) -> str | None:
    by_letters = {_letters(one): one for one in known}
    closest = get_close_matches(_letters(name), by_letters, 1, likeness)
    return by_letters[closest[0]] if closest else None


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def misspelt(names: Iterable[str], known: Sequence[str]) -> str | None:
    """What to say of the first of `names` that is not known."""
    for name in names:
        if name in known:
            continue
        if right := meant(name, known):
            return f"there is no setting {name!r}; write {right!r}"
        return f"there is no setting {name!r}; there are {', '.join(known) or 'none'}"
    return None


class Strict(BaseModel):
    """Settings that a user or an agent types."""

    @model_validator(mode="before")
    @classmethod
    def _only_known_names(cls, given: Any) -> Any:
        if isinstance(given, dict) and (fault := misspelt(given, list(cls.model_fields))):
            raise ValueError(fault)
        return given
