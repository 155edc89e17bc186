"""Roughly how many tokens a reading takes, if nobody quits."""

from ..minds.usage import guess_tokens
from ..runs.budget import ANSWER_TOKENS, SCHEMA_TOKENS
from .inputs import ReadInputs

_STANDING = 590
_MEMORY = 470
_LEAD_UP = 220
_MOST_FOR_CRITERIA = 1500


def reading_tokens(inputs: ReadInputs) -> tuple[int, int]:
    """Tokens in and out."""
    document = inputs.read
    text = guess_tokens(document.whole.text)
    if inputs.quick:
        return text // 3 + _STANDING + SCHEMA_TOKENS, ANSWER_TOKENS
    left = document.passages[inputs.unchanged :]
    unread = sum(guess_tokens(passage.text) for passage in left)
    shown = {start: picture.tokens for start, picture in inputs.pictures.items()}
    unread_pictures = sum(tokens for start, tokens in shown.items() if left and start >= left[0].start)
    reads = inputs.readers * inputs.repeat
    turns = {"short": 1, "reference": 3}.get(inputs.kind, len(left) + 2)
    calls = 8 + reads * turns
    carried = text // 3 + 2 * (text + unread) + reads * (unread + unread_pictures + turns * _MEMORY)
    if inputs.section and not inputs.section.is_first:
        carried += guess_tokens(document.text) - text + reads * turns * _LEAD_UP
    if inputs.criteria:
        criteria = guess_tokens(inputs.criteria.text)
        calls += 2
        carried += criteria + text + sum(shown.values()) + reads * turns * min(criteria, _MOST_FOR_CRITERIA)
    return carried + calls * (_STANDING + SCHEMA_TOKENS), calls * ANSWER_TOKENS
