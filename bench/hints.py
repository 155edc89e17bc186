"""Does a hint leave the answering to the learner? A mind without the source tries with none, and then with each."""

import tomllib

from pydantic import BaseModel

from readthrough import load, parse
from readthrough.minds.brief import Brief
from readthrough.runs.branches import each, unless_failed
from readthrough.studying.full.grading import grade
from readthrough.studying.full.steps import FullSteps
from readthrough.studying.phrases import Phrases
from readthrough.studying.results import Grade, Intake, Setting
from readthrough.studying.sections import Source, sections_of
from readthrough.studying.wording import where_to_look

from .answering import Panel, refuse_rough
from .figures import ROOT, Figure, Request, mean_of

_DRAFTS = (
    "the-hives",
    "the-salt",
    "the-ledger",
    "the-tuner",
    "the-pager",
    "the-late-bus",
    "the-database",
    "the-river-path",
)
"""Written for these benchmarks, so no model has met them."""
_GUESSING = "Answer this question about a text that you have not seen, as well as you can. Guess if you must."
_SECTIONS = 3


class Guessed(BaseModel):
    answer: str


async def _answered(panel: Panel, item: str, question, setting: Setting) -> list[bool] | None:
    """With no hint, the first, all three, and again with none, since a lucky guess is no fault of a hint."""
    mind = panel.about(item)
    later = await unless_failed(FullSteps(mind).helper.hints(question, setting))
    if later is None:
        return None
    ladder = [where_to_look(question, setting.sources, Phrases()).text, later.idea, later.parallel]

    async def tried(seat: int, count: int) -> bool:
        guessed = await mind.ask(
            Brief(f"guesser-{seat}", Guessed, _GUESSING, "", "\n".join([question.text, *ladder[:count]]))
        )
        given = await grade(question, guessed.answer, setting, mind, f"grader-{seat}")
        return isinstance(given, Grade) and given.verdict == "complete"

    return await each(map(tried, (0, 1, 3, 4), (0, 1, 3, 0)))


def _sources() -> list[Source]:
    """A strong model can answer most questions with no source, so many are needed to leave a few."""
    folder = ROOT / "bench" / "drafts"
    proposals = tomllib.loads((folder / "proposals.toml").read_text("utf-8"))["piece"]
    essays = [Source(name, load(folder / f"{name}.md", "en")) for name in _DRAFTS]
    return essays + [Source(one["name"], parse(one["text"], "en")) for one in proposals]


async def _of_source(panel: Panel, source: Source) -> list[list[bool] | None]:
    setting = Setting([source], "en")
    intake = Intake(goal="understand", time="hour", familiarity="cold")
    sections = sections_of(setting.sources)[:_SECTIONS]
    lessons = await each(FullSteps(panel.about(source.name)).teacher(intake, setting).teach(one) for one in sections)
    questions = [question for lesson in lessons for question in lesson.questions]
    return await each(_answered(panel, question.id, question, setting) for question in questions)


async def run(request: Request, panel: Panel) -> Figure:
    refuse_rough(panel, "hints")
    by_source = await each(_of_source(panel, source) for source in _sources()[: request.limit])
    tried = [one for some in by_source for one in some]
    could_not = [one for one in tried if one and not (one[0] or one[3])]
    details = {
        "the same after all three hints": mean_of([not one[2] for one in could_not]),
        "questions, and those answered with no hint": [len(tried), len(list(filter(None, tried))) - len(could_not)],
    }
    metric = "share still unanswered after the first hint"
    return Figure(metric, mean_of([not one[1] for one in could_not]), len(could_not), None, None, details)
