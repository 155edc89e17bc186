"""The map of the sources, and their thesis, which is taken once and then kept from the learner."""

from pydantic import BaseModel, Field

from ...minds.brief import Mind, Said
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...runs.branches import each, together
from ..manners import plainly
from ..results import Intake, Setting
from ..sections import Section, pick
from ..steps import Map, Thesis

_AT_ONCE = 15_000
_PIECE = 6000


class Line(BaseModel):
    section: int
    says: Said = Field(
        description="What it is about, in one short sentence that does not give the whole piece's conclusion away."
    )
    matters: Said = Field(description="Why it matters for this learner's goal, in a few words.")
    weight: int = Field(description="3 if the goal cannot be met without it, 2 if it helps, 1 if it can be skipped.")
    key_sentence: int = Field(description="The number, within this section, of its most important sentence.")


class Lines(BaseModel):
    sections: list[Line] = Field(description="One for each section.")


class Support(BaseModel):
    point: Said = Field(description="One sentence.")
    section: int = Field(description="The number of the section that makes it.")


class Extracted(BaseModel):
    thesis: Said = Field(description="What the author most wants understood, in one or two sentences.")
    points: list[Support] = Field(description="The two to four points without which a summary would be wrong.")


async def draw_map(sections: list[Section], intake: Intake, setting: Setting, mind: Mind) -> Map:
    sections = [section.model_copy() for section in sections]
    sources = setting.sources
    language = setting.language
    wholes = [source.document.whole for source in sources]
    short = sum(len(section.text) for section in sections) <= _AT_ONCE
    pieces: list[dict[int, Section]] = [{}]
    for number, section in enumerate(sections, 1):
        if (
            not short
            and sum(len(earlier.text) for earlier in pieces[-1].values()) + len(section.text) / 2 > _PIECE
            and pieces[-1]
        ):
            pieces.append({})
        pieces[-1][number] = section

    async def describe(at: int, piece: dict[int, Section]) -> None:
        def check(given: Lines) -> None:
            if sorted(line.section for line in given.sections) != list(piece):
                raise InvalidAnswer(f"give one line for each of sections {list(piece)}")

        texts = {number: section.numbered(sources) for number, section in piece.items()}
        given = await mind.ask(
            write_brief(__package__, "map", f"map-{at}", Lines, check, texts=texts, intake=intake, language=language)
        )
        for line in given.sections:
            section = piece[line.section]
            quotes = piece[line.section].quotes(sources)
            section.says = plainly(line.says, wholes)
            section.matters = plainly(line.matters, wholes)
            section.weight = line.weight
            section.key = pick(quotes, line.key_sentence) or quotes[0]

    async def extract() -> Extracted:
        texts = [s.text if short else f"{s.title}: {s.says} {s.key.span.text[:400] if s.key else ''}" for s in sections]
        return await mind.ask(
            write_brief(__package__, "thesis", "thesis", Extracted, None, texts=texts, language=language)
        )

    mapped = each(describe(at, piece) for at, piece in enumerate(pieces, 1))
    if short:
        _, extracted = await together(mapped, extract())
    else:
        await mapped
        extracted = await extract()
    keys = {number: section.key for number, section in enumerate(sections, 1)}
    points = [(plainly(one.point, wholes), key) for one in extracted.points[:4] if (key := keys.get(one.section))]
    return Map(sections, Thesis(text=plainly(extracted.thesis, wholes), points=points))
