"""Find facts that disagree: list each chapter's, set like beside like, and have a second mind try each pair."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel, Field

from ...findings.finding import Finding, Place
from ...findings.gathering import id_of
from ...minds.brief import MaybeSaid, Mind, Said
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...text.document import Document, Span
from ...text.layout import laid_out, numbered
from ...text.quotes import unquote_invented
from ...text.words import shortened
from ..book import Book
from ..facts import Fact, FactKind, alike_names, bundles, parts_to_check
from ..manuscript import Chapter
from ..results import BookCheck, CheckInputs, Stretch
from .cast import Sighting, cast_of
from .seats import in_batches, shared_out

_AROUND = 450
"""The characters on each side of a sentence that the second mind is shown."""
_FACT_WORDS = 30


class Stated(BaseModel):
    about: Said = Field(description="Whom or what: the fullest name given, or: the narrator, the story.")
    kind: FactKind
    says: Said = Field(description="The fact, in twelve words at most, clear without the text.")
    sentence: int


class Appearing(BaseModel):
    name: Said = Field(description="As this text spells it.")
    who: Said = Field(description="Who they are, in ten words at most.")
    sentence: int = Field(description="The first here that names them.")


class Listed(BaseModel):
    facts: list[Stated]
    people: list[Appearing] = Field(description="Each named character who appears or matters here, animals too.")
    happened: Said = Field(description="What happens, in 40 words at most.")
    turn: MaybeSaid = Field(description="A revelation or reversal that comes here, stated outright. Usually null.")
    turn_sentence: int = Field(description="The sentence in which it comes, or 0.")


class Clash(BaseModel):
    first: int
    second: int
    about: Said = Field(description="What disagrees, in one plain sentence.")


class Clashes(BaseModel):
    clashes: list[Clash]


class Tried(BaseModel):
    pair: int
    about: Said = Field(description="What disagrees, or why nothing does, in one plain sentence for the author.")
    verdict: Literal["slip", "explained", "compatible", "dismissed"]


class Trials(BaseModel):
    tried: list[Tried] = Field(description="One for each pair.")


@dataclass(frozen=True)
class _Suspect:
    spans: tuple[Span, Span]
    about: str
    is_spelling: bool = False

    @property
    def id(self) -> str:
        """It lasts as long as both sentences do."""
        return id_of(self.spans[0].text, self.spans[1])


async def check_book(inputs: CheckInputs, book: Book, mind: Mind, step: Callable[[], None]) -> BookCheck:
    """`step` is called after each part."""
    document = book.document
    parts = parts_to_check(inputs.chapters)

    async def listed(seat: str, item: tuple[Chapter, Span]) -> Listed:
        chapter, part = item
        text = laid_out(chapter.document, part, numbered=True)
        answer = await mind.ask(
            write_brief(
                __package__, "facts", seat, Listed, number=chapter.number, text=text, language=document.language
            )
        )
        step()
        return answer

    check = BookCheck()
    facts: list[Fact] = []
    sightings: list[Sighting] = []
    for (chapter, part), answer in zip(parts, await shared_out("facts", parts, listed), strict=True):
        if answer is None:
            check.unchecked.append(chapter.number)
            continue
        units = [book.span(chapter.number, unit) for unit in chapter.document.units(part)]
        for one in answer.facts:
            if span := numbered(units, one.sentence):
                facts.append(
                    Fact(shortened(one.about, 8), one.kind, shortened(one.says, _FACT_WORDS), chapter.number, span)
                )
        sightings += [Sighting(one.name, one.who, at) for one in answer.people if (at := numbered(units, one.sentence))]
        check.stretches.append(_stretch(answer, chapter.number, units, document))
    check.cast, subjects = await cast_of(sightings, document, mind)
    facts = [replace(fact, about=subjects.get(fact.about.casefold(), fact.about)) for fact in facts]
    suspects = await _suspects(facts, check, document, mind)
    await _try_each(suspects, check, inputs.dismissed, document, mind)
    check.unchecked = sorted(set(check.unchecked))
    return check


def _stretch(answer: Listed, chapter: int, units: list[Span], document: Document) -> Stretch:
    span = numbered(units, answer.turn_sentence)
    stretch = Stretch(chapter=chapter, happened=shortened(answer.happened, 60))
    if answer.turn and span:
        stretch.turn = unquote_invented(shortened(answer.turn, 40), units)
        stretch.place = Place.of(span, document)
    return stretch


async def _suspects(facts: list[Fact], check: BookCheck, document: Document, mind: Mind) -> list[_Suspect]:
    async def compared(seat: str, bundle: list[Fact]) -> Clashes:
        return await mind.ask(write_brief(__package__, "clashes", seat, Clashes, facts=bundle))

    found = [
        _Suspect((first, second), f"{one} and {other} may be one name, spelt two ways.", is_spelling=True)
        for one, other, first, second in alike_names(document)
    ]
    sorted_facts = bundles(facts)
    for bundle, answer in zip(sorted_facts, await shared_out("clashes", sorted_facts, compared), strict=True):
        if answer is None:
            check.unchecked += [fact.chapter for fact in bundle]
        for clash in answer.clashes if answer else ():
            spans = {numbered([fact.span for fact in bundle], number) for number in (clash.first, clash.second)}
            located = sorted(filter(None, spans), key=lambda span: span.start)
            if len(located) == 2:
                found.append(_Suspect((located[0], located[1]), clash.about))
    distinct: dict[str, _Suspect] = {}
    for suspect in found:
        distinct.setdefault(suspect.id, suspect)
    return sorted(distinct.values(), key=lambda suspect: (suspect.spans[1].start, suspect.spans[0].start))


async def _try_each(
    suspects: list[_Suspect], check: BookCheck, dismissed: Mapping[str, str | None], document: Document, mind: Mind
) -> None:
    """Only what the second mind calls a slip is kept."""

    async def tried(seat: str, batch: list[_Suspect]) -> Trials:
        def is_whole(given: Trials) -> None:
            if sorted(one.pair for one in given.tried) != list(range(1, len(batch) + 1)):
                raise InvalidAnswer(f"answer once for each pair, from 1 to {len(batch)}")

        pairs = [(one.about, [_in_context(span, document) for span in one.spans]) for one in batch]
        facts = {"pairs": pairs, "dismissed": list(filter(None, dismissed.values())), "language": document.language}
        return await mind.ask(write_brief(__package__, "slips", seat, Trials, is_whole, **facts))

    check.dismissed = sum(suspect.id in dismissed for suspect in suspects)
    open_ones = [suspect for suspect in suspects if suspect.id not in dismissed]
    batches = in_batches(open_ones, lambda one: 4 * _AROUND + sum(len(span.text) for span in one.spans))
    for batch, answer in zip(batches, await shared_out("second-mind", batches, tried), strict=True):
        if answer is None:
            check.unchecked += [document.passage_at(one.spans[1].start).number for one in batch]
        for one in sorted(answer.tried, key=lambda one: one.pair) if answer else ():
            suspect = batch[one.pair - 1]
            check.dismissed += int(one.verdict == "dismissed")
            if one.verdict == "slip":
                _keep(suspect, one.about, check, document)


def _keep(suspect: _Suspect, about: str, check: BookCheck, document: Document) -> None:
    """A later sentence that disagrees with several earlier ones is one slip."""
    if any(slip.places[1].span == suspect.spans[1] for slip in check.slips):
        return
    places = [Place.of(span, document) for span in suspect.spans]
    said = unquote_invented(about, [document.passages[place.passage - 1] for place in places])
    check.slips.append(
        Finding(id=suspect.id, kind="contradiction", places=places, who=[], about=said, check="contradiction")
    )
    if suspect.is_spelling:
        check.spellings.append(suspect.id)


def _in_context(span: Span, document: Document) -> tuple[int, str]:
    chapter = document.passage_at(span.start)
    before = chapter.cut(span.start - _AROUND, span.start).text
    after = chapter.cut(span.end, span.end + _AROUND).text
    return chapter.number, f"…{before}⟦{span.text}⟧{after}…"
