"""Is the readers' low point, or their quit, at a fault that was planted in good prose?"""

import random
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from itertools import starmap
from statistics import fmean, median

from readthrough.readers.rough.counts import Tallies
from readthrough.text.builder import Builder, plain_document
from readthrough.text.document import Document, Origin, Passage, within
from readthrough.text.pieces import Run
from readthrough.text.words import count_words

from .answering import Panel
from .figures import ROOT, Figure, Request, interval, sample
from .readers import audience_of, in_turn, rated_plainly, timed_reads


@dataclass(frozen=True)
class Outcome:
    kind: str
    source: str
    passages: int
    ranks: dict[str, int]
    """By who judged: how many passages were put as low as the fault or lower, itself included."""


@cache
def plant(source: Document, first: int, last: int, fault: str) -> tuple[Document, int]:
    """A stretch of `source` with `fault` in it, trimmed to the usual length; and the fault's passage number."""
    chance = random.Random(fault)
    length = min(chance.randint(5, 9), last - first + 1)
    start = chance.randint(first - 1, last - length)
    stretch = source.passages[start : start + length]
    place = chance.randint(1, length)
    usual = median(passage.words for passage in stretch)
    sentences = plain_document(fault, "en").sentences
    trimmed = min((fault[: sentence.end] for sentence in sentences), key=lambda text: abs(count_words(text) - usual))
    builder = Builder()
    firsts = []
    for passage in (*stretch[:place], None, *stretch[place:]):
        firsts.append(len(builder.pieces))
        if passage is None:
            builder.add("paragraph", [Run(trimmed)], Origin())
        for block in within(source.blocks, passage.start, passage.end) if passage else ():
            text = block.cut(passage.start, passage.end).text
            builder.add(block.kind, [Run(text)], Origin(), level=block.level, marker=block.marker)
    document = builder.build("en")
    ends = zip(firsts, [*firsts[1:], len(document.blocks)], strict=True)
    spans = [document.span(document.blocks[a].start, document.blocks[b - 1].end) for a, b in ends]
    passages = tuple(Passage(s.start, s.end, s.text, n, count_words(s.text)) for n, s in enumerate(spans, 1))
    return replace(document, passages=passages, title=source.title), place + 1


def _rank(scores: dict, fault: int, passages: int) -> int:
    return sum(score <= scores[fault] for score in scores.values()) if fault in scores else passages


async def run(request: Request, panel: Panel) -> Figure:
    faults = tomllib.loads((ROOT / "bench" / "drafts" / "faults.toml").read_text("utf-8"))["fault"]
    faults = [fault for fault in faults if fault.get("tuning", False) == request.tuning]
    faults = sorted(faults, key=lambda fault: [f for f in faults if f["kind"] == fault["kind"]].index(fault))
    planted = [(f, *plant(sample(f["source"]), *f["within"], f["text"])) for f in faults[: request.limit]]

    async def ours(fault, document: Document, place: int) -> int:
        # The built-in model barely tells personas apart, so one reader stands for both.
        count = 1 if panel.rough else 2
        _, readers = await timed_reads(panel, fault["text"], document, *audience_of(fault["source"]), count=count)
        if any(note.quit and note.passage == place for reader in readers for note in reader.notes):
            return 1
        needles = {p.number: [n for reader in readers for n in reader.needles(p.number)] for p in document.passages}
        return _rank({n: fmean(found) for n, found in needles.items() if found}, place, len(needles))

    async def plainly(fault, document: Document, place: int) -> int:
        lines = [passage.text for passage in document.passages]
        scores = await rated_plainly(
            panel, panel.about(fault["text"]), "plain", "Would this hold a reader's attention?", lines
        )
        return _rank(dict(enumerate(scores, 1)), place, len(lines))

    ranks = await in_turn(panel, (in_turn(panel, starmap(way, planted)) for way in (ours, plainly)))
    outcomes = []
    for (fault, document, place), readers, plain in zip(planted, *ranks, strict=True):
        tallies = Tallies(document)
        counts = _rank({p.number: tallies.of(p).needle for p in document.passages}, place, len(document.passages))
        judged = {"readers": readers, "asked plainly": plain, "counts alone": counts}
        outcomes.append(Outcome(fault["kind"], fault["source"], len(document.passages), judged))
    return _figure(outcomes, 2 if panel.rough else 1)


def _figure(outcomes: list[Outcome], lowest: int) -> Figure:
    def share(some, judge="readers") -> float:
        return fmean(outcome.ranks[judge] <= lowest for outcome in some)

    groups = [[o for o in outcomes if o.source == source] for source in dict.fromkeys(o.source for o in outcomes)]
    details = {judge: share(outcomes, judge) for judge in ("asked plainly", "counts alone")}
    for kind in dict.fromkeys(outcome.kind for outcome in outcomes):
        some = [outcome for outcome in outcomes if outcome.kind == kind]
        details[kind] = {judge: share(some, judge) for judge in some[0].ranks} | {
            "ranks": [o.ranks["readers"] for o in some]
        }
    return Figure(
        f"share of faults {'among the lowest two passages' if lowest == 2 else 'at the low point or the quit'}",
        share(outcomes),
        len(outcomes),
        interval(groups, lambda drawn: share([outcome for group in drawn for outcome in group])),
        fmean(lowest / outcome.passages for outcome in outcomes),
        details,
    )
