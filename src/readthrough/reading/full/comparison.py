"""Which of a few versions readers would go on with. Nobody is told which is whose, or which came first."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from pydantic import BaseModel, Field, create_model

from ...minds.brief import Mind, Said
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...runs.branches import each, together, unless_failed
from ...text.layout import laid_out
from ...text.quotes import unquote_invented
from ..contexts import CONTEXTS
from ..follow_ups import LABELS, Comparison, Preference, Version
from ..inputs import CompareInputs
from ..results import Reader

_CLEAR_SHARE = 0.04
"""By how much the forecast's favourite must lead."""


class Picked(BaseModel):
    why: Said = Field(description="What in it made you choose it, in one sentence. Call it “it”, never by its number.")
    version: int = Field(description="The number of the one that you would go on with, or 0 if you do not care which.")


async def compare(inputs: CompareInputs, mind: Mind) -> Comparison:
    choices, shares = await together(each(_choose(inputs, r, mind) for r in inputs.readers), _forecast(inputs, mind))
    votes = Counter(choice.pick for choice in choices)
    versions = [
        Version(label=label, name=name, votes=votes[label], share=shares[at] if shares else None)
        for at, (label, name) in enumerate(zip(LABELS, inputs.names, strict=False))
    ]
    winner = _winner(versions, sum(not choice.failed for choice in choices))
    return Comparison(
        versions=versions,
        choices=choices,
        winner=winner.label if winner else None,
        summary=_summary(winner, choices),
    )


def _orders(inputs: CompareInputs) -> list[list[int]]:
    forward = list(range(len(inputs.documents)))
    return [forward, forward[::-1]]


def _facts(inputs: CompareInputs, order: Sequence[int]) -> dict[str, Any]:
    shown = [inputs.documents[at] for at in order]
    unshown_titles = [d.title if d.title and d.title != d.blocks[0].text else None for d in shown]
    return {
        "texts": [
            f"{f'# {title}' if title else ''}\n\n{laid_out(d, d.whole)}".strip()
            for title, d in zip(unshown_titles, shown, strict=True)
        ],
        "audience": inputs.audience,
        "context": CONTEXTS[inputs.context],
        "language": inputs.documents[0].language,
        "titles": inputs.titles,
    }


async def _choose(inputs: CompareInputs, reader: Reader, mind: Mind) -> Preference:
    def check(picked: Picked) -> None:
        if not 0 <= picked.version <= len(inputs.documents):
            raise InvalidAnswer(f"version is a number from 0 to {len(inputs.documents)}")

    async def meet(turn: int, order: list[int]) -> tuple[int | None, str]:
        seat = f"{reader.seat}-order-{turn}"
        picked = await mind.ask(
            write_brief(__package__, "choose", seat, Picked, check, reader=reader, **_facts(inputs, order))
        )
        return order[picked.version - 1] if picked.version else None, picked.why

    first, second = await each(unless_failed(meet(turn, order)) for turn, order in enumerate(_orders(inputs), 1))
    choice = Preference(name=reader.name, initial=reader.initial, failed=not (first and second))
    if first and second and first[0] == second[0]:
        choice.pick = None if first[0] is None else LABELS[first[0]]
        choice.why = unquote_invented(first[1], [document.whole for document in inputs.documents])
    return choice


async def _forecast(inputs: CompareInputs, mind: Mind) -> list[float] | None:
    """For titles, a forecast with no persona predicts real readers better than personas do, so it decides."""
    if not inputs.titles:
        return None
    fields: dict[str, Any] = {
        f"share_{n}": (int, Field(description=f"Of 100 clicks, how many go to title {n}."))
        for n in range(1, len(inputs.documents) + 1)
    }
    shape = create_model("Forecast", **fields)

    def check(given: BaseModel) -> None:
        if min(given.model_dump().values()) < 0:
            raise InvalidAnswer("no share can be below 0")

    async def forecast(turn: int, order: list[int]) -> list[float]:
        given = await mind.ask(
            write_brief(__package__, "forecast", f"forecast-{turn}", shape, check, **_facts(inputs, order))
        )
        clicks = list(given.model_dump().values())
        return [clicks[order.index(at)] / sum(clicks) if sum(clicks) else 1 / len(clicks) for at in range(len(clicks))]

    first, second = await each(unless_failed(forecast(turn, order)) for turn, order in enumerate(_orders(inputs), 1))
    return [round(fmean(both), 3) for both in zip(first, second, strict=True)] if first and second else None


def _winner(versions: list[Version], voters: int) -> Version | None:
    second, best = sorted(versions, key=lambda version: version.votes if version.share is None else version.share)[-2:]
    if best.share is not None:
        return best if round(best.share - (second.share or 0), 3) >= _CLEAR_SHARE else None
    return best if best.votes * 2 > voters else None


def _summary(winner: Version | None, choices: list[Preference]) -> str:
    if all(choice.failed for choice in choices) and not winner:
        return "No reader answered, so there is no result."
    if winner is None:
        return "It is too close to call."
    why = next((f" {choice.initial}: {choice.why}" for choice in choices if choice.pick == winner.label), "")
    backing = f"{winner.votes} of {len(choices)} readers chose it in both orders"
    if winner.share is not None:
        backing = f"a forecast gives it {winner.share:.0%} of the clicks, and {backing}"
    return f"They would go on with {winner.label}: {backing}.{why}"
