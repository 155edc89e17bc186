"""What every step of one reading shares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, overload

from ..minds.brief import A, Mind
from ..minds.templates import write_brief
from ..text.document import Document, Span
from ..text.picture import Picture
from ..text.quotes import unquote_invented
from ..text.sections import Section
from .contexts import CONTEXTS, Context
from .criteria import Criterion
from .kind import Kind


@dataclass(frozen=True)
class Sitting:
    mind: Mind
    document: Document
    kind: Kind
    context: Context
    criteria: Sequence[Criterion] = ()
    section: Section | None = None
    lead_in: str | None = None
    """The passage just before the section."""
    pictures: Mapping[int, Picture] = field(default_factory=dict)

    def pictures_in(self, span: Span) -> dict[int, Picture]:
        """By the number that each has when `span` is laid out."""
        units = enumerate(self.document.units(span) if self.pictures else (), 1)
        return {number: self.pictures[unit.start] for number, unit in units if unit.start in self.pictures}

    async def ask(
        self, template: str, seat: str, answer: type[A], check: Callable[[A], None] | None = None, /, **facts: Any
    ) -> A:
        """The document is not among the facts: a template can show only what its step hands it."""
        shared = {
            "title": self.document.title,
            "language": self.document.language,
            "kind": self.kind,
            "context": CONTEXTS[self.context],
            "criteria": self.criteria,
            "section": self.section,
        }
        return await self.mind.ask(write_brief(__package__, template, seat, answer, check, **shared, **facts))

    @overload
    def checked(self, remark: str) -> str: ...
    @overload
    def checked(self, remark: str | None) -> str | None: ...
    def checked(self, remark: str | None) -> str | None:
        """A model's own words, with quotation marks left only around the draft's."""
        title = self.document.title or ""
        sources = [Span.of(words) for words in (self.document.text, title, *(one.asks for one in self.criteria))]
        return remark and unquote_invented(remark, sources)
