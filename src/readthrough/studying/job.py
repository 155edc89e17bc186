"""A session from start to end: intake, map, each section, synthesis."""

from collections.abc import Sequence

from ..minds.brief import Typed, as_command
from ..readers.progress import Watcher
from ..runs.branches import unless_failed
from ..text.words import count_words
from .dialogue import COMMANDS, Asking, Command, Dialogue
from .intake import intake_of
from .lessons import Lesson
from .lines import Line, Paragraph
from .manners import lifted
from .plans import across, replanned, suggested
from .results import TYPES, Intake, Notebook, Question, StudyInputs
from .sections import Section, Source, sections_of
from .steps import Steps, Teacher, Thesis
from .wording import map_lines, missing_lines, plan_lines, quoted_lines, summary_lines

_CONFIRM = ("ok", "okay", "yes", "y", "go", "confirm", "looks good", "next", "got it")
_SUMMARY_WORDS = 12
_AT_THE_END = "The sections are over, and this is the last step. Say quit to leave it for later."
_SUM_UP = "Without looking back, sum it up in three sentences of your own."
_USE = "What will you do with this: apply it, decide something, discard it, share it, or something else?"


async def study(inputs: StudyInputs, steps: Steps, watcher: Watcher) -> Notebook:
    sources = inputs.sources
    talk = Dialogue(steps, watcher, Notebook(lacks=list(steps.lacks)))
    talk.note(title=" and ".join(source.name for source in sources))
    intake = await intake_of(inputs, talk)
    talk.note(intake=intake)
    drawn = await steps.draw_map(sections_of(sources), sources, intake)
    plan = await _agree_plan(drawn.sections, sources, intake, talk)
    talk.note(plan=[section.title for section in plan])
    teacher = steps.teacher(sources, intake)
    for number, section in enumerate(plan, 1):
        lesson = await teacher.teach(section)
        talk.note(summaries=[*talk.notebook.summaries, lesson.summary])
        heading = Line(f"Section {number} of {len(plan)}: {section.title}")
        if await _work_through(lesson, heading, inputs, teacher, talk) == "synthesize":
            break
    summary = await _own_summary(sources, talk)
    await _synthesis(summary, drawn.thesis, sources[0].document.language, talk)
    return talk.notebook


async def _agree_plan(
    sections: list[Section], sources: Sequence[Source], intake: Intake, talk: Dialogue
) -> list[Section]:
    plan = suggested(sections, intake)
    preamble = [Line(talk.steps.preamble)] if talk.steps.preamble else []

    def check(typed: Typed) -> None:
        if as_command(typed.text) not in _CONFIRM:
            replanned(plan, typed.text, len(sections))

    while True:
        said = await talk.say([preamble, map_lines(sections, sources), plan_lines(plan)], "map", check)
        if as_command(said) in _CONFIRM:
            break
        plan = replanned(plan, said, len(sections))
    agreed = []
    for step in plan:
        parts = [sections[number - 1].parts[0] for number in step]
        agreed.append(sections[step[0] - 1].model_copy(update={"parts": parts}))
    if len(sources) > 1:
        agreed.append(across(sections, len(sources)))
    return agreed


async def _work_through(
    lesson: Lesson, heading: Line, inputs: StudyInputs, teacher: Teacher, talk: Dialogue
) -> Command:
    """Until the learner goes on from its last question, or asks to sum up."""
    lead: Paragraph = [heading]
    asking = Asking(lesson.questions.pop(0), inputs.sources)
    if inputs.closed_book:
        asking.after = [Line("The section in short:"), *summary_lines(lesson.summary)]
    else:
        lead += summary_lines(lesson.summary)
    while True:
        lesson.used.append(asking.question.type)
        command = await talk.put(asking, lead)
        if command == "synthesize" or (command == "next" and not lesson.questions):
            talk.owed = asking.after
            return command
        if command == "next":
            following: Question | str = lesson.questions.pop(0)
        else:
            following = await _further(lesson, asking.question, teacher, harder=command == "harder")
        if isinstance(following, str):
            lead = [Line(following)]
            asking = Asking(asking.question, inputs.sources, asking.after, is_graded=True)
        else:
            lead = []
            asking = Asking(following, inputs.sources, asking.after)


async def _further(lesson: Lesson, last: Question, teacher: Teacher, *, harder: bool) -> Question | str:
    """Another question, or why there is none."""
    level = TYPES[last.type][1] if harder else -1
    if ready := next((question for question in lesson.questions if TYPES[question.type][1] > level), None):
        lesson.questions.remove(ready)
        return ready
    kinds = [kind for kind in lesson.unused if TYPES[kind][1] > level]
    if not kinds and not harder:
        return "The types of question that suit this section have run out. Say next, or harder for a stricter form."
    made = await unless_failed(teacher.another(lesson, kinds[0]) if kinds else teacher.another(lesson, last.type, last))
    return made or "No good question came of that. Say next, or ask again."


async def _own_summary(sources: Sequence[Source], talk: Dialogue) -> str:
    text = _SUM_UP
    while True:
        said = await talk.say([[Line(text)]], "synthesis")
        if copied := lifted(said, "\n".join(source.document.text for source in sources)):
            text = f"This is the source's wording, not yours: “{copied[0]}”. {_SUM_UP}"
        elif as_command(said) in COMMANDS:
            text = f"{_AT_THE_END} {_SUM_UP}"
        elif count_words(said) < _SUMMARY_WORDS:
            text = f"That is too little to hold against the source. {_SUM_UP}"
        else:
            return said


async def _synthesis(summary: str, thesis: Thesis, language: str, talk: Dialogue) -> None:
    talk.note(own_summary=summary)
    gaps = await talk.steps.gaps_in(summary, thesis, language)
    talk.note(gaps=gaps or [], thesis=thesis.text)
    if gaps is None:
        lines = [Line("Hold your summary against the sentences that seem most central:")]
        lines += quoted_lines([quote for _, quote in thesis.points])
    else:
        lines = [Line(f"The thesis, as taken at the start: {thesis.text}")]
        lines.append(Line("Gaps in your summary:" if gaps else "Gaps in your summary: none."))
        lines += missing_lines(gaps)
    look_at = next((line.quote for line in lines if line.quote), None)
    said = await talk.say([lines, [Line(_USE)]], "use", look_at=look_at)
    while as_command(said) == "help":
        said = await talk.say([[Line(f"{_AT_THE_END} {_USE}")]], "use")
    talk.note(next_step=said)
