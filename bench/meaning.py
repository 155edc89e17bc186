"""Does the gate stop edits that people labelled major errors, and pass those they labelled harmless?"""

import random
from statistics import fmean

from readthrough.editing.commands.depths import JUDGING
from readthrough.editing.meaning import check_meaning
from readthrough.text.builder import plain_document
from readthrough.text.words import bare_words

from .answering import Panel
from .figures import Figure, Request, grouped, interval, mean_of
from .readers import in_turn, rated_plainly

NEEDS = {"entailment"}
_HARMLESS = 60
_MINOR = 60
_OVERLAP = 0.8


def _overlap(row) -> float:
    a, b = (set(bare_words(row[side])) for side in ("original", "edited"))
    return 2 * len(a & b) / (len(a) + len(b))


async def run(request: Request, panel: Panel) -> Figure:
    """Tuning uses the minor errors, and harmless pairs that are not reported on."""
    rows = [r for r in request.rows("meaning_errors.jsonl") if bare_words(r["original"]) != bare_words(r["edited"])]
    random.Random(0).shuffle(rows)
    harmless, minor, major = ([row for row in rows if row["worst"] == worst] for worst in range(3))
    errors = minor[:_MINOR] if request.tuning else major
    harmless = harmless[_HARMLESS:] if request.tuning else harmless[:_HARMLESS]
    half = request.limit and max(1, request.limit // 2)
    rows = sorted(errors[:half] + harmless[:half], key=lambda row: row["id"])

    async def ours(row) -> bool:
        # Some systems wrote all in lower case, which no editor would, so both sides are lowered.
        old, new = (row[side].lower() if row["edited"].islower() else row[side] for side in ("original", "edited"))
        judges = JUDGING.for_judges(panel.about(row["id"]), panel.model)
        return (await check_meaning(plain_document(old, "en"), plain_document(new, "en"), judges)).verdict == "clean"

    async def plainly(row) -> bool | None:
        if panel.rough:
            return None
        line = f"1: {row['original']} 2: {row['edited']}"
        question = "Do 1 and 2 mean the same?"
        return (await rated_plainly(panel, panel.about(row["id"]), "plain", question, [line]))[0] >= 50

    passed, plain = await in_turn(panel, (in_turn(panel, map(way, rows)) for way in (ours, plainly)))
    scored = [
        row | {"ours": a, "plain": b, "overlap": _overlap(row) >= _OVERLAP}
        for row, a, b in zip(rows, passed, plain, strict=True)
    ]

    def rates(some, way) -> tuple[float | None, float | None]:
        return tuple(mean_of([row[way] for row in some if bool(row["worst"]) == wrong]) for wrong in (True, False))

    def balanced(groups, way="ours") -> float | None:
        through, kept = rates([row for group in groups for row in group], way)
        return None if through is None or kept is None else fmean([1 - through, kept])

    groups = grouped(scored)
    details = {
        f"{name}: errors let through, harmless passed": rates(scored, way)
        for name, way in (("the gate", "ours"), ("asked plainly", "plain"), ("word overlap", "overlap"))
    }
    metric = "mean of errors stopped and harmless edits passed"
    return Figure(metric, balanced(groups), len(rows), interval(groups, balanced), balanced(groups, "overlap"), details)
