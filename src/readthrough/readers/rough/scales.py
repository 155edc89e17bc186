"""Weigh a stretch of text: the model's odds, blended with the counts."""

from ...minds.faults import SeatFailed
from ...text.document import VERBATIM, Document, Span
from ..notes import Note
from .counts import Tallies, Tally
from .gauge import Gauge

_MODEL_SHARE = 0.35
"""The counts find abstract filler more surely; the model adds what they cannot see, such as chatty filler."""


class Scales:
    def __init__(self, document: Document) -> None:
        self.tallies = Tallies(document)
        self._document = document

    async def blend(self, gauge: Gauge, spans: list[Span]) -> tuple[float, Tally]:
        tally = self.tallies.of(*spans)
        if tally is None:
            raise SeatFailed("A rough model reads only English.")
        felt = await gauge.needle(" ".join(span.text for span in spans))
        needle = tally.needle if felt is None else _MODEL_SHARE * felt + (1 - _MODEL_SHARE) * tally.needle
        return round(needle, 2), tally

    async def weigh(self, gauge: Gauge, span: Span, passage: int) -> Note:
        document = self._document
        prose = [unit for unit in document.units(span) if document.block_at(unit.start).kind not in VERBATIM]
        if not prose:
            return Note(passage=passage, needle=0, got="Not counted: this is code or a table.")
        needle, tally = await self.blend(gauge, prose)
        return Note(
            passage=passage, needle=needle, got=str(tally), span=self.tallies.most_telling(prose, round(needle))
        )
