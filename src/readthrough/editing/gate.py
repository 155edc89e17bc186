"""The gate: (a) easier, (b) not dumbed down, (c) not inflated, (d) meaning kept. Move by move, then all together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel, Field

from ..minds.brief import MaybeSaid, Mind
from ..minds.faults import InvalidAnswer
from ..minds.templates import write_brief
from ..runs.branches import together, unless_failed
from ..text.builder import revised_document
from ..text.changes import Change
from .alarms import alarms_between
from .checks import adds_text, fault_in, grade_with, new_jargon
from .judging import Objection, Ruling, judge
from .meaning import check_meaning, pair_in_context
from .proposing import setting, tidied
from .results import EditInputs, Move, Proposal

_RETRIES = 2
_LOOKS_AT_THE_WHOLE = 2
_STYLED_AT_ONCE = 30


class Weighed(BaseModel):
    move: int
    easier: bool = Field(description="Whether the new wording takes less effort, for the same load of ideas.")
    dumbed_down: bool
    inflated: bool
    why: MaybeSaid = Field(description="If it is dumbed down or inflated: how, in one sentence.")


class Weighing(BaseModel):
    moves: list[Weighed] = Field(description="One for every move.")


class Rewrite(BaseModel):
    move: int
    replacement: str | None = Field(description="The new wording, or null to leave the original as it is.")


class Rewrites(BaseModel):
    moves: list[Rewrite]


@dataclass
class Gate:
    inputs: EditInputs
    proposal: Proposal
    mind: Mind
    rough_editor: bool
    rough_judges: bool

    async def run(self) -> None:
        """Give every move its outcome."""
        moves = self.proposal.moves
        for attempt in range(1, _RETRIES + 2):
            await self._try(moves, "" if attempt == 1 else f"round-{attempt}-")
            failed = [move for move in moves if move.outcome in ("drift", "blocked")]
            moves = (
                await self._again(failed, attempt) if failed and attempt <= _RETRIES and not self.rough_editor else []
            )
            if not moves:
                break
        self._hold_to_band()
        await self._try_together()

    @property
    def _facts(self) -> dict[str, object]:
        return setting(self.inputs, self.proposal.band, self.proposal.fragment)

    async def _try(self, moves: Sequence[Move], prefix: str) -> None:
        document = self.inputs.document
        pairs = [pair_in_context(document, move.span.start, move.span.end, move.replacement) for move in moves]
        rulings, weighed = await together(
            judge(pairs, self.mind, rough=self.rough_judges, seat=f"{prefix}judge", language=document.language),
            self._weigh(moves, f"{prefix}register"),
        )
        for move, ruling in zip(moves, rulings, strict=True):
            self._rule(move, ruling, weighed.get(move.number))

    async def _weigh(self, moves: Sequence[Move], seat: str) -> dict[int, Weighed]:
        weighed: dict[int, Weighed] = {}
        for at in range(0, 0 if self.rough_judges else len(moves), _STYLED_AT_ONCE):
            some = moves[at : at + _STYLED_AT_ONCE]

            def check(given: Weighing, some: Sequence[Move] = some) -> None:
                if sorted(item.move for item in given.moves) != [move.number for move in some]:
                    raise InvalidAnswer(f"weigh each of these moves once: {[move.number for move in some]}")

            brief = write_brief(__package__, "register", seat, Weighing, check, moves=some, **self._facts)
            given = await unless_failed(self.mind.ask(replace(brief, judge=1)))
            weighed |= {item.move: item for item in given.moves} if given else {}
        return weighed

    def _rule(self, move: Move, ruling: Ruling, weighed: Weighed | None) -> None:
        document, keep = self.inputs.document, self.inputs.keep
        fault, jargon = fault_in(move.change, document, keep), new_jargon(move.change, document, keep)
        blocks = [
            fault and f"It cannot stand: {fault}.",
            jargon and f"Inflated: it brings in {', '.join(jargon)}.",
            weighed and weighed.dumbed_down and f"Dumbed down. {weighed.why or ''}",
            weighed and weighed.inflated and f"Inflated. {weighed.why or ''}",
        ]
        doubts = [
            *(f"Alarm, {alarm}." for alarm in move.alarms),
            move.adds_text and "It adds text, which only you can vouch for.",
            self.rough_judges and "The built-in checks miss too much to pass a move by themselves.",
            not (weighed or self.rough_judges) and "Nobody could check whether it suits the audience.",
        ]
        blocked, doubted = ([reason for reason in reasons if isinstance(reason, str)] for reasons in (blocks, doubts))
        move.easier, move.reasons = weighed.easier if weighed else None, [*blocked, *_said(ruling.objections), *doubted]
        if blocked:
            move.outcome = "blocked"
        elif move.adds_text or (doubted and ruling.verdict == "clean"):
            # What a move adds is a new claim by its nature, so the judges' objections go with it to the author.
            move.outcome = "escalate"
        else:
            move.outcome = ruling.verdict

    async def _again(self, failed: list[Move], attempt: int) -> list[Move]:
        brief = write_brief(
            __package__, "again", f"editor-round-{attempt + 1}", Rewrites, None, moves=failed, **self._facts
        )
        given = await unless_failed(self.mind.ask(brief))
        rewrites = {item.move: tidied(item.replacement or "") for item in given.moves} if given else {}
        retried = [
            move for move in failed if rewrites.get(move.number) not in (None, "", move.replacement, move.span.text)
        ]
        for move in retried:
            move.replacement, move.attempts = rewrites[move.number], attempt + 1
            move.alarms = alarms_between(move.span.text, move.replacement, self.inputs.document.language)
            move.adds_text = move.adds_text or adds_text(move.change)
        return retried

    def _hold_to_band(self) -> None:
        """Grades mean something only for a whole text. One that was already outside the band may not go farther."""
        document, band = self.inputs.document, self.proposal.band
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
            worst.outcome, worst.reasons = "blocked", [f"It would push the grade {where}."]

    async def _try_together(self) -> None:
        """Two clean moves can each remove one of the two statements of a claim."""
        for look in range(1, _LOOKS_AT_THE_WHOLE + 1):
            clean = [move for move in self.proposal.moves if move.outcome == "clean"]
            if len(clean) < 2:
                return
            changes: list[Change] = [move.change for move in clean]
            old, new = (revised_document(self.inputs.document, some) for some in ([], changes))
            whole = await check_meaning(old, new, self.mind, rough=False, seat=f"whole-{look}-judge")
            if whole.verdict == "clean":
                return
            places = [objection.at for objection in whole.objections if objection.at is not None]
            named = [move for move in clean if any(move.span.start - 2 <= at <= move.span.end for at in places)]
            for move in named if named and look < _LOOKS_AT_THE_WHOLE else clean:
                own = [o for o in whole.objections if o.at is None or move.span.start - 2 <= o.at <= move.span.end]
                move.outcome, move.reasons = (
                    "escalate",
                    ["It was clean alone, but the edit as a whole was not.", *_said(own)],
                )


def _said(objections: Sequence[Objection]) -> list[str]:
    """One a judge, since several of their changes are usually one claim."""
    firsts = {objection.judge: objection for objection in reversed(objections)}
    return [str(firsts[name]) for name in sorted(firsts)]
