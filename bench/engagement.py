"""Do attention, the sentences that readers point at, and the forecast each follow what people highlighted?"""

from collections.abc import Iterator
from functools import partial
from statistics import fmean

from readthrough.reading.results import Pull, Reader, pull_of
from readthrough.text.builder import plain_document
from readthrough.text.document import Document, Span
from readthrough.text.words import count_words

from .answering import Panel
from .figures import Figure, Request, grouped, interval, partial_spearman
from .readers import in_turn, pulls_in, rated_plainly, timed_reads

_TUNING_SHARE = 0.3


async def run(request: Request, panel: Panel) -> Figure:
    """The readers read the whole story. Its first three tenths are for tuning, and the rest for reporting."""
    rows = request.rows("passage_engagement.jsonl")[: request.limit]
    cut = round(len(rows) * _TUNING_SHARE)
    paragraphs = grouped(rows, "paragraph")
    document = plain_document("\n\n".join(" ".join(row["text"] for row in rows) for rows in paragraphs), "en")

    async def ours() -> list[dict[str, float]]:
        count = 1 if panel.rough else 2
        reading = timed_reads(panel, "story", document, "readers of literary short stories", "fiction", count=count)
        sitting, readers = await reading
        pulls = await pulls_in(panel, sitting)
        return [_shown_of(sentence, document, readers, pulls) for sentence in _places(rows, document)]

    async def plainly() -> list[float]:
        question = "Would readers highlight this as drawing them in?"
        return await rated_plainly(panel, panel.about("story"), "plain", question, [row["text"] for row in rows])

    scores, plain = await in_turn(panel, (way() for way in (ours, plainly)))
    scored = [row | shown | {"plain": score} for row, shown, score in zip(rows, scores, plain, strict=True)]
    groups = grouped(scored[:cut] if request.tuning else scored[cut:], "paragraph")

    def agreement(part: str, drawn) -> float | None:
        some = [row for group in drawn for row in group]
        lengths = [count_words(row["text"]) for row in some]
        return partial_spearman([row[part] for row in some], [row["engaged"] for row in some], lengths)

    details = {"asked plainly": agreement("plain", groups)}
    for part in ("pointed at", "the forecast"):
        details[part] = agreement(part, groups)
        details[f"{part}, interval"] = interval(groups, partial(agreement, part))
    metric = "Spearman of the readers' attention with people's highlights, length controlled"
    attention = partial(agreement, "attention")
    return Figure(metric, attention(groups), sum(map(len, groups)), interval(groups, attention), 0.0, details)


def _places(rows, document: Document) -> Iterator[Span]:
    at = 0
    for row in rows:
        words = plain_document(row["text"], "en").text
        at = max(at, document.text.find(words, at))
        yield document.span(at, at + len(words))


def _shown_of(sentence: Span, document: Document, readers: list[Reader], pulls: list[Pull]) -> dict[str, float]:
    """Each of the three things that the page shows of a sentence. One that nobody reached has the least attention."""
    number = document.passage_at(sentence.start).number
    notes = [note for reader in readers for note in reader.notes if note.passage == number]
    return {
        "attention": fmean(note.needle for note in notes) if notes else -2,
        "pointed at": sum(1 for note in notes if note.span and note.span.overlaps(sentence) and note.needle >= 0),
        "the forecast": pull_of(sentence, pulls),
    }
