"""On good pieces, read by their own audience: how often is there a false alarm?"""

from statistics import fmean

from readthrough.readers.progress import Watcher
from readthrough.reading import job
from readthrough.reading.inputs import ReadInputs

from .answering import Panel
from .figures import Figure, Request, interval, sample
from .readers import audience_of, in_turn, rated_plainly, steps_about

PIECES = (
    "essay-imposter-syndrome.md",
    "novel-love-among-the-chickens/chapter-01.md",
    "guide-finding-users.md",
    "blog-i128-layout.md",
    "novel-love-among-the-chickens/chapter-17.md",
)


async def run(request: Request, panel: Panel) -> Figure:
    async def ours(source: str) -> str:
        document = sample(source)
        (audience, kind) = audience_of(source)
        inputs = ReadInputs(
            title=source, document=document, kind=kind, kind_reason="", named_audience=audience, context="link"
        )
        reading = await job.read(inputs, steps_about(panel, source), Watcher())
        return reading.problem or (reading.readers[0].outcome if reading.readers[0].status != "finished" else "")

    async def plainly(source: str) -> bool:
        text = sample(source).text[: 1500 if panel.rough else None]
        question = f"Would {audience_of(source)[0]} read this to the end?"
        (score,) = await rated_plainly(panel, panel.about(source), "plain", question, [text])
        return score < (0.5 if panel.rough else 50)

    pieces = PIECES[: request.limit]
    alarms, plain = await in_turn(panel, (in_turn(panel, map(way, pieces)) for way in (ours, plainly)))
    raised = list(map(bool, alarms))
    details = {
        "asked plainly": fmean(plain),
        "alarms": {p: alarm for p, alarm in zip(pieces, alarms, strict=True) if alarm},
    }
    return Figure(
        "share of good pieces with a false alarm", fmean(raised), len(raised), interval(raised, fmean), 0.0, details
    )
