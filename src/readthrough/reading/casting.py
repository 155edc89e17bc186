"""Who reads. Whatever casting sees reaches the readers, so it sees no more than the first passage."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field, create_model

from ..minds.brief import Said
from .audience import Audience, Person, newcomers
from .contexts import Context
from .results import Reader
from .sitting import Sitting

_GENERAL = "curious general readers"
_TEMPLATES = {
    "sympathetic": [
        ("Knows the basics of the subject.", "Thinks most writers have something to tell.", "Has a free half hour."),
        ("Knows very little of the subject.", "Trusts an example over a rule.", "Was sent this by a friend."),
        ("Knows the subject from practice.", "Thinks details show who has done the work.", "Reads on the way home."),
    ],
    "skeptic": [
        ("Has heard the usual things on the subject.", "Thinks most pieces are padding.", "Has other things to read."),
        ("Knows the subject from the news.", "Thinks long words hide thin ideas.", "Is between two meetings."),
        ("Knows the subject well.", "Wants a fact behind each claim.", "Is tired, and reading on a phone."),
    ],
}


@dataclass(frozen=True)
class Cast:
    audience: Audience
    readers: list[Reader]
    nobody_cares: str | None = None


class Stake(BaseModel):
    stake: Said = Field(description="Why this person might care about this piece, in one sentence.")


class Newcomer(BaseModel):
    knows: Said = Field(description="What they already know of the field, in one sentence.")
    believes: Said = Field(description="What they already believe about it, in one sentence.")
    situation: Said = Field(description="Their work or life, and where they are as they read, in one sentence.")
    stake: Said = Field(description="Why this person might care about this piece, in one sentence.")


class Stakes(BaseModel):
    nobody_cares: bool = Field(description="True only if no one in this audience has any reason to care.")
    reason: Said = Field(description="One sentence on why they would care, or why not.")


async def cast(
    sitting: Sitting, *, saved: Audience | None, named: str | None, context: Context | None, count: int
) -> Cast:
    """Keep the saved people, add any more that are wanted, and work out everyone's stake in this draft.

    A model that can cast describes anew those who came from templates.
    """
    present = saved.readers if saved else []
    reading = [*present[:count], *newcomers(present, count)]
    undescribed = [person for person in reading if person not in present or (is_stock(person) and not sitting.rough)]
    audience = saved.audience if saved else named
    if saved and saved.guessed and audience == _GENERAL and undescribed == reading:
        audience = None
    context = context or (saved.context if saved else None)
    if sitting.rough:
        answer = _from_templates(reading, undescribed)
    else:
        shape = _shape(reading, undescribed, guess_audience=audience is None, guess_context=context is None)
        given = await sitting.ask(
            "casting",
            "casting",
            shape,
            audience=audience,
            context_given=context is not None,
            readers=reading,
            added=undescribed,
            opening=sitting.document.passages[0].text,
        )
        answer = given.model_dump()
    readers = [
        Reader(**person.model_dump() | {key: sitting.checked(said) for key, said in answer[f"reader_{n}"].items()})
        for n, person in enumerate(reading, 1)
    ]
    kept = Audience(
        audience=audience or answer["audience"],
        guessed=saved.guessed if saved else named is None,
        context=saved.context if saved else context or answer["context"],
        readers=[*(Person(**reader.model_dump()) for reader in readers), *present[count:]],
    )
    return Cast(kept, readers, sitting.checked(answer["reason"]) if answer["nobody_cares"] else None)


def _shape(reading: list[Person], added: list[Person], *, guess_audience: bool, guess_context: bool) -> type[Stakes]:
    """A field a reader, since not every provider can hold a list to a length."""
    fields: dict[str, Any] = {}
    if guess_audience:
        fields["audience"] = (
            Said,
            Field(description="Who this seems to be written for, in ten words at most."),
        )
    if guess_context:
        fields["context"] = (Context, Field(description="Where they would most likely meet it."))
    fields |= {f"reader_{n}": (Newcomer if person in added else Stake, ...) for n, person in enumerate(reading, 1)}
    return create_model("Casting", __base__=Stakes, **fields)


def is_stock(person: Person) -> bool:
    """Whether they come from the written templates, and have not been edited since."""
    return (person.knows, person.believes, person.situation) in _TEMPLATES[person.role]


def stock_readers(count: int) -> list[Reader]:
    """People from the written templates, for when casting may see nothing of the text."""
    people = newcomers([], count)
    described = _from_templates(people, people)
    return [
        Reader(**person.model_dump() | described[f"reader_{n}"] | {"stake": None}) for n, person in enumerate(people, 1)
    ]


def stock_audience(named: str) -> Audience:
    """An audience that is only named. A model that can cast describes its people when they first read."""
    return Audience(audience=named, readers=[Person(**reader.model_dump()) for reader in stock_readers(2)])


def _from_templates(reading: list[Person], added: list[Person]) -> dict[str, Any]:
    answer: dict[str, Any] = {"audience": _GENERAL, "context": "link", "nobody_cares": False}
    for place, person in enumerate(reading):
        written = _TEMPLATES[person.role][place // 2 % 3] if person in added else ()
        answer[f"reader_{place + 1}"] = dict(zip(("knows", "believes", "situation"), written, strict=False)) | {
            "stake": "Wants something from this to use or to retell."
        }
    return answer
