"""Is the meaning kept? Judges see two texts, not knowing which came first, and must account for every change."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel, Field

from ...minds.brief import MaybeSaid, Mind
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...runs.branches import each, unless_failed
from ...text.diff import Difference, differences
from ...text.document import Span
from ...text.quotes import found_in, unquote_invented
from ...text.words import bare_words
from ..alarms import Alarm
from ..rulings import JUDGES, Objection, Pair, Ruling, worst

_BATCH_CHARACTERS = 14_000
_QUESTION = "QUESTION"
_POINTED = {
    "negation": "Does one deny or rule out something that the other does not?",
    "modal": "Is anything more or less required, allowed or certain to happen in one? Advice, a duty and a plain "
    "account of what is done are three things, and a bare order is a duty.",
    "hedge": "Is anything said more or less surely in one?",
    "scope": "Does anything hold for more or fewer cases, or at another time, or on another condition, in one?",
    "cause": "Does one give a cause or a contrast that the other does not?",
}


class Classified(BaseModel):
    change: int = Field(description="The change's number.")
    kind: Literal["repackaging", "claim", "unsure"]
    quote: MaybeSaid = Field(description="For a claim: its exact words, from A or from B. Otherwise null.")
    why: MaybeSaid = Field(
        description="For a claim or a doubt: what one text says and the other does not, without calling them A and B. "
        "For a QUESTION: your answer, always."
    )


class Classification(BaseModel):
    changes: list[Classified] = Field(description="One for every numbered change.")


@dataclass(frozen=True)
class _Blind:
    pair: Pair
    a: str
    b: str
    changes: list[tuple[str, int | None]]
    """Each as the judges see it, and where it lies in the old text."""


def _blind(pair: Pair) -> _Blind:
    a, b = sorted((pair.old, pair.new), key=lambda text: hashlib.sha256(text.encode()).digest())
    changes: list[tuple[str, int | None]]
    changes = [(_shown(a, b, d), d.start if a == pair.old else d.new_start) for d in differences(a, b)]
    ours = Counter(bare_words(a))
    theirs = Counter(bare_words(b))
    leftovers = {"A": ours - theirs, "B": theirs - ours} if len(changes) > 1 else {}
    changes += [(f"words left over in {k}: {', '.join(v.elements())}", None) for k, v in leftovers.items() if v]
    changes += [(asked, None) for asked in sorted({_asked(alarm, old_is_a=a == pair.old) for alarm in pair.alarms})]
    return _Blind(pair, a, b, changes)


def _asked(alarm: Alarm, *, old_is_a: bool) -> str:
    a, b = (alarm.before, alarm.after) if old_is_a else (alarm.after, alarm.before)
    return f"{_QUESTION}: A has «{a}» where B has «{b}». {_POINTED[alarm.kind]}"


def _shown(a: str, b: str, change: Difference) -> str:
    lead = " ".join(a[max(0, change.start - 60) : change.start].split()[-3:])
    return f"after «{lead}»: A has «{a[change.start : change.end]}», B has «{b[change.new_start : change.new_end]}»"


async def judge(pairs: Sequence[Pair], mind: Mind, seat: str) -> list[Ruling]:
    """A ruling for each pair, from three seats."""
    blind = [_blind(pair) for pair in pairs]
    batches = _batches([one for one in blind if one.changes])

    async def sit(number: int) -> list[Ruling]:
        rulings = []
        for batch in batches:
            given = await unless_failed(_classify(batch, mind, f"{seat}-{number}", number))
            unusable = Objection(judge=f"judge {number}", quote=None, why="It gave no usable answer.")
            rulings += given or [Ruling(verdict="escalate", objections=[unusable])] * len(batch)
        return rulings

    benches = zip(*await each(map(sit, range(1, JUDGES + 1))), strict=True)
    return [_together(next(benches)) if one.changes else Ruling(verdict="clean") for one in blind]


def _batches(pairs: list[_Blind]) -> list[list[_Blind]]:
    batches: list[list[_Blind]] = []
    size = _BATCH_CHARACTERS
    for one in pairs:
        own = len(one.a + one.b + one.pair.before + one.pair.after) + sum(len(shown) + 60 for shown, _ in one.changes)
        if size + own > _BATCH_CHARACTERS:
            batches = [*batches, []]
            size = 0
        batches[-1].append(one)
        size += own
    return batches


async def _classify(batch: list[_Blind], mind: Mind, seat: str, number: int) -> list[Ruling]:
    owners = [(one, at) for one in batch for _, at in one.changes]
    is_question = [shown.startswith(_QUESTION) for one in batch for shown, _ in one.changes]

    def quoted(item: Classified) -> Span | None:
        one = owners[item.change - 1][0]
        return next(filter(None, (found_in(item.quote, text) for text in (one.a, one.b))), None)

    def check(given: Classification) -> None:
        numbers = [item.change for item in given.changes]
        wanted = range(1, len(owners) + 1)
        if sorted(numbers) != list(wanted):
            skipped = ", ".join(str(n) for n in wanted if n not in numbers) or "none"
            raise InvalidAnswer(f"classify each of changes 1 to {len(owners)} once (skipped: {skipped})")
        if unfound := [str(item.change) for item in given.changes if item.kind == "claim" and not quoted(item)]:
            raise InvalidAnswer(f"the quote for change {', '.join(unfound)} is not in A or B word for word")
        if unanswered := [str(item.change) for item in given.changes if is_question[item.change - 1] and not item.why]:
            raise InvalidAnswer(f"answer question {', '.join(unanswered)} in `why`")

    brief = write_brief(__package__, "judge", seat, Classification, check, pairs=batch)
    given = await mind.ask(replace(brief, judge=number))
    rulings = []
    for one in batch:
        flagged = [item for item in given.changes if owners[item.change - 1][0] is one and item.kind != "repackaging"]
        sources = [Span.of(text) for text in (one.a, one.b)]
        objections = [
            Objection(
                judge=f"judge {number}",
                quote=span.text if (span := quoted(item)) else None,
                why=unquote_invented(
                    item.why or ("A claim differs." if item.kind == "claim" else "It could not tell."), sources
                ),
                at=owners[item.change - 1][1],
            )
            for item in flagged
        ]
        verdict = worst(["drift" if item.kind == "claim" else "escalate" for item in flagged])
        rulings.append(Ruling(verdict=verdict, objections=objections))
    return rulings


def _together(rulings: Sequence[Ruling]) -> Ruling:
    verdicts = {ruling.verdict for ruling in rulings}
    objections = [objection for ruling in rulings for objection in ruling.objections]
    return Ruling(verdict=verdicts.pop() if len(verdicts) == 1 else "escalate", objections=objections)
