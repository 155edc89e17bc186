"""A session from start to end: intake, map, each section, synthesis."""

from collections.abc import Sequence

from ..minds.brief import Typed, as_command
from ..readers.progress import Watcher
from ..runs.branches import unless_failed
from .asking import Asking
from .dialogue import Dialogue
from .hearing import Command
from .intake import intake_of
from .lessons import Lesson
from .lines import Line, Paragraph
from .plans import across, replanned, suggested
from .results import TYPES, Attempt, Intake, Notebook, Question, Setting, StudyInputs
from .sections import Section, sections_of
from .steps import Steps, Teacher
from .summing_up import own_summary, synthesis
from .wording import map_lines, plan_lines, summary_lines

_CONFIRM = ("ok", "okay", "yes", "y", "go", "confirm", "looks good", "next", "got it")


async def study(inputs: StudyInputs, steps: Steps, watcher: Watcher) -> Notebook:
    sources = inputs.sources
    setting = Setting(sources, inputs.language or sources[0].document.language)
    talk = Dialogue(steps, watcher, Notebook(lacks=list(steps.lacks)), setting)
    talk.words = await steps.phrases_in(inputs.language or "en", None)
    talk.note(title=" and ".join(source.name for source in sources), phrases=talk.words.translated)
    intake = await intake_of(inputs, talk)
    talk.note(intake=intake)
    drawn = await steps.draw_map(sections_of(sources), intake, setting)
    plan = await _agree_plan(drawn.sections, intake, talk)
    talk.note(plan=[section.title for section in plan])
    summary = await _each_section(plan, steps.teacher(intake, setting), inputs, talk)
    await synthesis(summary or await own_summary(talk, can_go_back=False) or "", drawn.thesis, talk)
    return talk.notebook


async def _agree_plan(sections: list[Section], intake: Intake, talk: Dialogue) -> list[Section]:
    sources = talk.setting.sources
    plan = suggested(sections, intake)
    preamble = [Line(talk.steps.preamble)] if talk.steps.preamble else []

    def check(typed: Typed) -> None:
        if as_command(typed.text) not in _CONFIRM:
            replanned(plan, typed.text, len(sections), talk.words)

    while True:
        said = [preamble, map_lines(sections, sources, talk.words), plan_lines(plan, talk.words)]
        given = await talk.say(said, "map", check)
        if as_command(given.text) in _CONFIRM:
            break
        plan = replanned(plan, given.text, len(sections), talk.words)
    agreed = []
    for step in plan:
        parts = [sections[number - 1].parts[0] for number in step]
        agreed.append(sections[step[0] - 1].model_copy(update={"parts": parts}))
    if len(sources) > 1:
        agreed.append(across(sections, len(sources)))
    return agreed


async def _each_section(plan: Sequence[Section], teacher: Teacher, inputs: StudyInputs, talk: Dialogue) -> str | None:
    """Gives the learner's summary, if they chose to sum up early. A mistake comes back after the next section."""
    due: list[Attempt] = []
    for number, section in enumerate(plan, 1):
        lesson = await teacher.teach(section)
        talk.note(summaries=[*talk.notebook.summaries, lesson.summary])
        heading = talk.line("section", number=number, count=len(plan), title=section.title)
        if summary := await _work_through(lesson, heading, inputs, teacher, talk):
            return summary
        own = [one for one in talk.notebook.latest if one.question.section == section and one.grade.verdict == "wrong"]
        for missed in [] if talk.is_replaying_format_1 else [*due, *(own if number == len(plan) else [])]:
            if summary := await _come_back_to(missed, talk):
                return summary
        due = own
    return None


async def _until_onward(asking: Asking, lead: Paragraph) -> tuple[Command, str | None]:
    """With the learner's summary, if they asked to sum up and did not think better of it."""
    talk = asking.talk
    while (command := await asking.put(lead)) == "synthesize":
        replies = talk.replies
        if summary := await own_summary(talk, can_go_back=True):
            talk.owed = asking.after
            return command, summary
        if talk.replies > replies:
            asking.helped("ask")
        lead = talk.line("onward") if asking.is_graded else []
    return command, None


async def _work_through(
    lesson: Lesson, heading: Paragraph, inputs: StudyInputs, teacher: Teacher, talk: Dialogue
) -> str | None:
    """Until the learner goes on from its last question, or sums up."""
    lead = heading
    asking = Asking(lesson.questions.pop(0), talk, talk.steps)
    if inputs.closed_book:
        asking.after = [*talk.line("in_short"), *summary_lines(lesson.summary)]
    else:
        lead = [*heading, *summary_lines(lesson.summary)]
    while True:
        lesson.used.append(asking.question.type)
        command, summary = await _until_onward(asking, lead)
        if summary or (command == "next" and not lesson.questions):
            talk.owed = asking.after
            return summary
        if command == "next":
            following: Question | str = lesson.questions.pop(0)
        else:
            following = await _further(lesson, asking.question, teacher, harder=command == "harder")
        if isinstance(following, str):
            lead = talk.line(following)
        else:
            lead = []
            asking = Asking(following, talk, talk.steps, asking.after)


async def _further(lesson: Lesson, last: Question, teacher: Teacher, *, harder: bool) -> Question | str:
    """Another question, or the phrase for why there is none."""
    level = TYPES[last.type][1] if harder else -1
    if ready := next((question for question in lesson.questions if TYPES[question.type][1] > level), None):
        lesson.questions.remove(ready)
        return ready
    kinds = [kind for kind in lesson.unused if TYPES[kind][1] > level]
    if not kinds and not harder:
        return "no_more_types"
    made = await unless_failed(teacher.another(lesson, kinds[0]) if kinds else teacher.another(lesson, last.type, last))
    return made or "no_question"


async def _come_back_to(missed: Attempt, talk: Dialogue) -> str | None:
    question = await unless_failed(talk.steps.helper.new_form(missed.question, missed.mistakes, talk.setting))
    if question is None:
        return None
    asking = Asking(question, talk, talk.steps, onward="onward_in_a_review")
    command, summary = await _until_onward(asking, talk.line("back_to_it", title=question.section.title))
    while command in ("more", "harder"):
        command, summary = await _until_onward(asking, talk.line("onward_in_a_review"))
    return summary
