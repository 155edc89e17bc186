"""The built-in mind as a judge: its English entailment model."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...minds.brief import Mind, entails
from ...runs.branches import unless_failed
from ...text.diff import differences
from ...text.words import shortened
from ..results import EditInputs, Move, Proposal
from ..rulings import Objection, Pair, Ruling
from ..steps import Weighed

_ENTAILED = 0.5


@dataclass
class RoughJudges:
    mind: Mind
    name: str = "The entailment model"
    sees_whole: bool = False
    unweighed: str = "The built-in checks miss too much to pass a change by themselves."
    uncleared: str = "This rough model saw nothing wrong, but it cannot clear a change."

    async def judge(self, pairs: Sequence[Pair], seat: str, language: str) -> list[Ruling]:
        if language != "en":
            return [Ruling(verdict="escalate") for _ in pairs]
        return [await _by_entailment(pair, self.mind, seat) for pair in pairs]

    async def weigh(
        self, moves: Sequence[Move], seat: str, inputs: EditInputs, proposal: Proposal
    ) -> dict[int, Weighed]:
        return {}


async def _by_entailment(pair: Pair, mind: Mind, seat: str) -> Ruling:
    """Each text should imply the other. The model passes "rose by" for "rose to", so it can object but not clear."""
    if not differences(pair.old, pair.new):
        return Ruling(verdict="clean")
    for premise, claim, side in ((pair.old, pair.new, "new"), (pair.new, pair.old, "old")):
        odds = await unless_failed(entails(mind, f"{seat}-entailment", premise, claim)) if premise and claim else None
        if odds is None or odds["entailment"] < _ENTAILED:
            why = f"The {side} wording seems to say something that the other does not: {shortened(claim, 12)}"
            objection = Objection(
                judge="the entailment model", quote=None, why=why if odds else "It could not compare these.", at=0
            )
            return Ruling(
                verdict="drift" if odds and odds["contradiction"] > _ENTAILED else "escalate", objections=[objection]
            )
    return Ruling(verdict="escalate")
