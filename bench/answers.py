"""Does the product's grader agree with people on whether a pupil's short answer is right?"""

import random
import tomllib
from statistics import fmean

from readthrough.runs.branches import unless_failed
from readthrough.studying.full.grading import grade
from readthrough.studying.results import Grade, Question, Setting
from readthrough.studying.sections import Part, Section, Source
from readthrough.text.builder import plain_document
from readthrough.text.words import bare_words

from .answering import Panel, refuse_rough
from .figures import ROOT, Figure, Request, grouped, interval, mean_of
from .readers import in_turn, rated_plainly

_OVERLAP = 0.37


async def passes(row, panel: Panel) -> bool:
    sources = [Source("the lesson", plain_document(row["reference"], "en"))]
    section = Section(parts=[Part(source=0, span=sources[0].document.whole, title="the lesson")])
    mind = panel.about(row["id"])
    quotes = section.quotes(sources)
    question = Question(type="simply", text=row["question"], section=section, rests_on=quotes)
    given = await unless_failed(grade(question, row["answer"], Setting(sources, "en"), mind, f"grader-{row['seat']}"))
    return isinstance(given, Grade) and given.verdict == "complete"


async def run(request: Request, panel: Panel) -> Figure:
    """A fifth of the questions are for tuning. Answers to one question go to different seats, as far as four allow."""
    refuse_rough(panel, "grades")
    questions = grouped(request.rows("short_answers_scientsbank.jsonl"))
    chance = random.Random(0)
    chance.shuffle(questions)
    cut = len(questions) // 5
    questions = [chance.sample(rows, len(rows)) for rows in (questions[:cut] if request.tuning else questions[cut:])]
    ranked = sorted(((at, row) for rows in questions for at, row in enumerate(rows)), key=lambda pair: pair[0])
    rows = [row | {"seat": at % 4 + 1} for at, row in ranked[: request.limit or 200]]
    written = tomllib.loads((ROOT / "bench" / "drafts" / "bluffs.toml").read_text("utf-8"))["lesson"]
    bluffs = [
        lesson | {"id": f"bluff-{n}-{at}", "answer": answer, "seat": at % 4 + 1}
        for n, lesson in enumerate(written)
        for at, answer in enumerate(lesson["answers"])
    ]

    async def plainly(row) -> bool:
        line = f"Question: {row['question']} Reference answer: {row['reference']} The pupil's answer: {row['answer']}"
        return (await rated_plainly(panel, panel.about(row["id"]), "plain", "Is the pupil's answer correct?", [line]))[
            0
        ] >= 50

    work = (in_turn(panel, (passes(row, panel) for row in rows + bluffs)), in_turn(panel, map(plainly, rows)))
    passed, plain = await in_turn(panel, work)
    scored = [
        row | {"ours": a, "plain": b, "overlap": _overlap(row) >= _OVERLAP}
        for row, a, b in zip(rows, passed, plain, strict=False)
    ]

    def accuracy(groups, way="ours") -> float | None:
        return mean_of(
            [None if row[way] is None else row[way] == (row["label"] == "correct") for group in groups for row in group]
        )

    groups = grouped(scored)
    details = {
        "asked plainly": accuracy(groups, "plain"),
        "wrong answers called right": mean_of([row["ours"] for row in scored if row["label"] != "correct"]),
        "right answers not called so": mean_of([not row["ours"] for row in scored if row["label"] == "correct"]),
        f"of {len(bluffs)} confident wrong answers, the share passed": fmean(passed[len(rows) :]),
    }
    return Figure(
        "share graded as people did",
        accuracy(groups),
        len(rows),
        interval(groups, accuracy),
        accuracy(groups, "overlap"),
        details,
    )


def _overlap(row) -> float:
    a, b = (set(bare_words(row[side])) for side in ("reference", "answer"))
    return 2 * len(a & b) / (len(a) + len(b))
