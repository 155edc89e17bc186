"""Say what a choice of model means for the user, and open it."""

from collections.abc import Sequence

from ..errors import InputError, ReadthroughError, Setting
from ..locks import Lock
from ..minds.choice import Choice, ModelInfo
from ..minds.local import LocalModel, describe, require_runtime
from ..minds.model import Model, Models
from ..minds.program import ProgramModel
from ..minds.usage import Usage, dollars, price
from ..minds.weights import entailment_folder, model_file
from ..runs.private import private_place
from ..text.document import Document
from .config import Limits
from .front import Front

_AGREE = Setting("To agree to that", "yes")
_MOST_UNASKED = 1.0
_MOST_UNASKED_TOKENS = 200_000
"""About a dollar's worth, at the price of a strong model."""


def announce(choice: Choice, tokens: tuple[int, int], spent: Usage, front: Front, *, allowed: bool) -> None:
    """Before any text leaves: where it goes, and what that may cost.

    With nobody to ask, a dear run starts only if it is `allowed`, by a yes or by a limit.
    """
    if choice.in_process:
        return
    cost = price(choice, *tokens)
    where = f"The text goes to {choice.destination}, for {choice.spec}."
    if cost == 0:
        front.say(where)
        return
    if not (allowed or front.present):
        _refuse_if_dear(choice, sum(tokens), cost, spent)
    money = f"about {dollars(cost)}" if cost else "at a price that is not known"
    so_far = f", of which {dollars(spent.cost)} is spent" if spent.cost else ""
    front.say(f"{where} Estimated cost: {sum(tokens):,} tokens, {money}{so_far}.")
    if not front.confirm("Go ahead?", default=True):
        raise ReadthroughError("Nothing was sent.")


def _refuse_if_dear(choice: Choice, tokens: int, cost: float | None, spent: Usage) -> None:
    if cost is None:
        if tokens - spent.input_tokens - spent.output_tokens > _MOST_UNASKED_TOKENS:
            raise InputError(
                f"This would take about {tokens:,} tokens of {choice.spec}, at a price that is not known, "
                "so nothing was sent.",
                _AGREE,
            )
    elif cost - (spent.cost or 0) > _MOST_UNASKED:
        raise InputError(
            f"This would cost about {dollars(cost)} on {choice.spec}, so nothing was sent.",
            _AGREE,
            Setting("To set a limit", "max_cost", "DOLLARS"),
        )


def is_rough(choice: Choice, front: Front) -> bool:
    """The built-in model is known to be without fetching it."""
    if choice.provider != "local":
        return False
    return describe(choice, model_file(choice, front) if choice.name else None).rough


def check_language(document: Document, choice: Choice, front: Front) -> None:
    if document.language != "en" and is_rough(choice, front):
        raise InputError(
            f"The built-in model reads only English, and this text's language is {document.language}.",
            Setting("For a model that can read it", "model"),
            Setting("If it is English after all", "language", "en"),
        )


def open_models(
    choice: Choice, judges: Sequence[Choice], needs: set[str], bounds: Limits, front: Front
) -> tuple[ModelInfo, Models]:
    if judges:
        needs = needs - {"entailment"}
    info, main = _open(choice, needs, bounds, front)
    info.judges = [judge.spec for judge in judges]
    return info, Models(main, [main if judge == choice else _open(judge, set(), bounds, front)[1] for judge in judges])


def _open(choice: Choice, needs: set[str], bounds: Limits, front: Front) -> tuple[ModelInfo, Model | None]:
    if choice.provider == "local":
        return _open_local(choice, needs, front)
    info = ModelInfo(spec=choice.spec, name=choice.spec, small=choice.small)
    if choice.provider == "relay":
        return info, None
    if choice.provider == "command":
        return info, ProgramModel(choice, parallel=bounds.parallel, timeout=bounds.timeout)
    from ..minds.provider import ProviderModel

    return info, ProviderModel(choice, parallel=bounds.parallel, timeout=bounds.timeout)


def _open_local(choice: Choice, needs: set[str], front: Front) -> tuple[ModelInfo, Model]:
    file = None
    if "chat" in needs or choice.name:
        require_runtime()
        file = model_file(choice, front)
    info = describe(choice, file)
    entailment = entailment_folder(front) if "entailment" in needs and info.rough else None
    cores = Lock(
        private_place() / "locks" / "cores.lock", front, "Waiting for the built-in model to finish its other work."
    )
    return info, LocalModel(file, entailment, info, cores)
