"""The people who read: saved beside the draft, editable, and reused from one draft to the next."""

from typing import Self

from pydantic import BaseModel, model_validator

from ..readers.people import MOST_READERS, Name, Person, role_at
from ..storage import Stored
from .contexts import Context


class Audience(Stored):
    audience: Name
    guessed: bool = False
    context: Context = "link"
    readers: list[Person]

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        if not 1 <= len(self.readers) <= MOST_READERS:
            raise ValueError(f"it needs from 1 to {MOST_READERS} readers")
        for field in ("name", "initial"):
            if len({getattr(person, field).casefold() for person in self.readers}) < len(self.readers):
                raise ValueError(f"two readers have the same {field}")
        return self


class _FirstReaderPerson(BaseModel):
    initial: str = ""
    label: str = ""
    title: str = ""


class FirstReaderAudience(Stored):
    """The file that first-reader keeps in `.first-reader/audience.json`."""

    venue: str = ""
    readers: dict[Name, _FirstReaderPerson]

    @model_validator(mode="after")
    def _convertible(self) -> Self:
        self.as_audience()
        return self

    def as_audience(self) -> Audience:
        people: list[Person] = []
        for place, (name, given) in enumerate(self.readers.items()):
            about = f"{name} {given.label} {given.title}".lower()
            role = "skeptic" if "keptic" in about or "ceptic" in about else role_at(0 if "sympath" in about else place)
            taken = {person.initial for person in people}
            initials = (
                given.initial.strip(),
                *(name[:length].capitalize() for length in range(1, len(name) + 1)),
            )
            initial = next((i for i in initials if i and i not in taken), name)
            situation = "; ".join(filter(None, (given.label, given.title)))
            people.append(Person(name=name, initial=initial, role=role, situation=situation))
        return Audience(audience=self.venue.strip() or "the saved first-reader audience", readers=people)
