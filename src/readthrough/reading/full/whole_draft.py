"""The one seat that reads everything: what is far apart, which notes are one, the writer, the questions."""

from dataclasses import replace

from pydantic import BaseModel, Field

from ...findings.finding import Checked
from ...findings.gathering import Thing
from ...minds.brief import ASK_FOR_ALL, MaybeSaid, Said
from ...text.document import Span
from ...text.layout import laid_out, numbered
from ..results import Opinion, Portrait, Reading
from ..signs import signs_in
from ..sitting import Sitting
from ..steps import Overview


class Sealed(BaseModel):
    about: Said = Field(description="Its topic in a few words that give nothing away, such as: the ending.")
    opinion: Said = Field(description="The opinion, in three sentences at most.")


class FarApart(BaseModel):
    kind: Checked
    first_sentence: int
    second_sentence: int
    about: Said = Field(description="What disagrees, or what is told twice, in one plain sentence.")
    notes: list[int] = Field(description="The numbers of any notes that are about it.")


class Together(BaseModel):
    notes: list[int]
    about: Said = Field(description="What in the draft they met, in one plain sentence, with no reader's name.")


class Questions(BaseModel):
    model_config = ASK_FOR_ALL

    far_apart: list[FarApart] = []
    together: list[Together] = []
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
    signs = signs_in(reading)
    answer = await sitting.ask(
        "whole_draft",
        "whole-draft",
        Sketch if reading.has_ledger else Questions,
        sketch=reading.has_ledger,
        audience=reading.audience,
        readers=reading.readers,
        signs=signs,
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
        things=_things(answer, units, sitting),
    )
    if not isinstance(answer, Sketch):
        return overview
    turn = numbered(units, answer.turn_sentence)
    portrait = Portrait(
        writer=sitting.checked(answer.writer), span=turn, turn=sitting.checked(answer.turn) if turn else None
    )
    admitted = (numbered(units, number) for number in set(answer.admissions))
    return replace(overview, portrait=portrait, admissions=list(filter(None, admitted)))


def _things(answer: Questions, units: list[Span], sitting: Sitting) -> list[Thing]:
    """A check counts only if both of its sentences are found."""
    things = [Thing([number - 1 for number in one.notes], sitting.checked(one.about)) for one in answer.together]
    pairs = {tuple(sorted({one.first_sentence, one.second_sentence})): one for one in answer.far_apart}
    for numbers, one in pairs.items():
        spans = [span for number in numbers if (span := numbered(units, number))]
        if len(spans) == 2:
            things.append(Thing([number - 1 for number in one.notes], sitting.checked(one.about), one.kind, spans))
    return things
