"""A session from start to end: intake, map, each section, synthesis."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from ..minds.brief import Mind, Typed, as_command
from ..minds.faults import InvalidAnswer
from ..runs.branches import unless_failed
from ..text.words import count_words, keywords
from .dialogue import COMMANDS, Dialogue
from .grading import gaps_in
from .manners import lifted
from .mapping import Thesis, draw_map, replanned, suggested
from .results import TYPES, Familiarity, Goal, Intake, Notebook, Question, StudyInputs, Time
from .rough import RoughTeacher, map_roughly
from .sections import Section, Source, sections_of
from .teaching import Lesson, Teacher
from .wording import map_text, summary_text

_INTAKE = {
    "goal": ("What is your goal?", get_args(Goal), ("decide", "understand", "evaluate", "brief someone")),
    "time": ("How much time do you have?", get_args(Time), ("15 minutes", "an hour", "several sittings")),
    "familiarity": ("How well do you know the subject?", get_args(Familiarity), ("cold", "warm", "a refresher")),
}
_CONFIRM = ("ok", "okay", "yes", "y", "go", "confirm", "looks good", "next", "got it")
_SUMMARY_WORDS = 12
_AT_THE_END = "The sections are over, and this is the last step. Say quit to leave it for later."


async def study(inputs: StudyInputs, mind: Mind, notebook: Notebook, *, rough: bool) -> Notebook:
    """`notebook` fills as the session goes, so that it can be read while the session waits."""
    sources, talk = inputs.sources, Dialogue(mind, notebook, rough)
    notebook.title = " and ".join(source.name for source in sources)
    notebook.intake = intake = await _intake(inputs, talk)
    sections = sections_of(sources)
    thesis = map_roughly(sections, sources) if rough else await draw_map(sections, sources, intake, mind)
    plan = await _agree_plan(sections, sources, intake, talk)
    notebook.plan = [section.title for section in plan]
    teacher = (RoughTeacher if rough else Teacher)(sources, intake, mind)
    for number, section in enumerate(plan, 1):
        lesson = await teacher.teach(section)
        notebook.summaries.append(lesson.summary)
        if not await _work_through(
            lesson, f"Section {number} of {len(plan)}: {section.title}", inputs.closed_book, teacher, talk
        ):
            break
    await _synthesis(thesis, sources, talk)
    return notebook


def _chosen(said: str, values: Sequence[str], names: Sequence[str]) -> str:
    words = as_command(said).split()
    for number, (value, name) in enumerate(zip(values, names, strict=True), 1):
        if words == [str(number)] or {value, *name.split()} - {"a", "an", "someone"} & set(words):
            return value
    raise InvalidAnswer(f"Choose one: {', '.join(names)}")


async def _intake(inputs: StudyInputs, talk: Dialogue) -> Intake:
    answers = {}
    for name, (question, values, names) in _INTAKE.items():
        choose = partial(_chosen, values=values, names=names)

        def check(typed: Typed, choose: partial[str] = choose) -> None:
            choose(typed.text)

        listed = ", ".join(f"{number}. {words}" for number, words in enumerate(names, 1))
        answers[name] = getattr(inputs, name) or choose(
            await talk.say(f"{question} {listed}", "intake", check, choices=names)
        )
    return Intake.model_validate(answers)


async def _agree_plan(
    sections: list[Section], sources: Sequence[Source], intake: Intake, talk: Dialogue
) -> list[Section]:
    plan = suggested(sections, intake)

    def check(typed: Typed) -> None:
        if as_command(typed.text) not in _CONFIRM:
            replanned(plan, typed.text, len(sections))

    rough = "The built-in mind asks stock questions, and you judge your own answers. --model names a real coach.\n\n"
    while (
        as_command(said := await talk.say(rough * talk.rough + map_text(sections, plan, sources), "map", check))
        not in _CONFIRM
    ):
        plan = replanned(plan, said, len(sections))
    steps = [
        sections[step[0] - 1].model_copy(update={"parts": [sections[number - 1].parts[0] for number in step]})
        for step in plan
    ]
    return [*steps, _across(sections, len(sources))] if len(sources) > 1 else steps


def _across(sections: list[Section], count: int) -> Section:
    """From each source, the two sections that have most to do with the others."""
    parts = []
    for source in range(count):
        others = keywords(" ".join(section.text for section in sections if section.parts[0].source != source))
        own = (section for section in sections if section.parts[0].source == source)
        parts += [s.parts[0] for s in sorted(own, key=lambda s: (-s.weight, -len(keywords(s.text) & others)))[:2]]
    return Section(parts=parts, across=True)


async def _work_through(lesson: Lesson, heading: str, closed_book: bool, teacher: Teacher, talk: Dialogue) -> bool:
    """False if the learner asks to sum up."""
    summary = summary_text(lesson.summary)
    lead, after = (heading, f"The section in short:\n{summary}") if closed_book else (f"{heading}\n{summary}", "")
    question, waiting, before = lesson.questions.pop(0), False, len(talk.notebook.attempts)
    while True:
        lesson.used.append(question.type)
        command = await talk.put(question, teacher.sources, lead, after=after, graded=waiting)
        after, lead, waiting = after if len(talk.notebook.attempts) == before else "", "", False
        if command == "synthesize" or (command == "next" and not lesson.questions):
            talk.owed = after
            return command == "next"
        following = (
            lesson.questions.pop(0)
            if command == "next"
            else await _further(lesson, question, teacher, harder=command == "harder")
        )
        if isinstance(following, str):
            lead, waiting = following, True
        else:
            question = following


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


async def _synthesis(thesis: Thesis, sources: Sequence[Source], talk: Dialogue) -> None:
    notebook, language = talk.notebook, sources[0].document.language
    ask = text = "Without looking back, sum it up in three sentences of your own."
    while notebook.own_summary is None:
        said = await talk.say(text, "synthesis")
        if copied := lifted(said, "\n".join(source.document.text for source in sources)):
            text = f"This is the source's wording, not yours: “{copied[0]}”. {ask}"
        elif count_words(said) < _SUMMARY_WORDS:
            why = _AT_THE_END if as_command(said) in COMMANDS else "That is too little to hold against the source."
            text = f"{why} {ask}"
        else:
            notebook.own_summary = said
    if talk.rough:
        quoted = [quote for _, quote in thesis.points]
        lines = ["Hold your summary against the sentences that seem most central:", *(f"- {one}" for one in quoted)]
    else:
        notebook.gaps = await gaps_in(said, thesis, language, talk.mind)
        quoted = [gap.quote for gap in notebook.gaps]
        lines = [
            f"The thesis, as taken at the start: {thesis.text}",
            "Gaps in your summary:" + ("" if notebook.gaps else " none."),
            *(f"- {gap.why} The source: {gap.quote}" for gap in notebook.gaps),
        ]
    notebook.thesis = thesis.text
    lines.append("\nWhat will you do with this: apply it, decide something, discard it, share it, or something else?")
    said = await talk.say("\n".join(lines), "use", look_at=next(iter(quoted), None), quoted=quoted)
    while as_command(said) == "help":
        said = await talk.say(f"{_AT_THE_END} {lines[-1].strip()}", "use")
    notebook.next_step = said
