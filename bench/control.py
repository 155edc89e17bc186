"""On good pieces, untouched and read by their own audience: how many major troubles is the writer told of?"""

from statistics import fmean

from pydantic import BaseModel, Field

from readthrough.minds.brief import Brief
from readthrough.reading.results import Reading
from readthrough.runs.branches import each, together

from .answering import Panel
from .figures import Figure, Request, interval
from .pieces import Piece, pieces
from .readers import in_turn
from .rivals import chats_reply, our_reading

_COUNTING = (
    "Someone gave a writer this feedback. List each distinct trouble that it reports, in a few words. One is major if "
    "the feedback presents it as a real problem that loses, confuses or puts off readers, or as an error. One is minor "
    "if it is presented as a small point, a matter of polish, or one person's passing reaction."
)


class Troubles(BaseModel):
    major: list[str] = Field(description="Each in a few words.")
    minor: list[str]


async def _counted(panel: Panel, piece: Piece, seat: str, feedback: str) -> Troubles:
    return await panel.about(piece.name).ask(
        Brief(seat, Troubles, _COUNTING, "", f"<feedback>\n{feedback}\n</feedback>")
    )


def _major(reading: Reading) -> int:
    return sum(finding.major for finding in reading.findings)


async def run(request: Request, panel: Panel) -> Figure:
    good = pieces(request, faulty=False)
    if panel.rough:
        return await _of_counts(panel, [piece for piece in good if piece.document.language == "en"])

    async def outcome(piece: Piece) -> tuple[Reading, Troubles, Troubles]:
        reading, reply = await together(our_reading(panel, piece), chats_reply(panel, piece))
        counting = (_counted(panel, piece, "counter-1", reading.summary), _counted(panel, piece, "counter-2", reply))
        return reading, *await together(*counting)

    readings, ours, chats = zip(*await each(map(outcome, good)), strict=True)
    counts = [len(troubles.major) for troubles in ours]
    details = {
        "findings that code marks as major": fmean(map(_major, readings)),
        "all troubles, in the letter and the chat": [
            fmean(len(troubles.major) + len(troubles.minor) for troubles in side) for side in (ours, chats)
        ],
        "by piece": {piece.name: count for piece, count in zip(good, counts, strict=True)},
    }
    metric = "major troubles in the letter of a good piece; the baseline is the chat's"
    baseline = fmean(len(troubles.major) for troubles in chats)
    return Figure(metric, fmean(counts), len(counts), interval(counts, fmean), baseline, details)


async def _of_counts(panel: Panel, good: list[Piece]) -> Figure:
    """The built-in model can neither chat nor judge, so code counts."""

    async def major(piece: Piece) -> int:
        return _major(await our_reading(panel, piece))

    counts = await in_turn(panel, map(major, good))
    return Figure("major findings in a good piece", fmean(counts), len(counts), interval(counts, fmean), 0.0)
