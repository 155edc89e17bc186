"""A minute of fixed briefs, which show what a model is fit for. None holds a user's text."""

import tomllib
from collections.abc import Awaitable
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, Field

from ..errors import ReadthroughError
from ..formats.parts.pictures import picture_of
from ..minds.brief import Brief, Mind
from ..minds.faults import SeatFailed, Unusable
from ..minds.remembered import Fitness
from ..runs.branches import each, together
from ..runs.result import Result
from ..storage import Stored
from ..text.builder import plain_document
from ..text.printable import one_line
from ..text.words import shortened
from .casting import stock_people
from .full.timed import react
from .results import Reader
from .sitting import Sitting

TOKENS = (11_000, 800)
_ORDER = "You meet this text for the first time. Say which one sentence leans on things that you have not been told."


class AuditionInputs(Stored):
    """Every audition is the same."""


class Audition(Result):
    fitness: Fitness | None = None
    """None for a model that takes no audition."""
    verdict: str


class Stumble(BaseModel):
    why: str = Field(description="What you had not been told, in one sentence.")
    sentence: int


class Recollection(BaseModel):
    answer: str


async def audition(_: AuditionInputs, mind: Mind) -> Audition:
    """A server's own fault is raised, since it says nothing of the model."""
    texts = tomllib.loads((files(__package__) / "audition.toml").read_text("utf-8"))
    try:
        vivid, dull = await together(_attention(mind, texts, "vivid"), _attention(mind, texts, "dull"))
    except Unusable:
        await _answers_at_all(mind)
        fitness = Fitness(answers_validly=False)
    else:
        finds, keeps = await together(
            _passes(_finds_the_fault(mind, texts["order"]), Unusable),
            _passes(_keeps_the_start(mind, texts["long"]), SeatFailed),
        )
        fitness = Fitness(
            answers_validly=True,
            tells_dull_from_vivid=vivid > dull,
            finds_a_fault_of_order=finds,
            keeps_a_long_prompt=keeps,
            # Last, since a server may answer a picture with a fault that stops every seat.
            sees_pictures=await _passes(_sees_a_picture(mind), ReadthroughError),
        )
    return Audition(fitness=fitness, verdict=fitness.verdict)


async def _answers_at_all(mind: Mind) -> None:
    """Even the rough steps need this much. What fails it is more likely set up wrongly than weak."""
    try:
        await mind.ask(Brief("simplest", Recollection, "Answer in one word.", "", "What colour is grass?"))
    except Unusable as failure:
        said = shortened(one_line(failure.said)[:300], 30)
        why = f"It said: {said}" if said else str(failure)
        raise ReadthroughError(f"That model could not answer the simplest question in JSON. {why}") from failure


async def _passes(trial: Awaitable[bool], failure: type[ReadthroughError]) -> bool:
    try:
        return await trial
    except failure:
        return False


async def _attention(mind: Mind, texts: dict[str, Any], kind: str) -> float:
    """By the brief that readers are really given."""

    async def needle(number: int, text: str) -> float:
        document = plain_document(text, "en")
        reader = Reader(**stock_people(1)[0].model_dump()).but(initial=f"{kind}-{number}")
        note, _ = await react(Sitting(mind, document, "prose", "subscriber"), reader, document.passages[0])
        return note.needle

    return sum(await each(needle(number, text) for number, text in enumerate(texts[kind], 1)))


async def _finds_the_fault(mind: Mind, trial: dict[str, Any]) -> bool:
    text = " ".join(f"[{number}] {sentence}" for number, sentence in enumerate(trial["sentences"], 1))
    answer = await mind.ask(Brief("order", Stumble, _ORDER, "", text))
    return bool(answer.sentence == trial["fault"])


async def _keeps_the_start(mind: Mind, trial: dict[str, Any]) -> bool:
    days = (trial["day"].format(number=number, miles=9 + number % 7) for number in range(1, trial["days"] + 1))
    text = " ".join([trial["opening"], *days])
    answer = await mind.ask(Brief("length", Recollection, "Answer from the text.", text, trial["question"]))
    return bool(trial["answer"] in answer.answer.lower())


async def _sees_a_picture(mind: Mind) -> bool:
    from PIL import Image

    picture = picture_of(Image.new("RGB", (64, 64), "orange"))
    asked = Brief(
        "picture", Recollection, "Answer in one word.", "", "What colour is this picture?", pictures=(picture,)
    )
    return "orange" in (await mind.ask(asked)).answer.lower()
