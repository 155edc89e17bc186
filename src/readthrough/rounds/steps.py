"""The steps of a round, which a capable model and the built-in one take differently."""

from collections.abc import Callable
from typing import Protocol

from ..minds.brief import Mind
from .candidates import Proposals, RecruitInputs
from .personas import Persona
from .results import BetaInputs, PanelReader


class Steps(Protocol):
    mind: Mind
    lacks: tuple[str, ...]

    async def propose(self, inputs: RecruitInputs, answers: dict[str, str]) -> Proposals: ...

    async def read(self, inputs: BetaInputs, persona: Persona, step: Callable[[], None]) -> PanelReader:
        """`step` is called after each sitting."""

    async def answer(self, reader: PanelReader, title: str, question: str) -> str: ...
