"""Each step, done roughly: the model's odds blended with the counts, and code for the rest."""

import asyncio
from collections.abc import Sequence
from typing import Literal

from ...findings.finding import Finding
from ...findings.following import Versions
from ...minds.brief import Mind
from ...readers.notes import Note
from ...readers.people import Person
from ...readers.progress import Watcher
from ...readers.questions import Question
from ...readers.rough.gauge import Gauge, Gauges
from ...readers.rough.scales import Scales
from ...text.document import Document, Passage, Span
from ...text.skim import skimmers_view
from ...text.words import count_words
from ..casting import GENERAL, Call, from_template
from ..criteria import Check, Criterion
from ..follow_ups import LABELS, Comparison, Exchange, Version
from ..inputs import SKIMMER, CompareInputs
from ..results import Gist, Glance, Reader, Reading, Skim
from ..sitting import Sitting
from ..steps import Cast, Forecast, Overview, Remembered, Worded
from ..timed import read_through
from .answers import reader_answers, skimmer_answers
from .lookup import look_up
from .patience import with_patience

_SKIMMED_WORDS = 180
_STAKE = "Wants something from this to use or to retell."
_WITHHELD = "No winner is named: a rough model's choice would be no better than a coin's."


class RoughSteps:
    counts = True
    lacks: tuple[str, ...] = Reading.ROUGH_LACKS

    look_up = staticmethod(look_up)

    def __init__(self, mind: Mind) -> None:
        self.mind = mind
        self._gauges = Gauges(mind)
        self._slot = asyncio.Lock()
        """The model has one slot. Taking turns would have it reread a reader's worked examples at every passage."""

    def would_describe(self, person: Person) -> bool:
        return False

    async def cast(self, sitting: Sitting, call: Call) -> Cast:
        people = [one if one in call.present else from_template(one, place) for place, one in enumerate(call.people)]
        readers = [Reader(**person.model_dump(), stake=_STAKE) for person in people]
        return Cast(call.audience_of(readers, call.audience or GENERAL, call.met_in or "link"), readers)

    async def criteria_in(self, document: Document) -> list[Criterion]:
        """The command refuses criteria for a rough model."""
        return []

    async def check_criteria(self, sitting: Sitting) -> dict[int, Check]:
        return {}

    async def sum_up(self, sitting: Sitting, draft: Document, end: int) -> None:
        """A count remembers nothing."""

    async def trace(self, sitting: Sitting, versions: Versions, findings: Sequence[Finding]) -> list[Finding]:
        """A passage's count does not depend on any other passage."""
        return []

    async def skim(self, sitting: Sitting, audience: str | None) -> Skim:
        seen: list[Span] = []
        for glimpse in skimmers_view(sitting.document):
            if sum(count_words(span.text) for span in seen) < _SKIMMED_WORDS and glimpse.kind != "number":
                seen.append(glimpse)
        scales = Scales(sitting.document)
        async with self._slot:
            needle, tally = await scales.blend(Gauge(self.mind, SKIMMER, "skeptic"), seen)
        would_open = needle > -0.5
        span = scales.tallies.most_telling(seen, 1 if would_open else -1)
        decided_by: Literal["text", "nothing"] = "text" if span else "nothing"
        return Skim(what_it_is=None, would_open=would_open, decided_by=decided_by, span=span, why=str(tally))

    async def read(self, sitting: Sitting, reader: Reader, watcher: Watcher) -> Reader:
        scales = Scales(sitting.document)
        gauge = self._gauges.of(reader.seat, reader.role)

        async def react(sitting: Sitting, reader: Reader, passage: Passage) -> tuple[Note, list[Question]]:
            return with_patience(await scales.weigh(gauge, passage, passage.number), reader, sitting), []

        async with self._slot:
            return await read_through(sitting, reader, react, watcher)

    async def glance(self, sitting: Sitting, reader: Reader) -> Reader:
        document = sitting.document
        async with self._slot:
            note = await Scales(document).weigh(self._gauges.of(reader.seat, reader.role), document.whole, 1)
        if note.span:
            note = note.model_copy(update={"passage": document.passage_at(note.span.start).number})
        return reader.but(notes=[note], glance=Glance(halts=note.level > 0, pass_on=None))

    async def forecast(self, sitting: Sitting, start: int) -> Forecast:
        return Forecast()

    async def recall(self, sitting: Sitting, readers: Sequence[Reader], gist: str | None) -> Remembered:
        """Its recall has measured no better than guessing from a sentence's position."""
        return Remembered(gist=Gist(text=gist, inferred=False) if gist else None)

    async def read_whole(self, sitting: Sitting, reading: Reading) -> Overview:
        return Overview()

    async def word(self, sitting: Sitting, reading: Reading) -> Worded:
        return Worded()

    def caveats(self, reading: Reading) -> list[str]:
        if reading.quick:
            return ["Its skimmer is a count of what a glance at the top of the page takes in."]
        caveats = [
            "Left out, as beyond it: the readers' own words, what they expected and remembered, "
            "the checks against your gist and for contradictions, the sketch of the writer, and opinions."
        ]
        if reading.repeated:
            caveats.append(
                "Its repeats vary only its worked examples, so the spread is narrower than people's would be."
            )
        if reading.kind == "reference":
            caveats.append("It looks things up by matching words, so check that what it found is the answer.")
        return caveats

    async def answer(self, sitting: Sitting, who: Reader | Skim, question: str) -> str:
        return reader_answers(who, question) if isinstance(who, Reader) else skimmer_answers(who, question)

    async def compare(self, inputs: CompareInputs) -> Comparison:
        unjudged = [Version(label=label, name=name) for label, name in zip(LABELS, inputs.names, strict=False)]
        return Comparison(versions=unjudged, choices=[], winner=None, summary=_WITHHELD)

    async def hear(self, document: Document, before: list[Exchange], question: str, answer: str) -> None:
        return None

    async def place(self, document: Document, exchanges: list[Exchange]) -> None:
        return None
