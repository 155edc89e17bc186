"""What every step of one reading shares."""

from dataclasses import dataclass
from typing import Any, overload

from ..minds.brief import A, Mind
from ..minds.templates import write_brief
from ..text.document import Document, Span
from ..text.quotes import unquote_invented
from .contexts import CONTEXTS, Context
from .kind import Kind


@dataclass(frozen=True)
class Sitting:
    mind: Mind
    document: Document
    kind: Kind
    context: Context

    async def ask(self, template: str, seat: str, answer: type[A], **facts: Any) -> A:
        """The document is not among the facts: a template can show only what its step hands it."""
        shared = {
            "title": self.document.title,
            "language": self.document.language,
            "kind": self.kind,
            "context": CONTEXTS[self.context],
        }
        return await self.mind.ask(write_brief(__package__, template, seat, answer, None, **shared, **facts))

    @overload
    def checked(self, remark: str) -> str: ...
    @overload
    def checked(self, remark: str | None) -> str | None: ...
    def checked(self, remark: str | None) -> str | None:
        """A model's own words, with quotation marks left only around the draft's."""
        title = self.document.title or ""
        sources = [self.document.whole, Span.of(title)]
        return remark and unquote_invented(remark, sources)
