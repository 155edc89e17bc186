"""What the learner is shown. Code words it, around what the seats found."""

from collections import Counter
from collections.abc import Sequence

from ..text.document import Span, within
from .lines import Line, Paragraph, as_text
from .phrases import ENGLISH, Phrases
from .results import LEVELS, TYPES, Attempt, Missing, Notebook, Question, Summary
from .sections import Quote, Section, Source
from .steps import Reply

_MOST_WEAK = 5


def help_lines(say: Phrases) -> Paragraph:
    return [Line(say("help")), *(Line(say(name), "item") for name in ENGLISH if name.startswith("help_"))]


def map_lines(sections: Sequence[Section], sources: Sequence[Source], say: Phrases) -> Paragraph:
    lines = [Line(say("map"))]
    for number, section in enumerate(sections, 1):
        source = f"{sources[section.parts[0].source].name}: " if len(sources) > 1 else ""
        stop = "" if section.title.endswith(tuple(".!?…")) else "."
        lines.append(Line(f"{number}. {source}{section.title}{stop} {section.says} ({section.matters.rstrip('.')})"))
    return lines


def plan_lines(plan: list[list[int]], say: Phrases) -> Paragraph:
    steps = ", ".join("+".join(map(str, step)) for step in plan)
    return [Line(say("plan", steps=steps)), Line(say("change_the_plan"), "commands")]


def summary_lines(summary: Summary) -> Paragraph:
    terms = (f"{term}: {meaning}" for term, meaning in summary.terms.items())
    return [Line(text, "item") for text in (*summary.bullets, *terms)]


def question_lines(question: Question, say: Phrases) -> Paragraph:
    return [Line(say("question", type=say(question.type), question=question.text), "question")]


def quoted_lines(quotes: Sequence[Quote]) -> Paragraph:
    return [Line(str(quote), "item", quote) for quote in quotes]


def missing_lines(missing: Sequence[Missing], say: Phrases) -> Paragraph:
    return [Line(say("with_source", words=one.why, quote=one.quote), "item", one.quote) for one in missing]


def grade_lines(attempt: Attempt, say: Phrases) -> Paragraph:
    grade = attempt.grade
    if grade.found is not None:
        return [Line(say("key_points")), *quoted_lines(grade.found), Line(say("judge_yourself"))]
    reread = Line(say("nothing_to_reread"))
    if grade.reread:
        reread = Line(say("reread", where=grade.reread.where), "reread", grade.reread)
    verdict = [say(f"verdict_{grade.verdict}")]
    if grade.verdict == "complete" and attempt.help:
        verdict.append(say("was_helped"))
    return [
        Line(" ".join(verdict), "verdict"),
        Line(say("right" if grade.right else "nothing_right")),
        *(Line(f"“{one.quote}” {one.why}", "item") for one in grade.right),
        Line(say("missing" if grade.missing else "nothing_missing")),
        *missing_lines(grade.missing, say),
        reread,
    ]


def where_to_look(question: Question, sources: Sequence[Source], say: Phrases) -> Line:
    """It quotes nothing, since even a paragraph's first words may be the key sentence's."""
    quote = question.rests_on[0]
    document = sources[quote.source].document
    part = next(one for one in question.section.parts if one.source == quote.source and one.span.overlaps(quote.span))
    *before, block = within(document.blocks, part.span.start, quote.span.end)
    number = 1 + sum(one.kind != "heading" for one in before)
    place = quote.model_copy(update={"span": Span(block.start, block.end, block.text)})
    return Line(say("where_to_look", where=quote.where, number=number), "reread", place)


def reply_lines(reply: Reply, say: Phrases) -> Paragraph:
    lines = []
    for words, quotes in reply.points:
        lines += [Line(words or say("only_finds" if quotes else "nothing_found")), *quoted_lines(quotes)]
    if not reply.points:
        lines.append(Line(say("not_in_the_source")))
    if reply.outside:
        lines.append(Line(say("from_outside", words=reply.outside)))
    return lines


def weak_lines(notebook: Notebook, say: Phrases) -> Paragraph:
    weak = [one for one in notebook.weak if one.grade.stands or one.help][:_MOST_WEAK]
    items = [
        Line(f"{one.question.section.title}: {next(iter(one.mistakes), one.question.text)}", "item") for one in weak
    ]
    return [Line(say("still_weak")), *items] if items else []


def progress_lines(notebook: Notebook, say: Phrases) -> Paragraph:
    attempts = notebook.latest
    sections = dict.fromkeys([*notebook.plan, *(attempt.question.section.title for attempt in attempts)])
    if not sections:
        return [Line(say("nothing_yet"))]
    lines = [Line(say("by_section"))]
    for title in sections:
        lines.append(_tally(title, [one for one in attempts if one.question.section.title == title], say))
    if attempts:
        lines.append(Line(say("by_type")))
    for kind, (_, level) in TYPES.items():
        if of_the_kind := [one for one in attempts if one.question.type == kind]:
            lines.append(_tally(say(kind) if say.translated else f"{say(kind)} ({LEVELS[level]})", of_the_kind, say))
    return lines


def progress_text(notebook: Notebook) -> str:
    say = Phrases(notebook.phrases)
    return as_text(progress_lines(notebook, say), weak_lines(notebook, say))


def _tally(name: str, attempts: list[Attempt], say: Phrases) -> Line:
    counts = Counter(attempt.grade.verdict for attempt in attempts)
    tally = ", ".join(f"{count} {say(verdict)}" for verdict, count in sorted(counts.items())) or say("not_yet")
    helped = sum(bool(attempt.help) for attempt in attempts)
    return Line(f"{name}: {tally} ({say('with_help', count=helped)})" if helped else f"{name}: {tally}", "item")
