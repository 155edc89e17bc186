"""Of the faults of order in a piece, how many does the letter name? And a chat? Which would help the writer more?"""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from pydantic import BaseModel, Field

from readthrough.errors import InputError
from readthrough.minds.brief import Brief
from readthrough.runs.branches import each, together
from readthrough.text.words import count_words

from .answering import Panel
from .figures import Figure, Request, interval
from .pieces import Piece, pieces
from .readers import in_turn
from .rivals import chats_reply, our_reading, text_of

_MARKING = (
    "A draft has the numbered faults below, and someone gave its writer this feedback. Say which faults the feedback "
    "names. One counts only if the writer could tell from the feedback both what is wrong and where. A remark about "
    "the same place that makes another point does not count."
)
_CHOOSING = (
    "A writer was given two responses to this draft. Say which would help them more in revising it. "
    "The order means nothing."
)


class Marked(BaseModel):
    named: list[int] = Field(description="The numbers of the faults that it names.")


class Chosen(BaseModel):
    why: str = Field(description="In a sentence or two.")
    better: Literal[1, 2]


@dataclass(frozen=True)
class Outcome:
    piece: Piece
    texts: tuple[str, str]
    """The letter and the chat's reply, as are the fields below."""
    named: tuple[set[int], set[int]]
    votes: int
    """In how many of the two orders the letter was chosen."""


async def _named(panel: Panel, piece: Piece, seat: str, feedback: str) -> set[int]:
    faults = "\n".join(f"{number}. {fault.what}" for number, fault in enumerate(piece.faults, 1))
    brief = Brief(seat, Marked, _MARKING, "", f"{faults}\n\n<feedback>\n{feedback}\n</feedback>")
    return set((await panel.about(piece.name).ask(brief)).named) & set(range(1, len(piece.faults) + 1))


async def _chosen(panel: Panel, piece: Piece, seat: str, first: str, second: str) -> int:
    shown = f"<draft>\n{text_of(piece)}\n</draft>\n\n"
    shown += f"<response 1>\n{first}\n</response>\n\n<response 2>\n{second}\n</response>"
    return (await panel.about(piece.name).ask(Brief(seat, Chosen, _CHOOSING, "", shown))).better


async def _outcome(panel: Panel, piece: Piece) -> Outcome:
    reading, reply = await together(our_reading(panel, piece), chats_reply(panel, piece))
    letter = reading.summary
    ours, chats = await together(_named(panel, piece, "marker-1", letter), _named(panel, piece, "marker-2", reply))
    first, second = await together(
        _chosen(panel, piece, "chooser-1", letter, reply), _chosen(panel, piece, "chooser-2", reply, letter)
    )
    return Outcome(piece, (letter, reply), (ours, chats), [first, 3 - second].count(1))


def _share(outcomes, side: int = 0) -> float:
    return sum(len(one.named[side]) for one in outcomes) / sum(len(one.piece.faults) for one in outcomes)


async def _of_another(request: Request, judge: Panel, marked: Panel) -> Figure:
    faulty = pieces(request, faulty=True)
    readings = await in_turn(marked, (our_reading(marked, piece) for piece in faulty))
    letters = list(zip(faulty, readings, strict=True))
    named = await each(_named(judge, piece, "marker-1", reading.summary) for piece, reading in letters)
    counts = [(len(found), len(piece.faults)) for piece, found in zip(faulty, named, strict=True)]

    def share(some) -> float:
        return sum(found for found, _ in some) / sum(planted for _, planted in some)

    kinds = [piece.faults[number - 1].kind for piece, found in zip(faulty, named, strict=True) for number in found]
    faults = sum(planted for _, planted in counts)
    metric = "share of faults that the letter names"
    return Figure(metric, share(counts), faults, interval(counts, share), None, {"named": dict(Counter(kinds))})


async def run(request: Request, panel: Panel) -> Figure:
    if panel.marked:
        return await _of_another(request, panel, panel.marked)
    if panel.rough:
        raise InputError("This model cannot mark its own letters. Name one that can with --judge.")
    outcomes = await each(_outcome(panel, piece) for piece in pieces(request, faulty=True))
    details = {
        "pieces": len(outcomes),
        "the letter is preferred in both orders, one, neither": [
            sum(one.votes == votes for one in outcomes) for votes in (2, 1, 0)
        ],
        "words in the letter, and the chat": [
            fmean(count_words(one.texts[side]) for one in outcomes) for side in (0, 1)
        ],
    }
    for side, name in enumerate(("the letter", "the chat")):
        details[f"missed by {name}"] = [
            f"{one.piece.name}: {fault.kind}"
            for one in outcomes
            for number, fault in enumerate(one.piece.faults, 1)
            if number not in one.named[side]
        ]
    if request.tuning:
        details["letters"] = [one.texts[0] for one in outcomes]
    faults = sum(len(one.piece.faults) for one in outcomes)
    metric = "share of faults that the letter names; the baseline is the chat's"
    return Figure(metric, _share(outcomes), faults, interval(outcomes, _share), _share(outcomes, 1), details)
