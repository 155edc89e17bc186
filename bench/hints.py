"""Does a hint leave the answering to the learner? A mind without the source tries with none, and then with each."""

from pydantic import BaseModel

from readthrough import load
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


async def _of_draft(panel: Panel, name: str) -> list[list[bool] | None]:
    setting = Setting([Source(name, load(ROOT / "bench" / "drafts" / f"{name}.md", "en"))], "en")
    intake = Intake(goal="understand", time="hour", familiarity="cold")
    sections = sections_of(setting.sources)[:_SECTIONS]
    lessons = await each(FullSteps(panel.about(name)).teacher(intake, setting).teach(one) for one in sections)
    questions = [question for lesson in lessons for question in lesson.questions]
    return await each(_answered(panel, question.id, question, setting) for question in questions)


async def run(request: Request, panel: Panel) -> Figure:
    refuse_rough(panel, "hints")
    tried = [one for some in await each(_of_draft(panel, name) for name in _DRAFTS[: request.limit]) for one in some]
    could_not = [one for one in tried if one and not (one[0] or one[3])]
    details = {
        "the same after all three hints": mean_of([not one[2] for one in could_not]),
        "questions, and those answered with no hint": [len(tried), len(list(filter(None, tried))) - len(could_not)],
    }
    metric = "share still unanswered after the first hint"
    return Figure(metric, mean_of([not one[1] for one in could_not]), len(could_not), None, None, details)
