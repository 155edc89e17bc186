"""A reader as a person: a name, a role, and what they bring."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, StringConstraints, model_validator

Role = Literal["sympathetic", "skeptic"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
# Code names the readers, so that initials differ and no model can cast a real person.
NAMES = ("Lena", "Sam", "Noor", "Theo", "Rosa", "Kofi", "Mei", "Dev", "Hana", "Paulo", "Wren", "Jonas")
MOST_READERS = len(NAMES)


class Person(BaseModel):
    name: Name
    initial: str = ""
    role: Role
    knows: str = ""
    believes: str = ""
    situation: str = ""

    @model_validator(mode="after")
    def _initial_from_name(self) -> Self:
        self.initial = self.initial.strip() or self.name[0].upper()
        return self


def role_at(place: int) -> Role:
    return "skeptic" if place % 2 else "sympathetic"


def newcomers(present: list[Person], wanted: int) -> list[Person]:
    """Named but undescribed people, to bring `present` up to `wanted`."""
    taken = {mark.casefold() for person in present for mark in (person.initial, person.name)}
    free = [name for name in NAMES if not {name.casefold(), name[0].casefold()} & taken]
    return [
        Person(name=name, role=role_at(place)) for place, name in zip(range(len(present), wanted), free, strict=False)
    ]
