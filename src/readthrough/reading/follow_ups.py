"""What a comparison and an interview found."""

from pydantic import BaseModel

from ..runs.result import Result
from ..text.changes import Change

LABELS = "ABCDE"


class Version(BaseModel):
    label: str
    name: str
    votes: int = 0
    share: float | None = None
    """For titles: how many of the audience are forecast to pick this one."""


class Preference(BaseModel):
    name: str
    initial: str
    pick: str | None = None
    """None unless they chose the same version in both orders."""
    why: str | None = None
    failed: bool = False


class Comparison(Result):
    versions: list[Version]
    choices: list[Preference]
    winner: str | None
    """None if it is too close to call, or the model cannot tell."""
    summary: str


class Exchange(BaseModel):
    question: str
    answer: str
    concrete: bool


class Interview(Result):
    exchanges: list[Exchange]
    changes: list[Change]
    summary: str = ""
    diff: str | None = None
    revised: str | None = None
    """The path of a copy of the draft with the changes in it."""
