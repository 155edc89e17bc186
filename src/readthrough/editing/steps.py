"""The steps of an edit, which a capable model and the built-in one take differently."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from pydantic import BaseModel, Field

from ..minds.brief import ASK_FOR_ALL, MaybeSaid, Mind
from .audiences import Range
from .band import Band
from .results import EditInputs, Move, Proposal
from .rulings import Pair, Ruling


class Weighed(BaseModel):
    model_config = ASK_FOR_ALL

    move: int
    easier: bool = Field(description="Whether the new wording takes less effort, for the same load of ideas.")
    dumbed_down: bool
    inflated: bool
    breaks_the_style: bool = Field(False, description="Whether its new words break a rule of the house style, if any.")
    why: MaybeSaid = Field(description="If it is any of those three: how, in one sentence.")


class Editor(Protocol):
    no_edit: str
    """What it means that it found no move."""

    async def grades_for(self, audience: str) -> Range | None:
        """For an audience that the table does not know."""

    async def propose(self, inputs: EditInputs, band: Band, fragment: bool) -> Proposal: ...

    async def reword(
        self, failed: Sequence[Move], attempt: int, inputs: EditInputs, proposal: Proposal
    ) -> dict[int, str]:
        """Another wording for any of these moves, by its number."""


class Judges(Protocol):
    name: str
    sees_whole: bool
    """Whether a short text can be put to them in one piece."""
    unweighed: str
    """Why a move goes to the author when they have not weighed it."""
    uncleared: str
    """Why two versions go to the author when nothing was objected to."""

    async def judge(self, pairs: Sequence[Pair], seat: str, language: str) -> list[Ruling]: ...

    async def weigh(
        self, moves: Sequence[Move], seat: str, inputs: EditInputs, proposal: Proposal
    ) -> dict[int, Weighed]:
        """Whether each move suits the audience, by its number."""


@dataclass(frozen=True)
class Steps:
    """The user can give the judges models of their own, so each half has its own depth."""

    mind: Mind
    editor: Editor
    judges: Judges
