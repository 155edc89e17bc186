"""One seat finds the criteria in their file. Another, with the whole text, says whether each is met there."""

from pydantic import BaseModel, Field

from ...errors import InputError
from ...findings.finding import Place
from ...minds.brief import Mind, Said
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...text.document import Document
from ...text.layout import laid_out, numbered
from ...text.printable import one_line
from ...text.quotes import unquote_invented
from ...text.words import shortened
from ..criteria import Check, Criterion, Standing
from ..sitting import Sitting

MOST_CRITERIA = 25
_MOST_WORDS = 120
_MOST_PLACES = 3


class Listed(BaseModel):
    name: Said = Field(description="In five words at most: the file's own name for it, if it has one.")
    sentences: list[int] = Field(description="The numbers of the sentences that say what it asks for.")
    row: int = Field(description="If that is one row of a table: the row, from 1. Otherwise 0.")


class Listing(BaseModel):
    criteria: list[Listed]


class Weighed(BaseModel):
    criterion: int
    sentences: list[int] = Field(description="Up to three that meet it, or that come nearest. None if nothing does.")
    about: Said = Field(description="What the text gives for it, or what it lacks, in one plain sentence.")
    standing: Standing


class Checked(BaseModel):
    checked: list[Weighed] = Field(description="One for each criterion.")


async def criteria_in(document: Document, mind: Mind) -> list[Criterion]:
    """What each one asks is cut from the file by code."""
    units = document.units(document.whole)

    def asks(listed: Listed) -> str:
        parts = [span.text for number in sorted(set(listed.sentences)) if (span := numbered(units, number))]
        rows = parts[0].split("\n") if len(parts) == 1 else []
        return one_line(rows[listed.row - 1] if 0 < listed.row <= len(rows) else " ".join(parts))

    def check(given: Listing) -> None:
        if not all(map(asks, given.criteria)):
            raise InvalidAnswer("give each criterion the numbers of its own sentences")
        if len(given.criteria) > MOST_CRITERIA:
            raise InvalidAnswer(f"give {MOST_CRITERIA} at most, by putting small ones together")

    text = laid_out(document, document.whole, numbered=True)
    answer = await mind.ask(write_brief(__package__, "criteria", "criteria", Listing, check, text=text))
    if not answer.criteria:
        raise InputError("names a file in which nothing to judge a piece by was found.", about="criteria")
    return [
        Criterion(
            name=shortened(unquote_invented(one.name, [document.whole]), 8), asks=shortened(asks(one), _MOST_WORDS)
        )
        for one in answer.criteria
    ]


async def check(sitting: Sitting) -> dict[int, Check]:
    document = sitting.document
    units = document.units(document.whole)

    def places(one: Weighed) -> list[Place]:
        spans = (numbered(units, number) for number in dict.fromkeys(one.sentences))
        return [Place.of(span, document) for span in spans if span][:_MOST_PLACES]

    def is_sound(given: Checked) -> None:
        count = len(sitting.criteria)
        if sorted(one.criterion for one in given.checked) != list(range(1, count + 1)):
            raise InvalidAnswer(f"answer once for each criterion, from 1 to {count}")
        if any(one.standing != "absent" and not places(one) for one in given.checked):
            raise InvalidAnswer("point to a sentence for each criterion that is there")

    answer = await sitting.ask(
        "criteria_check",
        "criteria-check",
        Checked,
        is_sound,
        text=laid_out(document, document.whole, numbered=True),
        pictures=sitting.pictures_in(document.whole),
    )
    return {
        one.criterion: Check(standing=one.standing, about=sitting.checked(one.about), places=places(one))
        for one in answer.checked
    }
