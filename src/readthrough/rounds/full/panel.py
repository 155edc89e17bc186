"""Each persona reads the book alone, a chapter at a time, and then says what it was like."""

import re
from collections.abc import Callable, Sequence

from pydantic import BaseModel, Field

from ...minds.brief import MaybeSaid, Mind, Said, Thought
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...readers.notes import ChapterNote, Moment, MomentKind, Needle
from ...runs.branches import unless_failed
from ...text.document import Span
from ...text.layout import laid_out, numbered
from ...text.quotes import unquote_invented
from ...text.words import shortened
from ..manuscript import Chapter
from ..personas import Persona
from ..remembering import citable
from ..results import BetaInputs, PanelReader, Reaction

# Memory is bounded, so that a book of any length fits, and ten times the book costs ten times as much.
_MEMORY_WORDS = 160
_RECENT_NOTES = 3
_MOMENTS_A_SITTING = 4


class Marked(BaseModel):
    kind: MomentKind = Field(description="You loved it, did not believe it, or drifted at it.")
    sentence: int = Field(description="The number of the sentence.")
    said: Said = Field(description="What you would scribble in the margin.")


class Memory(BaseModel):
    """All that you will carry into the next stretch."""

    people: Said = Field(description="Who is who, as far as you can keep them straight. Under 100 words.")
    open_questions: MaybeSaid = Field(description="What you are waiting to find out. Under 60 words.")
    feelings: Said = Field(description="How you feel about the book and its people so far. Under 60 words.")


class Noted(BaseModel):
    note: Thought = Field(
        description="What this stretch was like for you, in two or three sentences of your own voice."
    )
    marks: list[Marked] = Field(description="Up to four. None, if nothing moved you either way.")
    needle: Needle = Field(description="-2 done, -1 drifting, 0 steady, 1 interested, 2 leaning in.")
    put_down: bool = Field(description="Whether, left to yourself, you would put the book down here for good.")
    memory: Memory


class Cited(BaseModel):
    mark: int = Field(description="The number of one of your notes or marks.")
    said: Said = Field(description="What you would tell the author about it, in a sentence or two.")


class Reacted(BaseModel):
    overall: Said = Field(description="Your overall reaction, in a short paragraph.")
    landed: list[Cited] = Field(description="What landed. Up to five; none if nothing did.")
    lost_interest: list[Cited] = Field(description="Where you lost interest. Up to five; none if nowhere.")
    disbelieved: list[Cited] = Field(description="What you did not believe. Up to five; none if nothing.")
    protagonist: Said = Field(description="Did the protagonist hold you?")
    ending: Said = Field(description="Did the ending land?")
    bottom_line: Said = Field(description="What you would tell a friend who asked, in a sentence or two.")


def _facts(inputs: BetaInputs, persona: Persona) -> dict[str, object]:
    language = inputs.chapters[0].document.language
    return {"persona": persona, "title": inputs.title, "language": language, "total": len(inputs.chapters)}


async def read(inputs: BetaInputs, persona: Persona, mind: Mind, step: Callable[[], None]) -> PanelReader:
    """One who fails keeps the notes that they made."""
    notes: list[ChapterNote] = []
    memory = None
    for chapter in inputs.chapters:
        sittings = chapter.sittings()
        for part, span in enumerate(sittings, 1):
            facts = _facts(inputs, persona) | {
                "number": chapter.number,
                "part": part,
                "parts": len(sittings),
                "memory": memory,
                "notes": notes[-_RECENT_NOTES:],
                "text": laid_out(chapter.document, span, numbered=True),
            }
            answer = await unless_failed(
                mind.ask(write_brief(__package__, "chapter", persona.slug, Noted, None, **facts))
            )
            if answer is None:
                return PanelReader(persona=persona, notes=notes)
            memory = {name: shortened(words or "nothing", _MEMORY_WORDS) for name, words in answer.memory}
            notes.append(_note(answer, chapter, span, inputs.chapters))
            step()
    reader = PanelReader(persona=persona, notes=notes)
    return reader.model_copy(update={"reaction": await unless_failed(_react(inputs, reader, memory, mind))})


def checked(remark: str, chapters: Sequence[Chapter]) -> str:
    return unquote_invented(remark, [chapter.document.whole for chapter in reversed(chapters)])


def _note(answer: Noted, chapter: Chapter, span: Span, book: Sequence[Chapter]) -> ChapterNote:
    units = chapter.document.units(span)
    so_far = book[max(0, chapter.number - 3) : chapter.number]
    moments = [
        Moment(
            kind=mark.kind,
            chapter=chapter.number,
            quote=place.text if (place := numbered(units, mark.sentence)) else None,
            said=checked(mark.said, so_far),
        )
        for mark in answer.marks[:_MOMENTS_A_SITTING]
    ]
    note = checked(answer.note, so_far)
    return ChapterNote(
        chapter=chapter.number, needle=answer.needle, note=note, moments=moments, put_down=answer.put_down
    )


async def _react(inputs: BetaInputs, reader: PanelReader, memory: dict[str, str] | None, mind: Mind) -> Reaction:
    places = citable(reader.notes)
    book = inputs.chapters

    def check(given: Reacted) -> None:
        if not all(
            0 < cited.mark <= len(places) for cited in (*given.landed, *given.lost_interest, *given.disbelieved)
        ):
            raise InvalidAnswer(f"a mark is a number from 1 to {len(places)}")
        if any(int(number) > len(book) for number in re.findall(r"(?i)chapter (\d+)", given.model_dump_json())):
            raise InvalidAnswer(f"the book has only {len(book)} chapters")

    facts = _facts(inputs, reader.persona) | {"places": places, "memory": memory}
    given = await mind.ask(write_brief(__package__, "reaction", reader.persona.slug, Reacted, check, **facts))
    said = {
        name: checked(part, book)
        if isinstance(part, str)
        else [places[c.mark - 1][1].model_copy(update={"said": checked(c.said, book)}) for c in part[:5]]
        for name, part in given
    }
    return Reaction.model_validate(said)
