"""A study session in two panes: the sources, and the conversation, whose quotations lead into them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from ...pages.typeset import Highlight, typeset_passages
from ..dialogue import StudyPrompt
from ..lines import Line
from ..results import StudyInputs
from ..sections import Part, Quote, Source


@dataclass(frozen=True)
class Turn:
    lines: list[tuple[Line, str | None]]
    """Each with the id, in the source's pane, of the passage that it quotes or sends the learner to."""
    said: str | None


Turns = Sequence[tuple[StudyPrompt, str | None]]


def is_shut(inputs: StudyInputs, turns: Turns, *, is_over: bool) -> bool:
    """Whether nothing of the source may be sent. A review has no sources of its own, and is always closed-book."""
    now, said = turns[-1] if turns else (None, None)
    if is_over or (now and now.stage == "use"):
        return False
    if now and now.stage == "synthesis":
        return True
    is_answered = now is not None and now.stage == "graded" and said is None
    return (inputs.closed_book or not inputs.sources) and not is_answered


def coaching_facts(inputs: StudyInputs, turns: Turns, *, is_over: bool) -> dict[str, Any]:
    now = turns[-1][0] if turns else None
    shut = is_shut(inputs, turns, is_over=is_over)
    sources = () if shut else (now and now.sources) or inputs.sources
    marked = [line.quote for line in now.lines if line.quote] if now else []
    part = now.section.parts[0] if now and now.section else None
    # With a closed book, the sections to come stay shut.
    only = now.section.parts if now and now.section and inputs.closed_book and not is_over else None
    return {
        "now": now if turns and turns[-1][1] is None else None,
        "count": len(turns),
        "turns": [
            Turn(_lines(prompt, sources if prompt is now or (inputs.sources and not only) else ()), said)
            for prompt, said in (_of_this_question(turns) if shut else turns)
        ],
        "sources": [(source, _passages(source, at, marked, only)) for at, source in enumerate(sources)],
        "opens_at": part and sources and _place(sources, part.source, part.span.start),
        "shut": shut,
    }


def _of_this_question(turns: Turns) -> Turns:
    """Earlier turns quote the source."""
    start = max(0, len(turns) - 1)
    while start and (turns[start - 1][0].stage, turns[start - 1][0].question) == (
        turns[-1][0].stage,
        turns[-1][0].question,
    ):
        start -= 1
    return turns[start:]


def _place(sources: Sequence[Source], source: int, offset: int) -> str:
    return f"source-{source}-{sources[source].document.passage_at(offset).number}"


def _passages(source: Source, at: int, marked: Sequence[Quote], only: Sequence[Part] | None) -> dict[int, Markup]:
    """By their numbers."""
    highlights = [Highlight(quote.span, "lit") for quote in marked if quote.source == at]
    typeset = zip(source.document.passages, typeset_passages(source.document, highlights, ()), strict=True)
    return {
        passage.number: html
        for passage, html in typeset
        if only is None or any(part.source == at and part.span.overlaps(passage) for part in only)
    }


def _lines(prompt: StudyPrompt, sources: Sequence[Source]) -> list[tuple[Line, str | None]]:
    """The page has buttons in place of the lines that list what can be typed."""
    return [
        (line, _place(sources, line.quote.source, line.quote.span.start) if line.quote and sources else None)
        for line in prompt.lines
        if line.kind != "commands"
    ]
