"""A figure as a model is shown it."""

from collections.abc import Callable
from dataclasses import dataclass

_PIXELS_A_TOKEN = 750
"""As Anthropic counts them, which is about the most that any provider does."""


@dataclass(frozen=True, slots=True)
class Picture:
    media_type: str
    base64: str
    width: int
    height: int

    @property
    def tokens(self) -> int:
        return self.width * self.height // _PIXELS_A_TOKEN + 1


Drawing = Callable[[], Picture | None]
"""Gives a picture when one is wanted, which is seldom. None if it cannot be had."""
