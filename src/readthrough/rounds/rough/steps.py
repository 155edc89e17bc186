"""What the built-in model can make of a novel: attention by chapter, with a reaction worded by code."""

import asyncio
from collections.abc import Callable, Sequence
from statistics import fmean

from ...findings.finding import Finding
from ...findings.gathering import Sign, Thing
from ...minds.brief import Mind
from ...readers.answers import NOT_NOTED
from ...readers.notes import ChapterNote, Moment
from ...readers.people import Role
from ...readers.rough.gauge import Gauge
from ...readers.rough.scales import Scales
from ...runs.branches import unless_failed
from ...text.document import Span
from ...text.words import keywords
from ..book import Book
from ..candidates import Proposals, RecruitInputs
from ..manuscript import Chapter
from ..personas import Persona
from ..remembering import citable
from ..results import BetaInputs, BetaRound, BookCheck, CheckInputs, PanelReader, Reaction, Stretch, Turn
from ..tags import Tagged
from ..threads import Carried
from .templates import from_templates

_BEYOND = "Not judged: this is beyond a rough model."


class RoughSteps:
    lacks: tuple[str, ...] = BetaRound.ROUGH_LACKS

    def __init__(self, mind: Mind) -> None:
        self.mind = mind
        self._slot = asyncio.Lock()
        """The model has one slot, and keeps one reader's worked examples in it."""

    async def propose(self, inputs: RecruitInputs, answers: dict[str, str]) -> Proposals:
        return from_templates(inputs, answers)

    async def read(self, inputs: BetaInputs, persona: Persona, step: Callable[[], None]) -> PanelReader:
        role: Role = "skeptic" if persona.type == "hater" else "sympathetic"
        gauge = Gauge(self.mind, f"{role}-{persona.slug}", role)
        notes: list[ChapterNote] = []
        async with self._slot:
            for chapter in inputs.chapters:
                scales = Scales(chapter.document)
                for span in chapter.sittings():
                    if (note := await unless_failed(_weighed(chapter, span, scales, gauge))) is None:
                        return PanelReader(persona=persona, notes=notes)
                    notes.append(note)
                    step()
        return PanelReader(persona=persona, notes=notes, reaction=_reaction(notes))

    async def check(self, inputs: CheckInputs, book: Book, step: Callable[[], None]) -> BookCheck | None:
        return None

    async def turns_in(self, stretches: Sequence[Stretch], secrets: Sequence[str]) -> list[Turn]:
        return []

    async def foreseen(self, turns: Sequence[Turn], panel: Sequence[PanelReader]) -> list[Turn]:
        return []

    async def things_in(self, signs: Sequence[Sign], book: Book) -> list[Thing]:
        return []

    async def same_questions(self, carried: Sequence[Carried]) -> list[list[Carried]]:
        return []

    async def tags_of(self, result: BetaRound, troubles: Sequence[Finding], decisions: str) -> dict[str, Tagged]:
        return {}

    async def word(self, result: BetaRound, findings: Sequence[Finding], book: Book) -> dict[str, str]:
        return {}

    async def answer(self, reader: PanelReader, title: str, question: str) -> str:
        for _, moment in citable(reader.notes):
            if keywords(question) & keywords(moment.quote or ""):
                return f"In chapter {moment.chapter}, at “{moment.quote}”: {moment.said}"
        return NOT_NOTED


async def _weighed(chapter: Chapter, span: Span, scales: Scales, gauge: Gauge) -> ChapterNote:
    """The counts go over every passage, and the model weighs only the two that they put lowest and highest."""
    needles = {}
    for passage in filter(span.overlaps, chapter.document.passages):
        tally = scales.tallies.of(passage)
        needles[passage] = tally.needle if tally else 0.0
    ranked = sorted(needles, key=needles.__getitem__)
    low = await scales.weigh(gauge, ranked[0], ranked[0].number)
    high = await scales.weigh(gauge, ranked[-1], ranked[-1].number)
    moments = [
        Moment(kind="loved" if note.level > 0 else "drifted", chapter=chapter.number, quote=note.quote, said=note.got)
        for note in (low, high)
        if note.level == 2 or note.level < 0
    ]
    needle = round(fmean([low.needle, high.needle, fmean(needles.values())], weights=[1, 1, 2]))
    return ChapterNote(chapter=chapter.number, needle=needle, note=(high if needle > 0 else low).got, moments=moments)


def _reaction(notes: list[ChapterNote]) -> Reaction:
    held = sum(note.needle > 0 for note in notes)
    overall = f"By a rough count, {held} of {len(notes)} stretches had enough that was concrete to hold a reader."
    by_needle = [moment for note in sorted(notes, key=lambda note: note.needle) for moment in note.moments]
    return Reaction(
        overall=f"{overall} A rough model cannot tell personas apart, or say what it did not believe.",
        landed=[moment for moment in reversed(by_needle) if moment.kind == "loved"][:3],
        lost_interest=[moment for moment in by_needle if moment.kind == "drifted"][:3],
        disbelieved=[],
        protagonist=_BEYOND,
        ending=_BEYOND,
        bottom_line=overall,
    )
