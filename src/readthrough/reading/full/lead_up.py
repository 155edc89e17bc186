"""One cheap pass over what comes before a section, for readers who have not read it."""

from pydantic import BaseModel, Field

from ...minds.brief import Said
from ...text.document import Document
from ...text.layout import laid_out
from ...text.passages import parts_of
from ...text.words import shortened
from ..sitting import Sitting

_PART_WORDS = 20_000
_MOST_WORDS = 250


class InMind(BaseModel):
    remembered: Said = Field(description="In 150 words at most.")


async def sum_up(sitting: Sitting, draft: Document, end: int) -> str | None:
    so_far = None
    for part in parts_of(draft, _PART_WORDS, end=end):
        answer = await sitting.ask("lead_up", "lead-up", InMind, so_far=so_far, text=laid_out(draft, part))
        so_far = shortened(sitting.checked(answer.remembered), _MOST_WORDS)
    return so_far
