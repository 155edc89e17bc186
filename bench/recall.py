"""Do the ideas that survive in our recall match those that people recalled?"""

from collections import Counter
from statistics import fmean

from readthrough.reading.forecasts import memorable
from readthrough.reading.recall import recall
from readthrough.reading.results import Recall, pull_of
from readthrough.runs.branches import unless_failed
from readthrough.text.builder import plain_document
from readthrough.text.quotes import locate
from readthrough.text.words import keywords

from .answering import Panel, refuse_rough
from .figures import Figure, Request, grouped, interval, mean_of, spearman
from .readers import in_turn, rated_plainly, timed_reads


def _survival(units: list[str], recalled: Recall) -> list[float]:
    """The share of each idea's words that the recall has, a word counting for less the more ideas use it."""
    said = [words for words in recalled.model_dump(exclude={"stuck"}).values() if words]
    kept = keywords(" ".join([*said, *(span.text for span in recalled.stuck)]))
    uses = Counter(word for unit in units for word in keywords(unit))
    weights = [{word: 1 / uses[word] for word in keywords(unit)} for unit in units]
    return [sum(weight[word] for word in kept & weight.keys()) / (sum(weight.values()) or 1) for weight in weights]


async def run(request: Request, panel: Panel) -> Figure:
    refuse_rough(panel, "recall")
    stories = grouped(request.rows("passage_recall.jsonl"))
    stories = (stories[:1] if request.tuning else stories[1:] or stories)[: request.limit]

    def agreement(scores, rows) -> float:
        return spearman(scores, [row["recall_first"] for row in rows]) or 0.0

    async def ours(rows) -> tuple[float, float]:
        document = plain_document(rows[0]["story_text"], "en")
        sitting, readers = await timed_reads(panel, rows[0]["group"], document, "adults who read stories", "fiction")
        asked = (unless_failed(recall(sitting, reader)) for reader in readers if reader.notes)
        kept = [_survival([row["text"] for row in rows], one) for one in await in_turn(panel, asked) if one]
        scores = [fmean(shares) for shares in zip(*kept, strict=True)] or [0.0] * len(rows)
        predicted = await unless_failed(memorable(sitting)) or []
        units = [locate(row["text"], document.whole) for row in rows]
        both = [score + (pull_of(unit, predicted) if unit else 0) for score, unit in zip(scores, units, strict=True)]
        return agreement(both, rows), agreement(scores, rows)

    async def plainly(rows) -> float:
        question, mind = "Would someone who read the story once remember this?", panel.about(rows[0]["group"])
        return agreement(await rated_plainly(panel, mind, "plain", question, [row["text"] for row in rows]), rows)

    outcomes, plain = await in_turn(panel, (in_turn(panel, map(way, stories)) for way in (ours, plainly)))
    agreed, alone = zip(*outcomes, strict=True)
    position = fmean(agreement([-row["unit"] for row in rows], rows) for rows in stories)
    details = {"asked plainly": fmean(plain), "the readers' recall alone": fmean(alone), "by story": agreed}
    units = sum(map(len, stories))
    return Figure("Spearman with people's recall", fmean(agreed), units, interval(agreed, mean_of), position, details)
