"""A study session in two panes: the sources, and the conversation, whose quotations lead into them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from ...pages.typeset import Highlight, typeset_passages
from ..dialogue import StudyPrompt
from ..lines import Line
from ..results import StudyInputs
from ..sections import Quote, Source


@dataclass(frozen=True)
class Turn:
    lines: list[tuple[Line, str | None]]
    """Each with the id, in the source's pane, of the passage that it quotes or sends the learner to."""
    said: str | None


def coaching_facts(inputs: StudyInputs, turns: Sequence[tuple[StudyPrompt, str | None]]) -> dict[str, Any]:
    """A review has no sources of its own: each question brings those of its session."""
    now = turns[-1][0] if turns else None
    sources = (now and now.sources) or inputs.sources
    marked = [line.quote for line in now.lines if line.quote] if now else []
    part = now.section.parts[0] if now and now.section else None
    stage = now.stage if now and turns[-1][1] is None else None
    return {
        "now": now if stage else None,
        "turns": [
            Turn(_lines(prompt, sources if inputs.sources or prompt is now else ()), said) for prompt, said in turns
        ],
        "sources": [(source, _passages(source, at, marked)) for at, source in enumerate(sources)],
        "opens_at": part and _place(sources, part.source, part.span.start),
        "shut": stage == "synthesis" or (stage == "question" and (inputs.closed_book or not inputs.sources)),
    }


def _place(sources: Sequence[Source], source: int, offset: int) -> str:
    return f"source-{source}-{sources[source].document.passage_at(offset).number}"


def _passages(source: Source, at: int, marked: Sequence[Quote]) -> list[Markup]:
    highlights = [Highlight(quote.span, "lit") for quote in marked if quote.source == at]
    return typeset_passages(source.document, highlights, ())


def _lines(prompt: StudyPrompt, sources: Sequence[Source]) -> list[tuple[Line, str | None]]:
    """The page has buttons in place of the lines that list what can be typed."""
    return [
        (line, _place(sources, line.quote.source, line.quote.span.start) if line.quote and sources else None)
        for line in prompt.lines
        if line.kind != "commands"
    ]
