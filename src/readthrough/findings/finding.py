"""One thing that happened, at one or two places, to named readers."""

from typing import Literal

from pydantic import BaseModel, computed_field

from ..text.document import Document, Origin, Span

Felt = Literal["landed", "lost", "bored", "doubted", "let_down"]
Checked = Literal["contradiction", "repetition"]


class Place(BaseModel):
    start: int
    end: int
    text: str
    passage: int
    origin: Origin

    @staticmethod
    def of(span: Span, document: Document) -> "Place":
        return Place(
            start=span.start,
            end=span.end,
            text=span.text,
            passage=document.passage_at(span.start).number,
            origin=document.origin_at(span.start),
        )

    @property
    def span(self) -> Span:
        return Span(self.start, self.end, self.text)


class Voice(BaseModel):
    name: str
    words: str | None
    """None for a real person who only rated the passage."""
    real: bool = False
    passage: int
    """Where it began to matter to them."""
    expected: str | None = None
    left: bool = False
    would_have_left: bool = False
    stopped_at: int | None = None
    """The passage at which they left over it, or would have."""
    after_leaving: bool = False


class Finding(BaseModel):
    id: str
    kind: Felt | Checked
    places: list[Place]
    who: list[Voice]
    about: str | None = None
    """What it is, in the words of the mind that read the whole draft."""
    check: Checked | None = None
    """What a check of the whole text found at its two places, whether or not a reader met it."""

    @property
    def is_trouble(self) -> bool:
        return self.kind != "landed"

    @property
    def cost_a_reader(self) -> bool:
        return any(voice.left or voice.would_have_left for voice in self.who)

    @property
    def after_leaving(self) -> bool:
        return bool(self.who) and all(voice.after_leaving for voice in self.who)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def major(self) -> bool:
        return self.is_trouble and (self.cost_a_reader or len(self.who) > 1 or self.check is not None)
