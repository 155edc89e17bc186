"""What the learner is shown. Code words it, around what the seats found."""

from collections import Counter
from collections.abc import Sequence

from .lines import Line, Paragraph, as_text
from .results import LEVELS, TYPES, Attempt, Grade, Missing, Notebook, Question, Summary
from .sections import Quote, Section, Source

HELP = [
    Line("You set the pace. Answer in your own words, or say:"),
    Line("next, got it: go on", "item"),
    Line("redo, retry, let me try again: answer the same question again", "item"),
    Line("more: another question, of a new type", "item"),
    Line("harder, push me: a harder question", "item"),
    Line("synthesize, summarize, wrap up, I'm done: sum up and finish", "item"),
    Line("progress: how it has gone so far", "item"),
    Line("quit: stop for now", "item"),
]


def map_lines(sections: Sequence[Section], sources: Sequence[Source]) -> Paragraph:
    lines = [Line("The map:")]
    for number, section in enumerate(sections, 1):
        source = f"{sources[section.parts[0].source].name}: " if len(sources) > 1 else ""
        stop = "" if section.title.endswith(tuple(".!?…")) else "."
        lines.append(Line(f"{number}. {source}{section.title}{stop} {section.says} ({section.matters.rstrip('.')})"))
    return lines


def plan_lines(plan: list[list[int]]) -> Paragraph:
    steps = ", ".join("+".join(map(str, step)) for step in plan)
    return [
        Line(f"The plan: {steps}."),
        Line("Say ok, or change it: all, drop 2, add 4, merge 2 3, or the numbers in your own order.", "commands"),
    ]


def summary_lines(summary: Summary) -> Paragraph:
    terms = (f"{term}: {meaning}" for term, meaning in summary.terms.items())
    return [Line(text, "item") for text in (*summary.bullets, *terms)]


def question_lines(question: Question) -> Paragraph:
    return [Line(f"Question ({TYPES[question.type][0]}): {question.text}", "question")]


def quoted_lines(quotes: Sequence[Quote]) -> Paragraph:
    return [Line(str(quote), "item", quote) for quote in quotes]


def missing_lines(missing: Sequence[Missing]) -> Paragraph:
    return [Line(f"{one.why} The source: {one.quote}", "item", one.quote) for one in missing]


def grade_lines(grade: Grade) -> Paragraph:
    if grade.found is not None:
        ask = "A rough model cannot grade. Did you have these? Say right, partly or wrong; until then it stays due."
        return [Line("The key points, to hold your answer against:"), *quoted_lines(grade.found), Line(ask)]
    reread = Line("There is nothing to reread.")
    if grade.reread:
        reread = Line(f"Reread: {grade.reread.where}.", "reread", grade.reread)
    return [
        Line("What was right:" if grade.right else "What was right: nothing."),
        *(Line(f"“{one.quote}” {one.why}", "item") for one in grade.right),
        Line("What was missing or wrong:" if grade.missing else "What was missing or wrong: nothing."),
        *missing_lines(grade.missing),
        reread,
    ]


def latest(attempts: Sequence[Attempt]) -> list[Attempt]:
    return list({attempt.question.id: attempt for attempt in attempts}.values())


def progress_lines(notebook: Notebook) -> Paragraph:
    attempts = latest(notebook.attempts)
    sections = dict.fromkeys([*notebook.plan, *(attempt.question.section.title for attempt in attempts)])
    if not sections:
        return [Line("No question has been reached yet.")]
    lines = [Line("By section:")]
    for title in sections:
        lines.append(_tally(title, [one for one in attempts if one.question.section.title == title]))
    if attempts:
        lines.append(Line("By type of question:"))
    for kind, (name, level) in TYPES.items():
        if of_the_kind := [one for one in attempts if one.question.type == kind]:
            lines.append(_tally(f"{name} ({LEVELS[level]})", of_the_kind))
    return lines


def progress_text(notebook: Notebook) -> str:
    return as_text(progress_lines(notebook))


def _tally(name: str, attempts: list[Attempt]) -> Line:
    counts = Counter(attempt.grade.verdict for attempt in attempts)
    tally = ", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items()))
    return Line(f"{name}: {tally or 'not yet'}", "item")
