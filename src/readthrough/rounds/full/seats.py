"""Many briefs that need nothing of each other, shared among a few seats so that a relay needs few agents."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from ...runs.branches import each, unless_failed
from ..facts import BUNDLE_CHARACTERS

T = TypeVar("T")
R = TypeVar("R")
_SEATS = 3


async def shared_out(role: str, items: Sequence[T], ask: Callable[[str, T], Awaitable[R]]) -> list[R | None]:
    """An answer for each item, in order. None where its seat failed."""

    async def in_turn(number: int) -> list[R | None]:
        return [await unless_failed(ask(f"{role}-{number + 1}", item)) for item in items[number::_SEATS]]

    answers = await each(map(in_turn, range(_SEATS)))
    return [answers[at % _SEATS][at // _SEATS] for at in range(len(items))]


def in_batches(items: Sequence[T], size: Callable[[T], int]) -> list[list[T]]:
    """In order, as many to a brief as fit. `size` is in characters."""
    batches: list[list[T]] = []
    room = 0
    for item in items:
        if not batches or size(item) > room:
            batches.append([])
            room = BUNDLE_CHARACTERS
        batches[-1].append(item)
        room -= size(item)
    return batches
