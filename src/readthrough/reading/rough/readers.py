"""Each step of a reading, done roughly: the model's odds blended with the counts, and code for the rest."""

from typing import Literal

from ...minds.brief import Remark
from ...minds.faults import SeatFailed
from ...text.document import VERBATIM, Passage, Span
from ...text.skim import skimmers_view
from ...text.words import count_words, counted, keywords, shortened
from ..contexts import CONTEXTS, in_opening
from ..lookup import under
from ..results import Glance, Lookup, Note, Reader, Skim
from ..sitting import Sitting, seat_of
from .counts import Tallies, Tally
from .gauge import Gauge

_MODEL_SHARE = 0.35
"""The counts find abstract filler more surely; the model adds what they cannot see, such as chatty filler."""
_SYMPATHY = 3
"""How many times the skeptic's patience the sympathetic reader has."""
_SKIMMED_WORDS = 180


class RoughReaders:
    def __init__(self, sitting: Sitting, gauges: dict[str, Gauge] | None = None) -> None:
        self._tallies = Tallies(sitting.document)
        self._gauges = {} if gauges is None else gauges

    def _gauge(self, sitting: Sitting, reader: Reader) -> Gauge:
        alike = sum(gauge.role == reader.role for gauge in self._gauges.values())
        return self._gauges.setdefault(seat_of(reader), Gauge(sitting.mind, seat_of(reader), reader.role, alike))

    async def _blend(self, gauge: Gauge, spans: list[Span]) -> tuple[float, Tally]:
        tally = self._tallies.of(*spans)
        if tally is None:
            raise SeatFailed("The built-in model reads only English.")
        felt = await gauge.needle(" ".join(span.text for span in spans))
        needle = tally.needle if felt is None else _MODEL_SHARE * felt + (1 - _MODEL_SHARE) * tally.needle
        return round(needle, 2), tally

    async def react(self, sitting: Sitting, reader: Reader, passage: Passage) -> Note:
        note = await self.weigh(sitting, reader, passage, passage.number)
        patience = CONTEXTS[sitting.context].skeptic * (_SYMPATHY if reader.role == "sympathetic" else 1)
        worn = 0.0
        for past in (*reader.notes, note):
            at_stake = in_opening(sitting.context, sitting.document, sitting.document.passages[past.passage - 1])
            worn = max(0.0, worn - past.needle * (1.5 if at_stake and past.needle < 0 else 1))
        note.skimming = note.level < 0 and worn >= patience / 2
        note.quit = note.level < 0 and worn >= patience
        return note

    async def weigh(self, sitting: Sitting, reader: Reader, span: Span, passage: int) -> Note:
        document = sitting.document
        prose = [unit for unit in document.units(span) if document.block_at(unit.start).kind not in VERBATIM]
        if not prose:
            return Note(passage=passage, needle=0, got="Not counted: this is code or a table.")
        needle, tally = await self._blend(self._gauge(sitting, reader), prose)
        return Note(
            passage=passage, needle=needle, got=str(tally), span=self._tallies.most_telling(prose, round(needle))
        )

    async def glance(self, sitting: Sitting, reader: Reader) -> None:
        document = sitting.document
        note = await self.weigh(sitting, reader, document.whole, 1)
        note.passage = document.passage_at(note.span.start).number if note.span else 1
        reader.notes, reader.glance = [note], Glance(halts=note.level > 0, pass_on=None)

    async def skim(self, sitting: Sitting, audience: str | None) -> Skim:
        seen: list[Span] = []
        for glimpse in skimmers_view(sitting.document):
            if sum(count_words(span.text) for span in seen) < _SKIMMED_WORDS and glimpse.kind != "number":
                seen.append(glimpse)
        needle, tally = await self._blend(Gauge(sitting.mind, "skimmer", "skeptic"), seen)
        would_open = needle > -0.5
        span = self._tallies.most_telling(seen, 1 if would_open else -1)
        decided_by: Literal["text", "nothing"] = "text" if span else "nothing"
        return Skim(what_it_is=None, would_open=would_open, decided_by=decided_by, span=span, why=str(tally))

    async def look_up(self, sitting: Sitting, reader: Reader, task: str | None) -> None:
        """The reader stops where the question's words are, as a search would."""
        document = sitting.document
        if not task:
            opening = shortened(document.passages[0].text, 200)
            task = (await sitting.ask("rough_question", seat_of(reader), Remark, opening=opening)).text
        wanted = keywords(task) - keywords(document.title or "") or keywords(task)

        def shared(span: Span) -> int:
            return len(wanted & keywords(span.text))

        place = max(skimmers_view(document), key=lambda glimpse: (shared(glimpse), glimpse.kind == "heading"))
        if not shared(place):
            account = "None of the question's words is in a heading or an opening."
            reader.lookup = Lookup(question=task, tried=[], found=False, account=account)
            return
        units = document.units(under(document, place))
        best = max(units, key=lambda unit: (shared(unit), document.block_at(unit.start).kind != "heading"))
        found = shared(best) * 2 >= len(wanted)
        reader.lookup = Lookup(
            question=task,
            tried=[document.span(place.start, place.end)],
            found=found,
            span=best if found else None,
            account=f"Counted there: {shared(best)} of the question's {counted(len(wanted), 'key word')}.",
        )
