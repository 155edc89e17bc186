"""What the learner is shown. Code words it, around what the seats found."""

from collections import Counter
from collections.abc import Sequence

from .results import LEVELS, TYPES, Attempt, Grade, Notebook, Question, Summary
from .sections import Section, Source

HELP = """You set the pace. Answer in your own words, or say:
- next, got it: go on
- redo, retry, let me try again: answer the same question again
- more: another question, of a new type
- harder, push me: a harder question
- synthesize, summarize, wrap up, I'm done: sum up and finish
- progress: how it has gone so far
- quit: stop for now"""


def map_text(sections: Sequence[Section], plan: list[list[int]], sources: Sequence[Source]) -> str:
    lines = ["The map:"]
    for number, section in enumerate(sections, 1):
        source = f"{sources[section.parts[0].source].name}: " if len(sources) > 1 else ""
        stop = "" if section.title.endswith(tuple(".!?…")) else "."
        lines.append(f"{number}. {source}{section.title}{stop} {section.says} ({section.matters.rstrip('.')})")
    steps = ", ".join("+".join(map(str, step)) for step in plan)
    return "\n".join(
        [
            *lines,
            f"\nThe plan: {steps}.",
            "Say ok, or change it: all, drop 2, add 4, merge 2 3, or the numbers in your own order.",
        ]
    )


def summary_text(summary: Summary) -> str:
    return "\n".join(
        [
            *(f"- {bullet}" for bullet in summary.bullets),
            *(f"- {term}: {meaning}" for term, meaning in summary.terms.items()),
        ]
    )


def question_text(question: Question) -> str:
    return f"Question ({TYPES[question.type][0]}): {question.text}"


def grade_text(grade: Grade) -> str:
    if grade.found is not None:
        points = [f"- {quote}" for quote in grade.found]
        ask = "The built-in mind cannot grade. Did you have these? Say right, partly or wrong; until then it stays due."
        return "\n".join(["The key points, to hold your answer against:", *points, ask])
    lines = ["What was right:" + ("" if grade.right else " nothing.")]
    lines += [f"- “{one.quote}” {one.why}" for one in grade.right]
    lines.append("What was missing or wrong:" + ("" if grade.missing else " nothing."))
    lines += [f"- {one.why} The source: {one.quote}" for one in grade.missing]
    return "\n".join([*lines, f"Reread: {grade.reread.where}." if grade.reread else "There is nothing to reread."])


def latest(attempts: Sequence[Attempt]) -> list[Attempt]:
    return list({attempt.question.id: attempt for attempt in attempts}.values())


def progress_text(notebook: Notebook) -> str:
    def tally(attempts: list[Attempt]) -> str:
        counts = Counter(attempt.grade.verdict for attempt in attempts)
        return ", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items())) or "not yet"

    attempts = latest(notebook.attempts)
    sections = dict.fromkeys([*notebook.plan, *(attempt.question.section.title for attempt in attempts)])
    lines = [
        "By section:",
        *(f"- {title}: {tally([a for a in attempts if a.question.section.title == title])}" for title in sections),
    ]
    kinds = [kind for kind in TYPES if any(attempt.question.type == kind for attempt in attempts)]
    lines += ["By type of question:"] * bool(kinds)
    lines += [
        f"- {TYPES[k][0]} ({LEVELS[TYPES[k][1]]}): {tally([a for a in attempts if a.question.type == k])}"
        for k in kinds
    ]
    return "\n".join(lines) if sections else "No question has been reached yet."
