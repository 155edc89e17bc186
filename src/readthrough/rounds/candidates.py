"""What is wanted for a panel, and the people who are proposed for it."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from ..minds.brief import Said
from ..storage import Stored
from .personas import Persona

Kind = Literal["target", "hater"]


class RecruitInputs(Stored):
    answers: dict[str, str]
    present: list[Persona]
    wanted: Kind | None = None
    """One persona of this kind; None for a whole panel."""
    replacing: str | None = None
    story_names: list[str]
    approved_already: bool = False
    today: date
    file: str | None = None
    """The name of a story that is one file."""

    @property
    def counts(self) -> tuple[range, int]:
        """How many targets may be proposed, and how many haters."""
        return {None: (range(3, 6), 1), "target": (range(1, 2), 0), "hater": (range(1), 1)}[self.wanted]


class Proposed(BaseModel):
    name: Said = Field(description="An invented first name.")
    sketch: Said = Field(description="Age, work, and when and where they read.")
    background: Said = Field(description="What they read, love and have tired of, with real titles.")
    wants: Said
    will_not_tolerate: Said
    voice: Said = Field(description="How they talk about books, so that they could be told from the others.")


class Proposals(BaseModel):
    targets: list[Proposed]
    haters: list[Proposed]
