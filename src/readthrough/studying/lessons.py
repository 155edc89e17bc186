"""What a section is taught with, and which questions suit which learner."""

from dataclasses import dataclass, field

from .results import ACROSS, Intake, Question, QuestionType, Summary
from .sections import Section

MOST_BULLETS = {"cold": 6, "warm": 4, "refresher": 3}
_BY_GOAL: dict[str, tuple[QuestionType, ...]] = {
    "decide": ("trade_off", "apply", "compare", "fails", "why_not", "push_back", "simply"),
    "understand": ("simply", "why_not", "apply", "fails", "trade_off", "compare", "push_back"),
    "evaluate": ("push_back", "fails", "compare", "trade_off", "why_not", "apply", "simply"),
    "brief": ("simply", "apply", "push_back", "trade_off", "compare", "why_not", "fails"),
}


@dataclass
class Lesson:
    section: Section
    summary: Summary
    questions: list[Question]
    suitable: list[QuestionType]
    used: list[QuestionType] = field(default_factory=list)

    @property
    def unused(self) -> list[QuestionType]:
        taken = {*self.used, *(question.type for question in self.questions)}
        return [kind for kind in self.suitable if kind not in taken]


def preferred(intake: Intake, section: Section) -> list[QuestionType]:
    """A cold reader starts by putting it simply, and one who knows it already ends there."""
    if section.across:
        return list(ACROSS)
    others = [kind for kind in _BY_GOAL[intake.goal] if kind != "simply"]
    if intake.familiarity == "cold":
        return ["simply", *others]
    return [*others, "simply"] if intake.familiarity == "refresher" else list(_BY_GOAL[intake.goal])


def most_bullets(intake: Intake) -> int:
    most = MOST_BULLETS[intake.familiarity]
    return most - 1 if intake.time == "15min" else most
