"""A separate skeptic decides from a glance down the page whether to open the piece at all."""

from typing import Literal

from pydantic import BaseModel, Field

from ...minds.brief import Said
from ...text.document import Document
from ...text.layout import numbered
from ...text.skim import skimmers_view
from ...text.words import reading_time
from ..results import Skim
from ..sitting import Sitting


class Skimmed(BaseModel):
    what_it_is: Said = Field(description="What you take this piece to be, in one short sentence.")
    element: int = Field(description="The number of the one element that decided it.")
    why: Said = Field(description="What that element did to you, in one short sentence.")
    would_open: bool = Field(description="Whether you would start reading it.")


def elements(document: Document) -> list[str]:
    """The skimmer's view of the text, a line a glimpse."""
    lines = []
    for glimpse in skimmers_view(document):
        block = document.block_at(glimpse.start)
        trails = glimpse.kind == "opening" and glimpse.end < block.end
        lines.append(f"({glimpse.kind}) {glimpse.text}{' …' if trails else ''}")
    return lines


async def skim(sitting: Sitting, audience: str | None) -> Skim:
    document = sitting.document
    answer = await sitting.ask(
        "skim",
        "skimmer",
        Skimmed,
        audience=audience,
        elements=elements(document),
        time=reading_time(document.words),
    )
    # The title and the reading time are elements 1 and 2.
    span = numbered(skimmers_view(document), answer.element - 2)
    decided_by: Literal["title", "reading time", "text", "nothing"] = "text" if span else "nothing"
    if answer.element == 1 and document.title:
        decided_by = "title"
    elif answer.element == 2:
        decided_by = "reading time"
    return Skim(
        what_it_is=sitting.checked(answer.what_it_is),
        would_open=answer.would_open,
        decided_by=decided_by,
        span=span,
        why=sitting.checked(answer.why),
    )
