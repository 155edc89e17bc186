"""Tokens, and what they cost."""

from pydantic import BaseModel

from .choice import Choice
from .connecting import thinks
from .remembered import remembered
from .services import CHATGPT

_WITH_THINKING = 5
"""How many times longer an answer is taken to be for the reasoning before it. Models differ widely."""


class Usage(BaseModel):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0
    """In US dollars; None if the model's price is not known."""
    seconds: float = 0.0
    """Time spent in calls, added up."""

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost=None if self.cost is None or other.cost is None else round(self.cost + other.cost, 8),
            seconds=round(self.seconds + other.seconds, 3),
        )


def guess_tokens(text: str) -> int:
    return len(text.encode()) // 4


def with_thinking(choice: Choice, answer_tokens: int) -> int:
    return answer_tokens * _WITH_THINKING if thinks(choice.service, choice.name) else answer_tokens


def price(
    choice: Choice, input_tokens: int, output_tokens: int, *, cache_read: int = 0, cache_written: int = 0
) -> float | None:
    """Dollars, at the user's price or by the list that ships with genai-prices. Their own machine is free."""
    if given := remembered().prices.get(choice.spec):
        return (input_tokens * given.input + output_tokens * given.output) / 1e6
    if choice.provider == CHATGPT:
        return None
    if not choice.service.is_hosted:
        return 0.0 if choice.on_this_machine else None
    import genai_prices

    usage = genai_prices.Usage(
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        cache_read_tokens=cache_read,
        cache_write_tokens=cache_written,
    )
    try:
        return float(genai_prices.calc_price(usage, choice.name, provider_id=choice.provider).total_price)
    except (LookupError, ValueError):
        return None


def dollars(cost: float) -> str:
    return f"${cost:.2f}" if cost >= 0.02 or cost == 0 else f"${cost:.4f}"
