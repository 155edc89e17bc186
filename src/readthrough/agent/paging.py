"""Clients cut a tool's result at about 25,000 tokens, so a long one is given a part at a time."""

import json
from typing import Any

from ..errors import InputError

_MOST_CHARACTERS = 40_000
"""A result is sent both as text and as structure, and may be counted twice."""
_KEPT_LONGEST = ("summary", "prompt", "findings")


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def within_limit(result: dict[str, Any]) -> dict[str, Any]:
    """Without its largest fields, if it is too long and is stored whole under its run."""
    sizes = {name: len(_as_json(value)) for name, value in result.items()}
    left_out = []
    for name in sorted(sizes, key=lambda name: (name in _KEPT_LONGEST, -sizes[name])):
        if sum(sizes.values()) <= _MOST_CHARACTERS:
            break
        if sizes[name] > _MOST_CHARACTERS // 20:
            left_out.append(name)
            sizes[name] = 0
    if not left_out:
        return result
    return {name: value for name, value in result.items() if name not in left_out} | {"left_out": left_out}


def page_of(result: dict[str, Any], name: str, offset: int) -> dict[str, Any]:
    if name not in result:
        raise InputError(f"That result has no {name!r}. It has: {', '.join(result)}.")
    text = _as_json(result[name])
    end = offset + _MOST_CHARACTERS // 2
    return {"json": text[offset:end], "next_offset": end if end < len(text) else None}
