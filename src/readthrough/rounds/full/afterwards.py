"""Once everyone has read: which notes are about one thing, which questions are one, and the letter's words."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from ...findings.finding import Finding
from ...findings.gathering import Sign, Thing
from ...findings.vetting import Part, vetted
from ...minds.brief import Mind, Said
from ...minds.templates import write_brief
from ...runs.branches import unless_failed
from ...text.quotes import unquote_invented
from ..book import Book
from ..results import BetaRound
from ..tags import Grounds, Tagged, tagged
from ..threads import Carried
from .seats import in_batches, shared_out

_NOTE_CHARACTERS = 130


class Together(BaseModel):
    notes: list[int]
    about: Said = Field(description="What in the book they met, in one plain sentence, with no reader's name.")


class Sorted(BaseModel):
    together: list[Together]


class SameQuestion(BaseModel):
    questions: list[int]


class Questions(BaseModel):
    same: list[SameQuestion]


class Marking(Grounds):
    finding: int


class Markings(BaseModel):
    marked: list[Marking] = Field(description="Only the troubles for which there is something to give.")


class Letter(BaseModel):
    parts: list[Part] = Field(description="One for each finding.")


async def things_in(signs: Sequence[Sign], book: Book, mind: Mind) -> list[Thing]:
    """Only troubles, so that one which recurs is seen in one brief. What landed is joined by code."""
    troubles = [at for at, sign in enumerate(signs) if sign.kind != "landed"]

    async def sort(seat: str, batch: list[int]) -> Sorted:
        facts = {"signs": [signs[at] for at in batch], "language": book.document.language}
        return await mind.ask(write_brief(__package__, "gather", seat, Sorted, None, **facts))

    batches = in_batches(troubles, lambda at: min(200, len(signs[at].voice.words or "")) + _NOTE_CHARACTERS)
    things = []
    for batch, answer in zip(batches, await shared_out("gather", batches, sort), strict=True):
        for one in answer.together if answer else ():
            own = [batch[number - 1] for number in one.notes if 0 < number <= len(batch)]
            things.append(Thing(own, unquote_invented(one.about, [signs[at].span for at in own])))
    return things


async def same_questions(carried: Sequence[Carried], mind: Mind) -> list[list[Carried]]:
    async def sort(seat: str, batch: list[Carried]) -> Questions:
        return await mind.ask(write_brief(__package__, "threads", seat, Questions, carried=batch))

    batches = in_batches(carried, lambda one: len(one.question.words) + 20)
    groups = []
    for batch, answer in zip(batches, await shared_out("threads", batches, sort), strict=True):
        free = dict(enumerate(batch, 1))
        for same in answer.same if answer else ():
            groups.append([free.pop(number) for number in dict.fromkeys(same.questions) if number in free])
        groups += [[one] for one in free.values()]
    return list(filter(None, groups))


async def tags_of(result: BetaRound, troubles: Sequence[Finding], decisions: str, mind: Mind) -> dict[str, Tagged]:
    personas = {reader.persona.name: reader.persona for reader in result.panel}
    if not (troubles and (decisions or any(one.standing or one.type == "hater" for one in personas.values()))):
        return {}
    facts = {"findings": troubles, "personas": list(personas.values()), "decisions": decisions}
    answer = await unless_failed(mind.ask(write_brief(__package__, "tags", "tags", Markings, None, **facts)))
    tags = {}
    for one in answer.marked if answer else ():
        if 0 < one.finding <= len(troubles):
            finding = troubles[one.finding - 1]
            alone = personas[finding.who[0].name] if len(finding.who) == 1 else None
            tags[finding.id] = tagged(one, alone, decisions)
    return {name: one for name, one in tags.items() if one.tag != "open" or one.fix_did_not_take}


async def word(result: BetaRound, findings: Sequence[Finding], book: Book, mind: Mind) -> dict[str, str]:
    if not findings:
        return {}
    facts = {"findings": findings, "title": result.title, "language": book.document.language}
    answer = await unless_failed(mind.ask(write_brief(__package__, "letter", "letter", Letter, None, **facts)))
    readers = [reader.persona.name for reader in result.panel]
    return vetted(answer.parts, findings, readers, book.document) if answer else {}
