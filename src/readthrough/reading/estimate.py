"""Roughly how many tokens a reading takes, if nobody quits."""

from ..minds.usage import guess_tokens
from ..runs.budget import ANSWER_TOKENS, SCHEMA_TOKENS
from .inputs import ReadInputs

_STANDING = 590
_MEMORY = 470


def reading_tokens(inputs: ReadInputs) -> tuple[int, int]:
    """Tokens in and out."""
    text = guess_tokens(inputs.document.text)
    passages = len(inputs.document.passages)
    calls = 1
    carried = text // 3
    if not inputs.quick:
        turns = {"short": 1, "reference": 3}.get(inputs.kind, passages + 2)
        calls += 7 + inputs.readers * inputs.repeat * turns
        carried += 4 * text + inputs.readers * inputs.repeat * (text + turns * _MEMORY)
    return carried + calls * (_STANDING + SCHEMA_TOKENS), calls * ANSWER_TOKENS
