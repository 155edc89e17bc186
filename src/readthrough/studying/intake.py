"""Ask the learner whatever they have not yet said of themselves."""

from collections.abc import Sequence
from typing import get_args

from ..minds.brief import Typed, as_command
from ..minds.faults import InvalidAnswer
from .dialogue import Dialogue
from .lines import Line
from .results import Familiarity, Goal, Intake, StudyInputs, Time

_INTAKE = {
    "goal": ("What is your goal?", get_args(Goal), ("decide", "understand", "evaluate", "brief someone")),
    "time": ("How much time do you have?", get_args(Time), ("15 minutes", "an hour", "several sittings")),
    "familiarity": ("How well do you know the subject?", get_args(Familiarity), ("cold", "warm", "a refresher")),
}
_FILLER = {"a", "an", "someone"}


async def intake_of(inputs: StudyInputs, talk: Dialogue) -> Intake:
    answers = {name: getattr(inputs, name) or await _ask(talk, *asked) for name, asked in _INTAKE.items()}
    return Intake.model_validate(answers)


async def _ask(talk: Dialogue, question: str, values: Sequence[str], names: Sequence[str]) -> str:
    def check(typed: Typed) -> None:
        _chosen(typed.text, values, names)

    listed = ", ".join(f"{number}. {words}" for number, words in enumerate(names, 1))
    said = await talk.say([[Line(f"{question} {listed}")]], "intake", check, choices=names)
    return _chosen(said, values, names)


def _chosen(said: str, values: Sequence[str], names: Sequence[str]) -> str:
    words = as_command(said).split()
    for number, (value, name) in enumerate(zip(values, names, strict=True), 1):
        telling = {value, *name.split()} - _FILLER
        if words == [str(number)] or telling.intersection(words):
            return value
    raise InvalidAnswer(f"Choose one: {', '.join(names)}")
