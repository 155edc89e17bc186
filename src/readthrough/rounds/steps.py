"""The steps of a round, which a capable model and the built-in one take differently."""

from collections.abc import Callable, Sequence
from typing import Protocol

from ..findings.finding import Finding
from ..findings.gathering import Sign, Thing
from ..minds.brief import Mind
from .book import Book
from .candidates import Proposals, RecruitInputs
from .personas import Persona
from .results import BetaInputs, BetaRound, BookCheck, CheckInputs, PanelReader, Stretch, Turn
from .tags import Tagged
from .threads import Carried


class Steps(Protocol):
    mind: Mind
    lacks: tuple[str, ...]

    async def propose(self, inputs: RecruitInputs, answers: dict[str, str]) -> Proposals: ...

    async def read(self, inputs: BetaInputs, persona: Persona, step: Callable[[], None]) -> PanelReader:
        """`step` is called after each sitting."""

    async def check(self, inputs: CheckInputs, book: Book, step: Callable[[], None]) -> BookCheck | None: ...

    async def turns_in(self, stretches: Sequence[Stretch], secrets: Sequence[str]) -> list[Turn]: ...

    async def foreseen(self, turns: Sequence[Turn], panel: Sequence[PanelReader]) -> list[Turn]: ...

    async def things_in(self, signs: Sequence[Sign], book: Book) -> list[Thing]: ...

    async def same_questions(self, carried: Sequence[Carried]) -> list[list[Carried]]: ...

    async def tags_of(self, result: BetaRound, troubles: Sequence[Finding], decisions: str) -> dict[str, Tagged]: ...

    async def word(self, result: BetaRound, findings: Sequence[Finding], book: Book) -> dict[str, str]: ...

    async def answer(self, reader: PanelReader, title: str, question: str) -> str: ...
