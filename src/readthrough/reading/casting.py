"""Who is asked for, and the written templates from which people can be made with no model."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..readers.people import Person, newcomers
from .audience import Audience
from .contexts import Context
from .results import Reader

GENERAL = "curious general readers"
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
class Call:
    """What casting is asked for."""

    saved: Audience | None
    named: str | None
    context: Context | None
    count: int

    @property
    def present(self) -> list[Person]:
        return self.saved.readers if self.saved else []

    @property
    def people(self) -> list[Person]:
        return [*self.present[: self.count], *newcomers(self.present, self.count)]

    @property
    def audience(self) -> str | None:
        return self.saved.audience if self.saved else self.named

    @property
    def met_in(self) -> Context | None:
        return self.context or (self.saved.context if self.saved else None)

    def audience_of(self, readers: Sequence[Reader], audience: str, context: Context) -> Audience:
        """What to save: these readers, and any saved ones who sat this reading out."""
        return Audience(
            audience=audience,
            guessed=self.saved.guessed if self.saved else self.named is None,
            context=self.saved.context if self.saved else context,
            readers=[*(Person(**reader.model_dump()) for reader in readers), *self.present[self.count :]],
        )


def is_stock(person: Person) -> bool:
    """Whether they come from the written templates, and have not been edited since."""
    return (person.knows, person.believes, person.situation) in _TEMPLATES[person.role]


def from_template(person: Person, place: int) -> Person:
    knows, believes, situation = _TEMPLATES[person.role][place // 2 % 3]
    return person.model_copy(update={"knows": knows, "believes": believes, "situation": situation})


def stock_people(count: int) -> list[Person]:
    """For when casting may see nothing of the text."""
    return [from_template(person, place) for place, person in enumerate(newcomers([], count))]


def stock_audience(named: str) -> Audience:
    """An audience that is only named. A model that can cast describes its people when they first read."""
    return Audience(audience=named, readers=stock_people(2))
