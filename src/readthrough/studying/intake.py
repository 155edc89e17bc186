"""Ask the learner whatever they have not yet said of themselves."""

import re
from collections.abc import Sequence
from typing import get_args

from ..minds.brief import Typed, as_command
from ..minds.faults import InvalidAnswer
from .dialogue import Dialogue
from .lines import Line
from .phrases import ENGLISH
from .results import Familiarity, Goal, Intake, StudyInputs, Time

_INTAKE = {"goal": get_args(Goal), "time": get_args(Time), "familiarity": get_args(Familiarity)}
_FILLER = {"a", "an", "someone"}
_AMOUNTS = {"half an": 0.5, "an": 1, "a couple of": 2, "a few": 3, "several": 3, "one": 1, "two": 2, "three": 3}
_AMOUNTS |= {"ten": 10, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_DURATION = re.compile(rf"\b(\d+(?:[.,]\d+)?|{'|'.join(_AMOUNTS)})(?:[ -]five)? ?(m|h|d|w|$)")
_MINUTES = {"": 1, "m": 1, "h": 60, "d": 1440, "w": 10_080}
_LONGEST = {"15min": 30, "hour": 100}


async def intake_of(inputs: StudyInputs, talk: Dialogue) -> Intake:
    answers = {name: getattr(inputs, name) or await _ask(talk, name, values) for name, values in _INTAKE.items()}
    return Intake.model_validate(answers)


async def _ask(talk: Dialogue, question: str, values: Sequence[str]) -> str:
    names = [talk.words(value) for value in values]

    def chosen(typed: Typed) -> str:
        said = as_command(typed.text)
        numbered = {str(number): value for number, value in enumerate(values, 1)}
        exact = numbered | {as_command(name): value for name, value in zip(names, values, strict=True)}
        length = _length_of(said) if question == "time" and typed.format > 1 else None
        telling = (value for value in values if ({value, *ENGLISH[value].split()} - _FILLER).intersection(said.split()))
        if found := exact.get(said) or length or next(telling, None):
            return found
        raise InvalidAnswer(talk.words("choose_one", choices=", ".join(names)))

    def check(typed: Typed) -> None:
        chosen(typed)

    listed = ", ".join(f"{number}. {words}" for number, words in enumerate(names, 1))
    await talk.say([[Line(f"{talk.words(question)} {listed}")]], "intake", check, choices=names)
    return chosen(talk.typed)


def _length_of(said: str) -> str | None:
    lengths = _DURATION.findall(said)
    minutes = sum(
        (_AMOUNTS.get(amount) or float(amount.replace(",", "."))) * _MINUTES[unit] for amount, unit in lengths
    )
    return next((value for value, most in _LONGEST.items() if minutes <= most), "sittings") if minutes else None
