"""What the coach says, line by line, so that a page can set each kind in its own way."""

from dataclasses import dataclass
from typing import Literal

from .sections import Quote


@dataclass(frozen=True)
class Line:
    text: str
    kind: Literal["said", "item", "question", "verdict", "reread", "commands"] = "said"
    """`commands` lists what can be typed, for which a page has buttons."""
    quote: Quote | None = None
    """The place in a source that it quotes, or sends the learner to."""

    def __str__(self) -> str:
        return f"- {self.text}" if self.kind == "item" else self.text


Paragraph = list[Line]


def as_text(*paragraphs: Paragraph) -> str:
    return "\n\n".join("\n".join(map(str, paragraph)) for paragraph in paragraphs if paragraph).strip()
