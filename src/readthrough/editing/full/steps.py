"""Each step of an edit, by a model that can answer the full briefs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pydantic import BaseModel, Field

from ...minds.brief import Mind
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...runs.branches import unless_failed
from ..audiences import Range
from ..band import Band
from ..measuring import measure
from ..results import EditInputs, Move, Proposal
from ..rulings import Pair, Ruling
from ..steps import Weighed
from .judging import judge
from .proposing import propose, setting, tidied

_STYLED_AT_ONCE = 30


class Grades(BaseModel):
    floor: int = Field(description="The US school grade below which they would feel talked down to.")
    ceiling: int = Field(description="The grade above which they would labour. Two to four above the floor.")


class Weighing(BaseModel):
    moves: list[Weighed] = Field(description="One for every move.")


class Rewrite(BaseModel):
    move: int
    replacement: str | None = Field(description="The new wording, or null to leave the original as it is.")


class Rewrites(BaseModel):
    moves: list[Rewrite]


@dataclass
class FullEditor:
    mind: Mind
    no_edit: str = "No edit: no change was found whose gain would outweigh its cost."

    async def grades_for(self, audience: str) -> Range | None:
        given = await unless_failed(
            self.mind.ask(write_brief(__package__, "band", "band", Grades, _check, audience=audience))
        )
        return (given.floor, given.ceiling) if given else None

    async def propose(self, inputs: EditInputs, band: Band, fragment: bool) -> Proposal:
        return await propose(inputs, band, fragment, measure(inputs.part), self.mind)

    async def reword(
        self, failed: Sequence[Move], attempt: int, inputs: EditInputs, proposal: Proposal
    ) -> dict[int, str]:
        facts = setting(inputs, proposal.band, proposal.fragment)
        brief = write_brief(__package__, "again", f"editor-round-{attempt + 1}", Rewrites, None, moves=failed, **facts)
        given = await unless_failed(self.mind.ask(brief))
        return {item.move: tidied(item.replacement or "") for item in given.moves} if given else {}


@dataclass
class FullJudges:
    mind: Mind
    name: str = "All three judges"
    sees_whole: bool = True
    unweighed: str = "Nobody could check whether it suits the audience."
    uncleared: str = "A part was not read."

    async def judge(self, pairs: Sequence[Pair], seat: str, language: str) -> list[Ruling]:
        return await judge(pairs, self.mind, seat)

    async def weigh(
        self, moves: Sequence[Move], seat: str, inputs: EditInputs, proposal: Proposal
    ) -> dict[int, Weighed]:
        facts = setting(inputs, proposal.band, proposal.fragment)
        weighed: dict[int, Weighed] = {}
        for at in range(0, len(moves), _STYLED_AT_ONCE):
            some = moves[at : at + _STYLED_AT_ONCE]
            brief = write_brief(
                __package__, "register", seat, Weighing, partial(_check_each, some), moves=some, **facts
            )
            if given := await unless_failed(self.mind.ask(replace(brief, judge=1))):
                weighed |= {item.move: item for item in given.moves}
        return weighed


def _check_each(moves: Sequence[Move], given: Weighing) -> None:
    numbers = [move.number for move in moves]
    if sorted(item.move for item in given.moves) != numbers:
        raise InvalidAnswer(f"weigh each of these moves once: {numbers}")


def _check(given: Grades) -> None:
    if not 0 <= given.floor < given.ceiling <= 20:
        raise InvalidAnswer("the floor must be below the ceiling, and both from 0 to 20")
