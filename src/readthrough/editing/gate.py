"""The gate: (a) easier, (b) not dumbed down, (c) not inflated, (d) meaning kept. Move by move, then all together."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..runs.branches import together
from ..text.builder import revised_document
from ..text.changes import Change, without_signs
from .checks import adds_text, fault_in, new_jargon
from .direction import blocked_by
from .meaning import check_meaning, pair_in_context
from .moves import alarms_of
from .results import EditInputs, Move, Proposal
from .rulings import Objection, Ruling
from .steps import Steps, Weighed

_RETRIES = 2
_LOOKS_AT_THE_WHOLE = 2
_STRUCTURE = "A change of structure is yours to choose."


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
        fresh = [move for move in self.proposal.moves if move.outcome is None]
        for move in fresh:
            if move.does:
                move.outcome = "escalate"
                move.reasons = [_STRUCTURE]
        moves = [move for move in fresh if not move.does]
        for attempt in range(1, _RETRIES + 2):
            if not moves:
                break
            await self._try(moves, "" if attempt == 1 else f"round-{attempt}-")
            failed = [move for move in moves if move.outcome in ("drift", "blocked") and not move.shape]
            moves = await self._again(failed, attempt) if failed and attempt <= _RETRIES else []
        standing = [move for move in fresh if move.outcome in ("clean", "escalate")]
        blocked = blocked_by(self.proposal.band, standing, self.inputs.part) if standing else {}
        for move in standing:
            if move.number in blocked:
                move.outcome = "blocked"
                move.reasons = [blocked[move.number], *move.reasons]
        if fresh:
            await self._try_together()

    async def _try(self, moves: Sequence[Move], prefix: str) -> None:
        document = self.inputs.part
        pairs = [
            pair_in_context(document, move.span.start, move.span.end, without_signs(move.replacement), move.alarms)
            for move in moves
        ]
        rulings, weighed = await together(
            self.steps.judges.judge(pairs, f"{prefix}judge", document.language),
            self.steps.judges.weigh(moves, f"{prefix}register", self.inputs, self.proposal),
        )
        for move, ruling in zip(moves, rulings, strict=True):
            self._rule(move, ruling, weighed.get(move.number))

    def _rule(self, move: Move, ruling: Ruling, weighed: Weighed | None) -> None:
        blocks = self._blocks(move, weighed)
        for alarm in move.alarms:
            alarm.answered = alarm.is_for_judges and ruling.verdict == "clean"
        doubts = [alarm.told for alarm in move.alarms if not alarm.answered]
        if move.adds_text:
            doubts.append("It adds text, which only you can vouch for.")
        if move.shape:
            doubts.append(_STRUCTURE)
        if weighed is None:
            doubts.append(self.steps.judges.unweighed)
        move.easier = weighed.easier if weighed and move.lever not in ("slip", "style") else None
        move.reasons = [*blocks, *_said(ruling.objections), *doubts]
        # What a move adds is a new claim by its nature, so the judges' objections go with it to the author.
        if ruling.verdict == "drift" and not (move.adds_text or move.shape):
            move.outcome = "drift"
        elif blocks:
            move.outcome = "blocked"
        else:
            move.outcome = "escalate" if doubts else ruling.verdict

    def _blocks(self, move: Move, weighed: Weighed | None) -> list[str]:
        blocks = []
        if fault := fault_in(move.change, self.inputs):
            blocks.append(f"It cannot stand: {fault}.")
        if move.lever != "slip" and (jargon := new_jargon(move.change, self.inputs)):
            blocks.append(f"Inflated: it brings in {', '.join(jargon)}.")
        if weighed and weighed.dumbed_down:
            blocks.append(f"Dumbed down. {weighed.why or ''}")
        if weighed and weighed.inflated:
            blocks.append(f"Inflated. {weighed.why or ''}")
        if weighed and weighed.breaks_the_style and self.inputs.style:
            blocks.append(f"Against your style guide. {weighed.why or ''}")
        return blocks

    async def _again(self, failed: list[Move], attempt: int) -> list[Move]:
        rewrites = await self.steps.editor.reword(failed, attempt, self.inputs, self.proposal)
        retried = []
        for move in failed:
            new = rewrites.get(move.number)
            if not new or new == move.replacement or "\n\n" in new or fault_in(Change(move.span, new), self.inputs):
                continue
            move.replacement = new
            move.attempts = attempt + 1
            move.alarms = alarms_of(move.change, self.inputs)
            move.adds_text = move.adds_text or adds_text(move.change)
            retried.append(move)
        return retried

    async def _try_together(self) -> None:
        """Two clean moves can each remove one of the two statements of a claim."""
        for look in range(1, _LOOKS_AT_THE_WHOLE + 1):
            clean = [move for move in self.proposal.moves if move.outcome == "clean"]
            if len(clean) < 2:
                return
            changes: list[Change] = [move.change for move in clean]
            old, new = (revised_document(self.inputs.part, some) for some in ([], changes))
            whole = await check_meaning(old, new, self.steps.judges, f"whole-{look}-judge")
            if whole.verdict == "clean":
                return
            shift = self.inputs.part.whole.start
            named = [move for move in clean if any(_is_at(one, move, shift) for one in whole.objections)]
            for move in named if named and look < _LOOKS_AT_THE_WHOLE else clean:
                own = [o for o in whole.objections if o.at is None or _is_at(o, move, shift)]
                move.outcome = "escalate"
                move.reasons = ["It was clean alone, but the edit as a whole was not.", *_said(own)]


def _is_at(objection: Objection, move: Move, shift: int) -> bool:
    return objection.at is not None and move.span.start - 2 <= objection.at + shift <= move.span.end


def _said(objections: Sequence[Objection]) -> list[str]:
    """One a judge, since several of their changes are usually one claim."""
    firsts = {objection.judge: objection for objection in reversed(objections)}
    return [str(firsts[name]) for name in sorted(firsts)]
