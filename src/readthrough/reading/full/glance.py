"""A short piece gets one look, as it would in life."""

from pydantic import BaseModel, Field

from ...minds.brief import MaybeSaid, Thought
from ...readers.notes import Needle, Note
from ...text.layout import laid_out, numbered
from ..results import Glance, Reader
from ..sitting import Sitting


class Glanced(BaseModel):
    gut: Thought = Field(description="Your gut response, in a sentence.")
    sentence: int = Field(description="The number of the sentence that did it, or 0 if no one sentence did.")
    attention: Needle = Field(description="-2 put off, -1 bored, 0 neutral, 1 interested, 2 gripped.")
    halts: bool = Field(description="Whether it stops your thumb.")
    pass_on: MaybeSaid = Field(description="What you would pass on to someone, if anything.")


async def glance(sitting: Sitting, reader: Reader) -> Reader:
    document = sitting.document
    units = document.units(document.whole)
    answer = await sitting.ask(
        "glance",
        reader.seat,
        Glanced,
        reader=reader,
        text=laid_out(document, document.whole, numbered=True),
        pictures=sitting.pictures_in(document.whole),
    )
    span = numbered(units, answer.sentence)
    passage = document.passage_at(span.start).number if span else 1
    note = Note(passage=passage, needle=answer.attention, got=sitting.checked(answer.gut), span=span)
    return reader.but(notes=[note], glance=Glance(halts=answer.halts, pass_on=sitting.checked(answer.pass_on)))
