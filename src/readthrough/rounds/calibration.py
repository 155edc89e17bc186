"""Find where a persona reversed itself about unchanged prose, and propose a stance that would hold it steady."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from ..minds.brief import MaybeSaid, Mind, Prompt, Said, approves
from ..minds.faults import InvalidAnswer
from ..minds.templates import write_brief
from ..runs.branches import each
from ..runs.result import Result
from ..storage import Stored
from ..text.document import Document
from ..text.quotes import found_in, locate, quotations
from .convergence import TwoReactions
from .manuscript import Chapter, names_used
from .tags import to_do_around


class CalibrateInputs(Stored):
    through: int
    pairs: list[TwoReactions]
    snapshots: dict[int, list[Chapter]]
    decisions: str
    story_names: list[str]
    asks_author: bool
    today: date


class Reversal(BaseModel):
    slug: str
    persona: str
    rounds: tuple[int, int]
    earlier: str
    later: str
    stance: str
    outcome: Literal["prose changed", "no snapshot", "locked", "proposed", "approved", "declined"]


class Calibration(Result):
    through: int
    reversals: list[Reversal]
    summary: str = ""


class StancePrompt(Prompt):
    reversal: Reversal


class Reversed(BaseModel):
    earlier_quote: Said = Field(description="What the earlier reaction says of it, word for word.")
    later_quote: Said = Field(description="What the later reaction says of it, word for word.")
    chapters: list[int] = Field(
        description="The chapters that it concerns, if the reactions say. Empty for the whole book."
    )
    book_quote: MaybeSaid = Field(description="The book's own words for it, if either reaction quotes them.")
    decision_quote: MaybeSaid = Field(description="The author's decision to leave it as it is, word for word, or null.")
    stance: Said = Field(description="One general sentence about this reader's taste, true of any book.")


class Reversals(BaseModel):
    reversals: list[Reversed]


async def calibrate(inputs: CalibrateInputs, mind: Mind) -> Calibration:
    found = await each(_find(pair, inputs, mind) for pair in inputs.pairs)
    reversals = [reversal for some in found for reversal in some]
    for reversal in (reversal for reversal in reversals if reversal.outcome == "proposed" and inputs.asks_author):
        lines = [
            f"{reversal.persona} reversed on prose that did not change.",
            *(
                f"- Round {number}: {words}"
                for number, words in zip(reversal.rounds, (reversal.earlier, reversal.later), strict=True)
            ),
            f"A standing position: {reversal.stance}",
            "Add it to their persona? (yes or no)",
        ]
        reversal.outcome = (
            "approved"
            if await approves(mind, "author", StancePrompt(text="\n".join(lines), reversal=reversal))
            else "declined"
        )
    return Calibration(through=inputs.through, reversals=reversals)


async def _find(pair: TwoReactions, inputs: CalibrateInputs, mind: Mind) -> list[Reversal]:
    def check(given: Reversals) -> None:
        for one in given.reversals:
            if not (found_in(one.earlier_quote, pair.earlier) and found_in(one.later_quote, pair.later)):
                raise InvalidAnswer("each reversal needs words from both reactions, exactly as they stand")
            if detail := [
                *names_used(one.stance, inputs.story_names),
                *quotations(one.stance),
                *filter(str.isdigit, one.stance),
            ]:
                raise InvalidAnswer(f"a stance may hold no detail of the story ({', '.join(detail)})")

    seat = f"calibrate-{pair.persona.slug}-{pair.rounds[1]}"
    given = await mind.ask(
        write_brief(__package__, "calibrate", seat, Reversals, check, pair=pair, decisions=inputs.decisions)
    )
    reversals = []
    for one in given.reversals:
        earlier = found_in(one.earlier_quote, pair.earlier)
        later = found_in(one.later_quote, pair.later)
        before, after = (inputs.snapshots.get(number) for number in pair.rounds)
        decision = found_in(one.decision_quote, inputs.decisions)
        outcome = "no snapshot"
        if before and after:
            outcome = "prose changed" if _changed(one, before, after) else "proposed"
        if outcome == "proposed" and decision and to_do_around(decision, inputs.decisions) is None:
            outcome = "locked"
        said = {
            "earlier": earlier and earlier.text,
            "later": later and later.text,
            "stance": one.stance,
            "outcome": outcome,
        }
        reversals.append(
            Reversal.model_validate(
                said | {"slug": pair.persona.slug, "persona": pair.persona.name, "rounds": pair.rounds}
            )
        )
    return reversals


def _changed(reversal: Reversed, before: list[Chapter], after: list[Chapter]) -> bool:
    """The chapters that it concerns are those that hold its quote, else those that it names, else all."""

    def words(document: Document) -> str:
        return " ".join(document.text.split())

    both = (*before, *after)
    quoted = [c for c in both if reversal.book_quote and locate(reversal.book_quote, c.document.whole)]
    concerned = quoted or [chapter for chapter in both if chapter.number in reversal.chapters] or both
    unchanged = {words(chapter.document) for chapter in before} & {words(chapter.document) for chapter in after}
    return any(words(chapter.document) not in unchanged for chapter in concerned)
