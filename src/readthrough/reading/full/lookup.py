"""Nobody reads a reference from the top. A reader with a question scans it, and stops where it looks likely."""

from pydantic import BaseModel, Field

from ...minds.brief import Said
from ...text.document import Span
from ...text.layout import laid_out, numbered
from ...text.skim import skimmers_view, under
from ..results import Lookup, Reader
from ..sitting import Sitting
from .skim_gate import elements

_TRIES = 2


class Question(BaseModel):
    question: Said = Field(description="One practical question that brought you here, as you would type it.")


class Scanned(BaseModel):
    element: int = Field(description="The number of the element where you would stop and read, or 0 for none.")
    why: Said = Field(description="Why there, or why nowhere, in one sentence.")


class Looked(BaseModel):
    sentence: int = Field(description="The number of the sentence that answers your question, or 0 if none does.")
    account: Said = Field(description="What you found or did not find here, in one sentence.")


async def look_up(sitting: Sitting, reader: Reader, task: str | None) -> Reader:
    document = sitting.document
    seat = reader.seat
    if not task:
        opening = document.passages[0].text
        task = (await sitting.ask("question", seat, Question, reader=reader, opening=opening)).question
    view = skimmers_view(document)
    tried = list[Span]()
    account = ""
    answer = None
    while len(tried) < _TRIES and not answer:
        asked = {"reader": reader, "question": task, "tried": tried}
        scanned = await sitting.ask("scan", seat, Scanned, elements=elements(document), **asked)
        place = numbered(view, scanned.element)
        if place is None or place in tried:
            account = account or scanned.why
            break
        tried.append(place)
        section = under(document, place)
        looked = await sitting.ask("look", seat, Looked, text=laid_out(document, section, numbered=True), **asked)
        account = looked.account
        answer = numbered(document.units(section), looked.sentence)
    lookup = Lookup(question=task, tried=tried, found=bool(answer), span=answer, account=sitting.checked(account))
    return reader.but(lookup=lookup)
