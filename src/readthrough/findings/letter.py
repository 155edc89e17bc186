"""The letter: what a writer is shown first. Each line that tells of a finding says which."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from pydantic import BaseModel

from ..text.words import count_words, counted
from .finding import Finding
from .wording import cost_of, sentence, told, told_briefly

MOST_WORDS = 500
Topic = Literal["change", "opening", "trouble", "people", "threads", "guesses", "continuity", "close"]


class Line(BaseModel):
    text: str
    finding: str | None = None


class Paragraph(BaseModel):
    topic: Topic
    lead: str | None = None
    """What introduces the lines, and goes if they all do."""
    lines: list[Line]
    is_list: bool = False

    @staticmethod
    def of(topic: Topic, *sentences: str) -> "Paragraph":
        return Paragraph(topic=topic, lines=[Line(text=text) for text in sentences])

    @property
    def text(self) -> str:
        parts = [self.lead] if self.lead else []
        if self.is_list:
            return "\n".join([*parts, *(f"- {line.text}" for line in self.lines)])
        return " ".join([*parts, *(line.text for line in self.lines)])


def as_text(letter: Sequence[Paragraph]) -> str:
    return "\n\n".join(paragraph.text for paragraph in letter if paragraph.lines)


def before_the_close(letter: Sequence[Paragraph], added: Paragraph) -> list[Paragraph]:
    closing = next((at for at, paragraph in enumerate(letter) if paragraph.topic == "close"), len(letter))
    return [*letter[:closing], added, *letter[closing:]]


def line_of(finding: Finding, worded: Mapping[str, str], unit: str = "passage") -> Line:
    """In a model's words, by the finding's id, or else in code's. What it cost is always in code's."""
    if finding.id not in worded:
        return Line(text=told(finding, unit), finding=finding.id)
    return Line(text=" ".join([sentence(worded[finding.id]), *cost_of(finding, unit)]), finding=finding.id)


def troubles_told(troubles: Sequence[Finding], worded: Mapping[str, str]) -> list[Paragraph]:
    """A paragraph for each that cost something, and a list of the rest. With no wording at all, all are lists."""
    met = [finding for finding in troubles if finding.who and not finding.after_leaving]
    checks = [finding for finding in troubles if not finding.who]
    later = [finding for finding in troubles if finding.after_leaving]
    # Only those who finish can be let down, so that one reader was is no sign that it is small.
    smaller = [finding for finding in met if not finding.major and finding.kind != "let_down"]
    from_a_check = "No reader raised what follows; it comes from a check of the whole draft." if worded else None
    return [
        *_set_out([finding for finding in met if finding not in smaller], worded, None),
        *_set_out(checks, worded, from_a_check),
        *_set_out(smaller, worded, "Less costly, and for only one reader:", as_list=True),
        *_set_out(later, worded, "What follows was read after leaving, as a favour."),
    ]


def _set_out(
    findings: Sequence[Finding], worded: Mapping[str, str], lead: str | None, *, as_list: bool = False
) -> list[Paragraph]:
    lines = [line_of(finding, worded) for finding in findings]
    if not lines:
        return []
    if not worded or (as_list and len(lines) > 1):
        return [Paragraph(topic="trouble", lead=lead, lines=lines, is_list=True)]
    first, *rest = lines
    return [
        Paragraph(topic="trouble", lead=lead, lines=[first]),
        *(Paragraph(topic="trouble", lines=[line]) for line in rest),
    ]


def within_length(
    letter: Sequence[Paragraph],
    findings: Sequence[Finding],
    most: int,
    briefly: Callable[[Finding], str] = told_briefly,
) -> list[Paragraph]:
    """Cheapest first, leave out the lesser findings, then cut the major ones short, and only then leave those out."""
    kept = [paragraph.model_copy(deep=True) for paragraph in letter if paragraph.lines]
    lines = {line.finding: line for paragraph in kept for line in paragraph.lines}
    cheapest_first = [finding for finding in reversed(findings) if finding.id in lines]
    lesser = [finding for finding in cheapest_first if not finding.major]
    major = [finding for finding in cheapest_first if finding.major]
    whole = list(major)
    left_out = sum(finding.is_trouble and finding.id not in lines for finding in findings)
    while (lesser or major) and count_words(f"{as_text(kept)} {_more(left_out)}") > most:
        if whole and not lesser:
            finding = whole.pop(0)
            lines[finding.id].text = briefly(finding)
            continue
        finding = (lesser or major).pop(0)
        left_out += int(finding.is_trouble)
        for paragraph in kept:
            paragraph.lines = [line for line in paragraph.lines if line.finding != finding.id]
    if left_out:
        kept = before_the_close(kept, Paragraph.of("trouble", _more(left_out)))
    return [paragraph for paragraph in kept if paragraph.lines]


def _more(troubles: int) -> str:
    return f"The page has {counted(troubles, 'more trouble')}." if troubles else ""
