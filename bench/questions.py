"""Is the question that our reader raises at a place one that a person had there?

A fresh mind sees people's questions at a place, and three others in a shuffled order with no labels: ours, one more
person's from that place, and one of ours from another place.
"""

import random
from dataclasses import dataclass
from statistics import fmean

from pydantic import BaseModel, Field

from readthrough.minds.brief import Brief
from readthrough.readers.questions import Question
from readthrough.runs.branches import each
from readthrough.text.builder import plain_document
from readthrough.text.document import Document
from readthrough.text.quotes import locate

from .answering import Panel, refuse_rough
from .figures import Figure, Request, interval
from .readers import timed_reads

_FEWEST_PEOPLE = 3
_JUDGING = (
    "Readers wrote down what they were wondering at one place in a talk. For each numbered candidate, say whether it "
    "is in substance one of their questions, so that one answer would satisfy both. The same topic is not enough."
)


class Judged(BaseModel):
    same: list[int] = Field(description="The numbers of the candidates that are one of the readers' questions.")


@dataclass(frozen=True)
class Asked:
    person: object
    words: str
    passage: int


def _peoples(row, document: Document) -> list[Asked]:
    """Each at the passage that has the words which prompted it."""
    asked = []
    for one in row["questions"]:
        if span := locate(row["text"][max(0, one["start"] - 40) : one["end"] + 40].split(" ", 1)[-1], document.whole):
            asked.append(
                Asked(one["reader"], one["question"], document.passage_at((span.start + span.end) // 2).number)
            )
    return asked


async def _judged(panel: Panel, talk: str, ours: Question, others: list[Question], asked: list[Asked]) -> list[bool]:
    chance = random.Random(ours.words)
    person = chance.choice(asked)
    elsewhere = [one for one in others if abs(one.raised - ours.raised) > 2] or others
    candidates = [ours.words, person.words, chance.choice(elsewhere).words]
    order = chance.sample(range(3), 3)
    theirs = "\n".join(f"- {one.words}" for one in asked if one.person != person.person)
    shown = "\n".join(f"{number}. {candidates[at]}" for number, at in enumerate(order, 1))
    answer = await panel.about(talk).ask(Brief("judge", Judged, _JUDGING, "", f"{theirs}\n\nCandidates:\n{shown}"))
    return [order.index(at) + 1 in answer.same for at in range(3)]


async def run(request: Request, panel: Panel) -> Figure:
    refuse_rough(panel, "questions")

    async def of_talk(row) -> list[list[bool]]:
        document = plain_document(row["text"].replace("\n", "\n\n"), "en")
        _, readers = await timed_reads(panel, row["id"], document, "curious adults", "prose", context="review")
        raised = [question for reader in readers for question in reader.questions]
        asked = _peoples(row, document)
        places = [(ours, [one for one in asked if one.passage == ours.raised]) for ours in raised]
        return await each(
            _judged(panel, row["id"], ours, raised, there)
            for ours, there in places
            if len({one.person for one in there}) >= _FEWEST_PEOPLE
        )

    talks = [talk for talk in await each(map(of_talk, request.rows("questions_evoked.jsonl")[: request.limit])) if talk]

    def share(some, side: int = 0) -> float | None:
        return fmean(judged[side] for talk in some for judged in talk) if some else None

    metric = "share of our readers' questions that a person had there; the baseline is a question from another place"
    details = {"one person against the others": share(talks, 1)}
    return Figure(metric, share(talks), sum(map(len, talks)), interval(talks, share), share(talks, 2), details)
