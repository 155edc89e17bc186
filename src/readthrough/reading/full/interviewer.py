"""A model hears the author's answers, and proposes where their words go."""

from pydantic import BaseModel, Field

from ...minds.brief import Mind, Said
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...text.changes import Change, added_after
from ...text.document import Document
from ...text.layout import laid_out
from ...text.particulars import invented
from ...text.words import bare_words
from ..follow_ups import Exchange
from ..steps import Heard

_OWN_SHARE = 0.75
"""How much of a proposed passage must be words that the author used."""


class Placement(BaseModel):
    sentence: int = Field(description="The number of a sentence in the draft.")
    replace: bool = Field(description="True to take that sentence's place; false for a new paragraph after its own.")
    text: Said = Field(description="The author's words, trimmed only as much as needed to read on from there.")


class Placements(BaseModel):
    placements: list[Placement] = Field(description="One for each event worth using, three at most.")


async def hear(document: Document, before: list[Exchange], question: str, answer: str, mind: Mind) -> Heard:
    facts = {"language": document.language, "title": document.title, "question": question, "said": answer}
    return await mind.ask(
        write_brief(__package__, "interviewer", f"interviewer-{len(before) + 1}", Heard, None, before=before, **facts)
    )


async def place(document: Document, exchanges: list[Exchange], mind: Mind) -> list[Change]:
    units = document.units(document.whole)
    answers = "\n\n".join(exchange.answer for exchange in exchanges)

    def check(given: Placements) -> None:
        numbers = [placement.sentence for placement in given.placements]
        if len(set(numbers)) < len(numbers) or not all(
            0 < n <= len(units) and units[n - 1] in document.sentences for n in numbers
        ):
            raise InvalidAnswer("each placement needs the number of a different sentence of the prose")
        for placement in given.placements:
            if made_up := invented(placement.text, f"{answers}\n\n{document.text}", document.language):
                raise InvalidAnswer(f"{', '.join(made_up)} is in neither the answers nor the draft")
            own = set(bare_words(f"{answers} {units[placement.sentence - 1].text}"))
            words = bare_words(placement.text)
            if sum(word in own for word in words) < _OWN_SHARE * len(words):
                raise InvalidAnswer(f"the text for sentence {placement.sentence} is too far from the author's words")

    text = laid_out(document, document.whole, numbered=True)
    given = await mind.ask(
        write_brief(__package__, "placing", "placing", Placements, check, text=text, exchanges=exchanges)
    )
    return [
        Change(units[p.sentence - 1], p.text) if p.replace else added_after(document, units[p.sentence - 1], p.text)
        for p in given.placements[:3]
    ]
