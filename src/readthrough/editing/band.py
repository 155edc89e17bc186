"""The grades between which an audience reads in comfort."""

import re

from pydantic import BaseModel, Field

from ..errors import InputError
from ..minds.brief import Mind
from ..minds.faults import InvalidAnswer
from ..minds.templates import write_brief
from ..runs.branches import unless_failed
from .audiences import PUBLIC, usual_grades


class Band(BaseModel):
    floor: float
    ceiling: float
    source: str = "you set it"

    def __str__(self) -> str:
        return f"grades {self.floor:g} to {self.ceiling:g} ({self.source})"


class Grades(BaseModel):
    floor: int = Field(description="The US school grade below which they would feel talked down to.")
    ceiling: int = Field(description="The grade above which they would labour. Two to four above the floor.")


def named_band(text: str) -> Band:
    found = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*(?:-|–|to|,)\s*(\d+(?:\.\d+)?)\s*", text)
    if not found or not float(found[1]) <= float(found[2]) <= 30:
        raise InputError("--band takes a floor and a ceiling grade, the lower first, such as 8-10.")
    return Band(floor=float(found[1]), ceiling=float(found[2]))


async def band_for(audience: str | None, language: str, mind: Mind | None) -> Band:
    """From the table if it knows the audience; else from a model, if there is one to ask."""
    grades = usual_grades(audience) if audience else None
    if audience and not grades and mind:
        given = await unless_failed(
            mind.ask(write_brief(__package__, "band", "band", Grades, _check, audience=audience))
        )
        grades = (given.floor, given.ceiling) if given else None
    floor, ceiling = (grade + (language == "pt") for grade in grades or PUBLIC)
    return Band(
        floor=floor, ceiling=ceiling, source=f"inferred for {audience}" if grades else "assumed, for general readers"
    )


def _check(given: Grades) -> None:
    if not 0 <= given.floor < given.ceiling <= 20:
        raise InvalidAnswer("the floor must be below the ceiling, and both from 0 to 20")
