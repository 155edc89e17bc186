"""A brief is everything a model is told for one answer. Isolation is whatever it leaves out."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, Generic, Protocol, TypeVar
from unicodedata import east_asian_width

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, ValidationError
from pydantic.json_schema import GenerateJsonSchema, SkipJsonSchema

from ..storage import faults_in
from ..text.picture import Picture
from ..text.printable import one_line
from .faults import InvalidAnswer

_YES = ("y", "yes")
_NO = ("n", "no")
_FEWEST_LETTERS = 3


class _Untitled(GenerateJsonSchema):
    """A title only repeats a field's name, and is paid for on every call."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def _said(text: str) -> str:
    if not any(character.isalnum() for character in text):
        raise ValueError("this is empty; say it in a few words")
    return one_line(text)


def _in_words(text: str) -> str:
    letters = {character for character in text.casefold() if character.isalnum()}
    wide = {letter for letter in letters if east_asian_width(letter) == "W"}
    if len(letters) + len(wide) < _FEWEST_LETTERS:
        raise ValueError("this says nothing; say it in a few words")
    return text


def _ask_for_all(schema: dict[str, Any]) -> None:
    schema["required"] = list(schema["properties"])
    for field in schema["properties"].values():
        field.pop("default", None)


def _said_or_not(text: str | None) -> str | None:
    empty = text is None or text.strip(" .").lower() in ("", "-", "null", "none", "n/a", "nothing")
    return None if empty else one_line(text or "")


Said = Annotated[str, AfterValidator(_said)]
"""Words that an answer must have."""
Thought = Annotated[Said, AfterValidator(_in_words)]
"""A reader's own words, which a stray key or a row of one letter is not."""
MaybeSaid = Annotated[str | None, AfterValidator(_said_or_not)]
"""Words, or None where there is honestly nothing to say."""
ASK_FOR_ALL = ConfigDict(json_schema_extra=_ask_for_all)
"""For an answer whose defaults serve only a stored journal that lacks those fields."""


class Odds(BaseModel):
    """How likely a model was to answer with each of a brief's labels. Only the built-in mind gives these."""

    odds: dict[str, float]


class Inference(Odds):
    """How likely it is that a brief's `memory` implies its `new`. Only the built-in mind gives these."""


class Remark(BaseModel):
    """A sentence or two of plain text, which a small model writes better than JSON."""

    text: Said


class Typed(BaseModel):
    """What the user says."""

    text: str
    at: SkipJsonSchema[AwareDatetime] = Field(default_factory=lambda: datetime.now(UTC))
    format: SkipJsonSchema[int] = 1
    """That of the release to which it was said. A job is replayed, so words must go on meaning what they did then."""


def as_command(said: str) -> str:
    """A whole answer, levelled for comparing with a command's words."""
    return " ".join(said.lower().replace("’", "'").split()).strip(" .!")


A = TypeVar("A", bound=BaseModel)


class Prompt(BaseModel):
    """What is put to the user. A job's subclass adds the same matter as fields, for agents and pages."""

    text: str
    long_answer: bool = False
    commands: Sequence[str] = ()
    """Words that are a whole answer, even where a long one is expected."""
    leave: Sequence[str] = ()
    """Words that are no answer, and leave the run waiting at this prompt."""


@dataclass(frozen=True)
class Brief(Generic[A]):
    seat: str
    answer: type[A]
    standing: str
    """The role and persona: the same on every turn, so that providers can cache it."""
    memory: str
    """Only what this seat has been told, or has said, before."""
    new: str
    examples: tuple[tuple[str, str], ...] = ()
    """Worked questions and answers, given as earlier turns."""
    labels: tuple[str, ...] = ()
    """For an `Odds` answer, the words to weigh."""
    check: Callable[[A], None] | None = None
    """Raises InvalidAnswer for what the answer's type alone cannot refuse."""
    words_to_read: int = 0
    """For a timed read, so that the relay can hold a reader to a pace."""
    prompt: Prompt | None = None
    """Set when the seat is the user's."""
    is_consent: bool = False
    """Whether the answer holds only for these very words, and never for a brief that an upgrade has changed."""
    judge: int | None = None
    """Which judge this is, from 1, since the user can give judges models of their own."""
    can_be_passed: bool = False
    """Whether the user is told if it fails, and chooses what next. Then no fault of the model's stops the run."""
    pictures: tuple[Picture, ...] = ()
    """They follow `new`, in the order that it names them."""

    @property
    def question(self) -> str:
        return "\n\n".join(filter(None, (self.memory, self.new)))

    @property
    def text(self) -> str:
        return "\n\n".join((self.standing, *(part for pair in self.examples for part in pair), self.question))

    @property
    def schema(self) -> dict[str, Any]:
        return self.answer.model_json_schema(schema_generator=_Untitled)

    @property
    def digest(self) -> str:
        return hashlib.sha256(
            json.dumps([self.text, self.labels, *(one.base64 for one in self.pictures)]).encode()
        ).hexdigest()[:16]

    def accept(self, answer: str) -> A:
        """The answer in that JSON, if it passes. Every mind's answers come through here."""
        try:
            accepted = self.answer.model_validate_json(answer)
        except ValidationError as error:
            raise InvalidAnswer(faults_in(error)) from error
        if self.check:
            self.check(accepted)
        return accepted


class Mind(Protocol):
    """What a job talks to. It holds no history and has no tools."""

    async def ask(self, brief: Brief[A]) -> A:
        """Raises SeatFailed if this seat cannot answer, or Stopped if the whole run must wait."""
        ...


async def ask_user(mind: Mind, seat: str, prompt: Prompt, check: Callable[[Typed], None] | None = None) -> str:
    """The user is a seat too: their answer is journalled, whoever brings it."""
    return (await mind.ask(Brief(seat, Typed, "", "", prompt.text, check=check, prompt=prompt))).text.strip()


async def approves(mind: Mind, seat: str, prompt: Prompt) -> bool:
    def yes_or_no(answer: Typed) -> None:
        if as_command(answer.text) not in _YES + _NO:
            raise InvalidAnswer("Answer yes or no")

    brief = Brief(seat, Typed, "", "", prompt.text, check=yes_or_no, prompt=prompt, is_consent=True)
    return as_command((await mind.ask(brief)).text) in _YES


async def entails(mind: Mind, seat: str, premise: str, claim: str) -> dict[str, float]:
    """The odds of entailment, contradiction and neutral."""
    return (await mind.ask(Brief(seat, Inference, "", premise, claim))).odds
