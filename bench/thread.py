"""Were our readers lost where people were? Each story is read a sentence at a time, as the people read it."""

from dataclasses import replace
from statistics import fmean

from readthrough.runs.branches import each
from readthrough.text.builder import plain_document
from readthrough.text.document import Document, Passage
from readthrough.text.words import count_words

from .answering import Panel, refuse_rough
from .figures import Figure, Request, interval, spearman
from .readers import timed_reads

_FEWEST_PEOPLE = 3
_TUNING = 5


def cut_at(text: str, ends: list[int], title: str | None = None) -> Document:
    """`text`, with a passage up to each of `ends`."""
    document = plain_document(text, "en")
    passages = []
    for number, (start, end) in enumerate(zip([0, *ends], ends, strict=False), 1):
        stretch = document.text[start:end]
        words = stretch.strip()
        at = start + len(stretch) - len(stretch.lstrip())
        passages.append(Passage(at, at + len(words), words, number, count_words(words)))
    return replace(document, passages=tuple(passages), title=title)


def _story(row) -> Document:
    text = "\n\n".join(" ".join(sentence.split()) for sentence in row["sentences"])
    return cut_at(text, [block.end for block in plain_document(text, "en").blocks], row["title"])


def _agreement(scores, row) -> float:
    """Someone who is never lost has found nothing, and scores as chance does."""
    return spearman(scores, [marks.count("1") / len(marks) for marks in row["lost_by_reader"]]) or 0.0


async def run(request: Request, panel: Panel) -> Figure:
    refuse_rough(panel, "being lost")
    rows = [row for row in request.rows("thread_lost.jsonl") if len(row["lost_by_reader"][0]) >= _FEWEST_PEOPLE]
    rows = [row for row in rows if len(set(row["lost_by_reader"])) > 1]
    rows = (rows[:_TUNING] if request.tuning else rows[_TUNING:] or rows)[: request.limit]

    async def ours(row) -> tuple[float, float]:
        document = _story(row)
        _, readers = await timed_reads(
            panel, row["id"], document, "adults who read stories", "fiction", context="review"
        )
        troubles = [
            [note.trouble for reader in readers for note in reader.notes if note.passage == passage.number]
            for passage in document.passages
        ]
        lost = [met.count("lost") for met in troubles]
        return _agreement(lost, row), _agreement([len(list(filter(None, met))) for met in troubles], row)

    lost, troubled = zip(*await each(map(ours, rows)), strict=True)
    position = fmean(_agreement(range(len(row["sentences"])), row) for row in rows)
    metric = "Spearman of readers lost with people lost; the baseline is position"
    return Figure(metric, fmean(lost), len(rows), interval(lost, fmean), position, {"any trouble": fmean(troubled)})
