"""Say what a choice of model means for the user, and open it."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError, ReadthroughError, Setting
from ..locks import Lock
from ..minds.choice import Choice, ModelInfo
from ..minds.local import LocalModel, describe, require_runtime
from ..minds.model import Model, Models
from ..minds.program import ProgramModel
from ..minds.rough import RoughModel
from ..minds.services import CHATGPT
from ..minds.usage import Usage, dollars, price, with_thinking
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
    tokens = (tokens[0], with_thinking(choice, tokens[1]))
    cost = price(choice, *tokens)
    where = f"The text goes to {choice.destination}, for {choice.spec}."
    if cost == 0:
        front.say(where)
        return
    if not (allowed or front.present):
        _refuse_if_dear(choice, sum(tokens), cost, spent)
    money = f"about {dollars(cost)}" if cost else "at a price that is not known"
    if choice.provider == CHATGPT:
        money = "from your plan's allowance"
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
        return bool(choice.fitness and choice.fitness.rough)
    return describe(choice, model_file(choice, front) if choice.name else None).rough


def check_language(document: Document, choice: Choice, front: Front) -> None:
    if document.language != "en" and is_rough(choice, front):
        name = "The built-in model" if choice.spec == "local" else f"{choice.spec}, as a rough reader,"
        raise InputError(
            f"{name} reads only English, and this text's language is {document.language}.",
            Setting("For a model that can read it", "model"),
            Setting("If it is English after all", "language", "en"),
        )


def open_models(
    choice: Choice,
    judges: Sequence[Choice],
    needs: set[str],
    bounds: Limits,
    front: Front,
    *,
    rough: bool | None = None,
) -> tuple[ModelInfo, Models]:
    """`rough` overrules what is known of the model: for its audition, and for a run that was begun before one."""
    if judges:
        needs = needs - {"entailment"}
    if choice.provider == "local":
        info, main = _open_local(choice, needs, front, rough)
    else:
        info, main = _open_elsewhere(choice, needs, bounds, front, rough)
    info.judges = [judge.spec for judge in judges]
    return info, Models(main, [main if judge == choice else _client(judge, bounds) for judge in judges])


def _client(choice: Choice, bounds: Limits) -> Model | None:
    if choice.provider == "relay":
        return None
    if choice.provider == "command":
        return ProgramModel(choice, parallel=bounds.parallel, timeout=bounds.timeout)
    from ..minds.provider import ProviderModel

    return ProviderModel(choice, parallel=bounds.parallel, timeout=bounds.timeout)


def _open_elsewhere(
    choice: Choice, needs: set[str], bounds: Limits, front: Front, rough: bool | None
) -> tuple[ModelInfo, Model | None]:
    rough = is_rough(choice, front) if rough is None else rough
    info = ModelInfo(spec=choice.spec, name=choice.spec, small=choice.small, rough=rough)
    client = _client(choice, bounds)
    if not (client and rough):
        return info, client
    return info, RoughModel(client, _in_this_process(None, info, needs, front))


def _open_local(choice: Choice, needs: set[str], front: Front, rough: bool | None) -> tuple[ModelInfo, Model | None]:
    file = None
    if "chat" in needs or choice.name:
        require_runtime()
        file = model_file(choice, front)
    info = describe(choice, file)
    if rough is not None:
        info.rough = rough
    return info, _in_this_process(file, info, needs, front)


def _in_this_process(file: Path | None, info: ModelInfo, needs: set[str], front: Front) -> Model:
    entailment = entailment_folder(front) if "entailment" in needs and info.rough else None
    cores = Lock(
        private_place() / "locks" / "cores.lock", front, "Waiting for the built-in model to finish its other work."
    )
    return LocalModel(file, entailment, info, cores)
