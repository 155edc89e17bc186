"""Stop a run before it spends more than it may."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..errors import Action, InputError
from ..minds.brief import Brief
from ..minds.choice import Choice
from ..minds.faults import Stopped
from ..minds.usage import Usage, dollars, guess_tokens, price, with_thinking

SCHEMA_TOKENS = 300
ANSWER_TOKENS = 150


class Budget:
    """The limit covers the whole run, over all its resumptions, or all the runs that share it."""

    def __init__(self, choices: Sequence[Choice], limit: float | None) -> None:
        for choice in choices if limit is not None else ():
            if price(choice, 1, 1) is None:
                raise InputError(
                    f"cannot be kept, since the price of {choice.spec} is not known.",
                    Action("To give it, in dollars for a million tokens", "model price", f"{choice.spec} IN OUT"),
                    about="max_cost",
                )
        self._choices = choices
        self._limit = limit
        self._in_flight = 0.0
        self.spent = Usage()

    @contextmanager
    def allow(self, brief: Brief[Any]) -> Iterator[None]:
        """Set aside one call's likely cost while it is in flight."""
        likely = 0.0
        if self._limit is not None:
            spent = self.spent
            cost = spent.cost or 0.0
            guess = max(_likely_cost(choice, brief, spent) for choice in self._choices)
            likely = max(guess, cost / max(1, spent.calls))
            if cost + self._in_flight + likely > self._limit:
                raise Stopped(
                    f"Stopped before passing {{}} {dollars(self._limit)}. Raise it to go on.", about="max_cost"
                )
        self._in_flight += likely
        try:
            yield
        finally:
            self._in_flight -= likely


def _likely_cost(choice: Choice, brief: Brief[Any], spent: Usage) -> float:
    answer = max(with_thinking(choice, ANSWER_TOKENS), spent.output_tokens // max(1, spent.calls))
    pictures = sum(picture.tokens for picture in brief.pictures)
    return price(choice, guess_tokens(brief.text) + pictures + SCHEMA_TOKENS, answer) or 0.0
