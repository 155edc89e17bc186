"""The parts of a reading that several benchmarks need."""

from pydantic import BaseModel, Field, create_model

from readthrough.minds.brief import Brief, Mind, Odds
from readthrough.readers.progress import Watcher
from readthrough.reading.casting import Call
from readthrough.reading.commands.depths import DEPTHS
from readthrough.reading.contexts import Context
from readthrough.reading.full.forecasts import highlight
from readthrough.reading.kind import Kind
from readthrough.reading.results import Pull, Reader
from readthrough.reading.sitting import Sitting
from readthrough.reading.steps import Steps
from readthrough.runs.branches import each, unless_failed
from readthrough.text.document import Document

from .answering import Panel

_AT_ONCE = 70
AUDIENCES = {
    "essay-imposter-syndrome.md": "programmers who contribute to open source",
    "guide-finding-users.md": "people who have just released an open source project",
    "blog-i128-layout.md": "Rust programmers who call C libraries",
    "page-v8-blog.html": "web developers curious about WebAssembly",
    "page-wikipedia-mozilla.html": "people who use Firefox and want to know who makes it",
    "novel-love-among-the-chickens": "readers of classic comic novels",
}


def audience_of(source: str) -> tuple[str, Kind]:
    return AUDIENCES[source.partition("/")[0]], "fiction" if source.startswith("novel") else "prose"


async def in_turn(panel: Panel, work):
    """The built-in model has one slot, and reuses what it last read only if items take turns."""
    return [await item for item in work] if panel.rough else await each(work)


def steps_about(panel: Panel, item: str) -> Steps:
    return DEPTHS.for_model(panel.about(item), panel.model)


async def timed_reads(
    panel: Panel,
    item: str,
    document: Document,
    audience: str,
    kind: Kind,
    *,
    count: int = 2,
    repeat: int = 1,
    context: Context = "subscriber",
) -> tuple[Sitting, list[Reader]]:
    """Cast readers and have them read, by default as subscribers, who seldom leave before the place being measured."""
    steps = steps_about(panel, item)
    sitting = Sitting(steps.mind, document, kind, context)
    people = (await steps.cast(sitting, Call(None, audience, context, count))).readers
    reads = [reader.but(take=take) for reader in people for take in range(1, repeat + 1)]
    return sitting, await each(steps.read(sitting, read, Watcher()) for read in reads)


async def pulls_in(panel: Panel, sitting: Sitting) -> list[Pull]:
    return [] if panel.rough else await unless_failed(highlight(sitting)) or []


async def rated_plainly(panel: Panel, mind: Mind, seat: str, question: str, lines: list[str]) -> list[float]:
    """The same model with no persona, no examples and no memory. `question` can be answered yes or no."""
    if panel.rough:
        briefs = (
            Brief(seat, Odds, "Answer yes or no.", "", f'"{line}"\n\n{question}', (), ("yes", "no")) for line in lines
        )
        return [_share_of_yes(await mind.ask(brief)) for brief in briefs]
    if len(lines) > _AT_ONCE:
        parts = (
            rated_plainly(panel, mind, seat, question, lines[at : at + _AT_ONCE])
            for at in range(0, len(lines), _AT_ONCE)
        )
        return [score for part in await each(parts) for score in part]
    fields = {f"n{number}": (int, Field()) for number in range(1, len(lines) + 1)}
    shape: type[BaseModel] = create_model("Ratings", **fields)
    numbered = "\n".join(f"[n{number}] {line}" for number, line in enumerate(lines, 1))
    standing = f"For each numbered part of this text, answer from 0 (surely not) to 100 (surely): {question}"
    return list((await mind.ask(Brief(seat, shape, standing, "", numbered))).model_dump().values())


def _share_of_yes(answer: Odds) -> float:
    return answer.odds["yes"] / (sum(answer.odds.values()) or 1)
