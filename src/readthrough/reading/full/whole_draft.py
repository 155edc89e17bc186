"""The one seat that reads everything: the person behind the piece, the questions, the sealed opinions."""

from dataclasses import replace

from pydantic import BaseModel, Field

from ...minds.brief import MaybeSaid, Said
from ...text.layout import laid_out, numbered
from ..results import Opinion, Portrait, Reading
from ..sitting import Sitting
from ..steps import Overview


class Sealed(BaseModel):
    about: Said = Field(description="Its topic in a few words that give nothing away, such as: the ending.")
    opinion: Said = Field(description="The opinion, in three sentences at most.")


class Questions(BaseModel):
    first_question: Said = Field(description="The neutral question most worth asking the author. One sentence.")
    second_question: Said
    third_question: MaybeSaid
    opinions: list[Sealed] = Field(description="From none to three.")
    wrong_audience: bool = Field(description="True only if the piece is plainly for other people than these readers.")
    better_audience: MaybeSaid = Field(description="If so, who it is for, in ten words at most.")


class Sketch(Questions):
    admissions: list[int] = Field(description="The numbers of sentences in which the writer admits something costly.")
    writer: Said = Field(description="Who the writer seems to be, from the text alone. Two sentences.")
    turn_sentence: int = Field(description="The number of the sentence where the voice becomes someone else's, or 0.")
    turn: MaybeSaid = Field(description="Whose voice it becomes there, in one sentence.")


async def read_whole(sitting: Sitting, reading: Reading) -> Overview:
    document = sitting.document
    units = document.units(document.whole)
    answer = await sitting.ask(
        "whole_draft",
        "whole-draft",
        Sketch if reading.has_ledger else Questions,
        sketch=reading.has_ledger,
        audience=reading.audience,
        readers=reading.readers,
        text=laid_out(document, document.whole, numbered=True),
    )
    asked = (answer.first_question, answer.second_question, answer.third_question)
    overview = Overview(
        questions=[sitting.checked(question) for question in asked if question],
        opinions=[
            Opinion(about=sitting.checked(sealed.about), opinion=sitting.checked(sealed.opinion))
            for sealed in answer.opinions[:3]
        ],
        better_audience=answer.better_audience if answer.wrong_audience else None,
    )
    if not isinstance(answer, Sketch):
        return overview
    turn = numbered(units, answer.turn_sentence)
    portrait = Portrait(
        writer=sitting.checked(answer.writer), span=turn, turn=sitting.checked(answer.turn) if turn else None
    )
    admitted = (numbered(units, number) for number in set(answer.admissions))
    return replace(overview, portrait=portrait, admissions=list(filter(None, admitted)))
