"""A model describes the readers. Whatever it sees reaches them, so it sees no more than the first passage."""

from typing import Any

from pydantic import BaseModel, Field, create_model

from ...minds.brief import Said
from ...readers.people import Person
from ..casting import GENERAL, Call, is_stock
from ..contexts import Context
from ..results import Reader
from ..sitting import Sitting
from ..steps import Cast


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


async def cast(sitting: Sitting, call: Call) -> Cast:
    """Keep the saved people, describe any who are new or came from templates, and work out everyone's stake."""
    people = call.people
    undescribed = [person for person in people if person not in call.present or is_stock(person)]
    audience = call.audience
    if call.saved and call.saved.guessed and audience == GENERAL and undescribed == people:
        audience = None
    given = await sitting.ask(
        "casting",
        "casting",
        _shape(people, undescribed, guess_audience=audience is None, guess_context=call.met_in is None),
        audience=audience,
        context_given=call.met_in is not None,
        readers=people,
        added=undescribed,
        opening=sitting.document.passages[0].text,
    )
    answer = given.model_dump()
    readers = []
    for number, person in enumerate(people, 1):
        said = {key: sitting.checked(words) for key, words in answer[f"reader_{number}"].items()}
        readers.append(Reader(**person.model_dump() | said))
    kept = call.audience_of(readers, audience or answer["audience"], call.met_in or answer["context"])
    return Cast(kept, readers, sitting.checked(given.reason) if given.nobody_cares else None)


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
