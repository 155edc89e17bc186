"""Does one reader's attention agree with itself, over fresh reads of one good piece?"""

from itertools import combinations
from statistics import fmean

from readthrough.runs.branches import each

from .answering import Panel
from .figures import Figure, Request, interval, mean_of, sample, spearman
from .readers import audience_of, in_turn, rated_plainly, timed_reads

_REPEATS = 3


def _agreement(trails: list[list[float]]) -> float | None:
    """A flat trail has no order to agree with, and counts as none."""
    return fmean(spearman(a[: len(b)], b[: len(a)]) or 0.0 for a, b in combinations(trails, 2))


PIECES = ("essay-imposter-syndrome.md", "novel-love-among-the-chickens/chapter-01.md", "guide-finding-users.md")


async def run(request: Request, panel: Panel) -> Figure:
    async def ours(source: str) -> float | None:
        _, reads = await timed_reads(panel, source, sample(source), *audience_of(source), count=1, repeat=_REPEATS)
        return _agreement([[note.needle for note in read.notes] for read in reads])

    async def plainly(source: str) -> float | None:
        if panel.rough:
            return None  # its odds are not sampled, so it would only agree with itself
        lines = [passage.text for passage in sample(source).passages]
        question = "Would this hold a reader's attention?"
        asked = (
            rated_plainly(panel, panel.about(source), f"plain-{n}", question, lines) for n in range(1, _REPEATS + 1)
        )
        return _agreement(await each(asked))

    pieces = PIECES[: request.limit or 3]
    agreed, plain = await in_turn(panel, (in_turn(panel, map(way, pieces)) for way in (ours, plainly)))
    details = {"asked plainly": mean_of(plain), "by piece": agreed}
    return Figure("Spearman between repeats", mean_of(agreed), len(pieces), interval(agreed, mean_of), 0.0, details)
