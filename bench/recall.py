"""Do the ideas that survive in our recall match those that people recalled? And does the forecast of them?"""

from collections import Counter
from statistics import fmean

from readthrough.reading.full.forecasts import memorable
from readthrough.reading.full.recall import recall
from readthrough.reading.results import Recall, pull_of
from readthrough.runs.branches import each, together, unless_failed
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
        recalling = each(unless_failed(recall(sitting, reader)) for reader in readers if reader.notes)
        recalls, predicted = await together(recalling, unless_failed(memorable(sitting)))
        kept = [_survival([row["text"] for row in rows], one) for one in recalls if one]
        survived = [fmean(shares) for shares in zip(*kept, strict=True)] or [0.0] * len(rows)
        units = [locate(row["text"], document.whole) for row in rows]
        forecast = [pull_of(unit, predicted or []) if unit else 0 for unit in units]
        return agreement(survived, rows), agreement(forecast, rows)

    async def plainly(rows) -> float:
        question = "Would someone who read the story once remember this?"
        lines = [row["text"] for row in rows]
        return agreement(await rated_plainly(panel, panel.about(rows[0]["group"]), "plain", question, lines), rows)

    outcomes, plain = await in_turn(panel, (in_turn(panel, map(way, stories)) for way in (ours, plainly)))
    recalled, forecast = zip(*outcomes, strict=True)
    position = fmean(agreement([-row["unit"] for row in rows], rows) for rows in stories)
    details = {
        "the readers' recall, by story": recalled,
        "the forecast": fmean(forecast),
        "the forecast, by story": forecast,
        "asked plainly": fmean(plain),
    }
    metric = "Spearman of the readers' recall with people's"
    return Figure(metric, fmean(recalled), sum(map(len, stories)), interval(recalled, mean_of), position, details)
