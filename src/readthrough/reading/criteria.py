"""What a piece will be judged by, and how it fared against each. There is no score."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, computed_field

from ..findings.finding import Place
from ..findings.wording import listed, quoted, sentence

Judgement = Literal["found", "doubted", "never_found"]
Standing = Literal["met", "in_passing", "absent"]
Outcome = Literal["found", "in_passing", "doubted", "missed", "absent", "not_reached", "unchecked"]
OUTCOMES: dict[Outcome, str] = {
    "found": "Found",
    "in_passing": "There only in passing",
    "doubted": "There, but doubted",
    "missed": "There, but missed",
    "absent": "Not there",
    "not_reached": "There, but past where they read",
    "unchecked": "Not found by the readers, and not checked",
}
_MOST_NAMED = 3


class Criterion(BaseModel):
    """Its number is its place in the list, from 1."""

    name: str
    asks: str
    """The criteria's own words."""


class Judged(BaseModel):
    """What one reader made of one criterion."""

    criterion: int
    judgement: Judgement
    words: str | None = None


class Check(BaseModel):
    """By a mind that had the whole text, and no reader's notes."""

    standing: Standing
    about: str
    places: list[Place]


class Seen(BaseModel):
    name: str
    words: str | None
    places: list[Place] = []


class Assessed(Criterion):
    found: list[Seen] = []
    doubted: list[Seen] = []
    never_found: list[Seen] = []
    """Only those who read to the end can be here."""
    check: Check | None = None
    is_of_a_section: bool = False

    @computed_field  # type: ignore[prop-decorator]
    @property
    def outcome(self) -> Outcome:
        standing = self.check.standing if self.check else None
        if standing == "absent":
            return "absent"
        if standing and self.never_found:
            return "missed"
        if standing == "in_passing":
            return "in_passing"
        if self.doubted:
            return "doubted"
        if self.found:
            return "found"
        return "not_reached" if standing else "unchecked"

    @property
    def label(self) -> str:
        return "Not in this section" if self.outcome == "absent" and self.is_of_a_section else OUTCOMES[self.outcome]

    @property
    def checker(self) -> str:
        return "A check of this section" if self.is_of_a_section else "A check of the whole text"

    @property
    def places(self) -> list[Place]:
        """The check's, or else the readers'."""
        if self.check and self.check.places:
            return self.check.places
        return [place for one in (*self.doubted, *self.found) for place in one.places][:2]

    @property
    def testimony(self) -> list[str]:
        """What the readers and the check said, in sentences."""
        groups = {"never found it": self.never_found, "doubted it": self.doubted, "found it": self.found}
        said = []
        for did, group in groups.items():
            for one in group:
                where = f" at {quoted(one.places[0].span)}" if one.places else ""
                said.append(f"{one.name} {did}{where}" + (f": {sentence(one.words)}" if one.words else "."))
        if self.check:
            where = "".join(f" See {quoted(place.span)} ({place.origin})." for place in self.check.places[:1])
            said.append(f"{self.checker}: {sentence(self.check.about)}{where}")
        return said


def in_a_line(criteria: Sequence[Assessed]) -> str:
    """For the letter. What is wanting comes first."""
    said = []
    for outcome in ("absent", "missed", "in_passing", "doubted", "not_reached", "unchecked"):
        these = [one for one in criteria if one.outcome == outcome]
        names = [one.name for one in these]
        if names[_MOST_NAMED + 1 :]:
            names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
        if names:
            said.append(f"{these[0].label}: {listed(names)}.")
    if not said:
        return "The readers found what each of the criteria asks for."
    rest = ["They found the rest."] if any(one.outcome == "found" for one in criteria) else []
    return " ".join(["They read it against the criteria.", *said, *rest])
