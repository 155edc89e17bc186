"""The gate: (a) easier, (b) not dumbed down, (c) not inflated, (d) meaning kept. Move by move, then all together."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..runs.branches import together
from ..text.builder import revised_document
from ..text.changes import Change
from .alarms import alarms_between
from .checks import adds_text, fault_in, grade_with, new_jargon
from .meaning import check_meaning, pair_in_context
from .results import EditInputs, Move, Proposal
from .rulings import Objection, Ruling
from .steps import Steps, Weighed

_RETRIES = 2
_LOOKS_AT_THE_WHOLE = 2


async def through_the_gate(inputs: EditInputs, proposal: Proposal, steps: Steps) -> Proposal:
    """The proposal with an outcome for every move."""
    gate = _Gate(inputs, proposal.model_copy(deep=True), steps)
    await gate.run()
    return gate.proposal


@dataclass
class _Gate:
    inputs: EditInputs
    proposal: Proposal
    steps: Steps

    async def run(self) -> None:
        moves = self.proposal.moves
        for attempt in range(1, _RETRIES + 2):
            await self._try(moves, "" if attempt == 1 else f"round-{attempt}-")
            failed = [move for move in moves if move.outcome in ("drift", "blocked")]
            moves = await self._again(failed, attempt) if failed and attempt <= _RETRIES else []
            if not moves:
                break
        self._hold_to_band()
        await self._try_together()

    async def _try(self, moves: Sequence[Move], prefix: str) -> None:
        document = self.inputs.document
        pairs = [pair_in_context(document, move.span.start, move.span.end, move.replacement) for move in moves]
        rulings, weighed = await together(
            self.steps.judges.judge(pairs, f"{prefix}judge", document.language),
            self.steps.judges.weigh(moves, f"{prefix}register", self.inputs, self.proposal),
        )
        for move, ruling in zip(moves, rulings, strict=True):
            self._rule(move, ruling, weighed.get(move.number))

    def _rule(self, move: Move, ruling: Ruling, weighed: Weighed | None) -> None:
        blocks = self._blocks(move, weighed)
        doubts = [f"Alarm, {alarm}." for alarm in move.alarms]
        if move.adds_text:
            doubts.append("It adds text, which only you can vouch for.")
        if weighed is None:
            doubts.append(self.steps.judges.unweighed)
        move.easier = weighed.easier if weighed else None
        move.reasons = [*blocks, *_said(ruling.objections), *doubts]
        if blocks:
            move.outcome = "blocked"
        elif move.adds_text or (doubts and ruling.verdict == "clean"):
            # What a move adds is a new claim by its nature, so the judges' objections go with it to the author.
            move.outcome = "escalate"
        else:
            move.outcome = ruling.verdict

    def _blocks(self, move: Move, weighed: Weighed | None) -> list[str]:
        blocks = []
        if fault := fault_in(move.change, self.inputs.document, self.inputs.keep):
            blocks.append(f"It cannot stand: {fault}.")
        if jargon := new_jargon(move.change, self.inputs.document, self.inputs.keep):
            blocks.append(f"Inflated: it brings in {', '.join(jargon)}.")
        if weighed and weighed.dumbed_down:
            blocks.append(f"Dumbed down. {weighed.why or ''}")
        if weighed and weighed.inflated:
            blocks.append(f"Inflated. {weighed.why or ''}")
        return blocks

    async def _again(self, failed: list[Move], attempt: int) -> list[Move]:
        rewrites = await self.steps.editor.reword(failed, attempt, self.inputs, self.proposal)
        retried = [
            move for move in failed if rewrites.get(move.number) not in (None, "", move.replacement, move.span.text)
        ]
        for move in retried:
            move.replacement = rewrites[move.number]
            move.attempts = attempt + 1
            move.alarms = alarms_between(move.span.text, move.replacement, self.inputs.document.language)
            move.adds_text = move.adds_text or adds_text(move.change)
        return retried

    def _hold_to_band(self) -> None:
        """Grades mean something only for a whole text. One that was already outside the band may not go farther."""
        document = self.inputs.document
        band = self.proposal.band
        before = grade_with(document, [])
        standing = [move for move in self.proposal.moves if move.outcome in ("clean", "escalate")]

        def excess(moves: Sequence[Move]) -> float:
            after = grade_with(document, [move.change for move in moves])
            if before is None or after is None:
                return 0
            return min(0, after - min(band.floor, before)) or max(0, after - max(band.ceiling, before))

        while standing and (over := excess(standing)):
            worst = min(standing, key=lambda move: abs(excess([other for other in standing if other is not move])))
            standing.remove(worst)
            where = f"below the floor of {band.floor:g}" if over < 0 else f"over the ceiling of {band.ceiling:g}"
            worst.outcome = "blocked"
            worst.reasons = [f"It would push the grade {where}."]

    async def _try_together(self) -> None:
        """Two clean moves can each remove one of the two statements of a claim."""
        for look in range(1, _LOOKS_AT_THE_WHOLE + 1):
            clean = [move for move in self.proposal.moves if move.outcome == "clean"]
            if len(clean) < 2:
                return
            changes: list[Change] = [move.change for move in clean]
            old, new = (revised_document(self.inputs.document, some) for some in ([], changes))
            whole = await check_meaning(old, new, self.steps.judges, f"whole-{look}-judge")
            if whole.verdict == "clean":
                return
            places = [objection.at for objection in whole.objections if objection.at is not None]
            named = [move for move in clean if any(move.span.start - 2 <= at <= move.span.end for at in places)]
            for move in named if named and look < _LOOKS_AT_THE_WHOLE else clean:
                own = [o for o in whole.objections if o.at is None or move.span.start - 2 <= o.at <= move.span.end]
                move.outcome = "escalate"
                move.reasons = ["It was clean alone, but the edit as a whole was not.", *_said(own)]


def _said(objections: Sequence[Objection]) -> list[str]:
    """One a judge, since several of their changes are usually one claim."""
    firsts = {objection.judge: objection for objection in reversed(objections)}
    return [str(firsts[name]) for name in sorted(firsts)]
