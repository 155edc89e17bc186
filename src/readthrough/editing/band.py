"""The grades between which an audience reads in comfort."""

import re

from pydantic import BaseModel

from ..errors import InputError
from ..languages import ENGLISH, LANGUAGES
from .audiences import PUBLIC, Range


class Band(BaseModel):
    floor: float
    ceiling: float
    source: str = "you set it"

    def __str__(self) -> str:
        return f"grades {self.floor:g} to {self.ceiling:g} ({self.source})"


def named_band(text: str) -> Band:
    found = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*(?:-|–|to|,)\s*(\d+(?:\.\d+)?)\s*", text)
    if not found or not float(found[1]) <= float(found[2]) <= 30:
        raise InputError("takes a floor and a ceiling grade, the lower first, such as 8-10.", about="band")
    return Band(floor=float(found[1]), ceiling=float(found[2]))


def band_of(grades: Range | None, audience: str | None, language: str) -> Band:
    floor, ceiling = (grade + LANGUAGES.get(language, ENGLISH).grades_above_english for grade in grades or PUBLIC)
    return Band(
        floor=floor, ceiling=ceiling, source=f"inferred for {audience}" if grades else "assumed, for general readers"
    )
