"""Each persona reads the book alone, a chapter at a time, and then says what it was like."""

import re
from collections.abc import Callable, Sequence

from pydantic import BaseModel, Field

from ...minds.brief import ASK_FOR_ALL, MaybeSaid, Mind, Said, Thought
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...readers.notes import ChapterNote, Moment, MomentKind, Muddle, Needle
from ...readers.questions import Question, after_passage, carried, never_met
from ...runs.branches import unless_failed
from ...text.document import Span
from ...text.layout import laid_out, numbered
from ...text.quotes import locate, unquote_invented
from ...text.words import shortened
from ..manuscript import Chapter
from ..personas import Persona
from ..remembering import citable
from ..results import BetaInputs, PanelReader, Reaction

# Memory is bounded, so that a book of any length fits, and ten times the book costs ten times as much.
_MEMORY_WORDS = 160
_RECENT_NOTES = 3
_MOMENTS_A_SITTING = 4
_RAISED_A_SITTING = 2
_MOST_CARRIED = 10


class Marked(BaseModel):
    kind: MomentKind = Field(description="You loved it, did not believe it, drifted at it, or were lost by it.")
    sentence: int = Field(description="The number of the sentence.")
    said: Said = Field(description="What you would scribble in the margin.")


class Memory(BaseModel):
    """All that you will carry into the next stretch."""

    people: Said = Field(description="Who is who, as far as you can keep them straight. Under 100 words.")
    feelings: Said = Field(description="How you feel about the book and its people so far. Under 60 words.")


class Raised(BaseModel):
    words: Said
    sentence: int
    promised: bool = Field(description="Whether the book itself led you to count on an answer.")


class Answered(BaseModel):
    question: int
    sentence: int


class Muddled(BaseModel):
    name: Said
    taken_for: MaybeSaid = Field(description="Whom you mixed them up with, or null if you had forgotten them.")


class Noted(BaseModel):
    model_config = ASK_FOR_ALL

    note: Thought = Field(
        description="What this stretch was like for you, in two or three sentences of your own voice."
    )
    marks: list[Marked] = Field(description="Up to four. None, if nothing moved you either way.")
    needle: Needle = Field(description="-2 done, -1 drifting, 0 steady, 1 interested, 2 leaning in.")
    put_down: bool = Field(description="Whether, left to yourself, you would put the book down here for good.")
    raised: list[Raised] = Field([], description="Up to two new things that you are now waiting for. Often none.")
    answered: list[Answered] = []
    thought_of: list[int] = Field([], description="The other questions that this stretch brought to mind, if any.")
    dropped: list[int] = Field([], description="Those that you have stopped caring about.")
    muddled: list[Muddled] = Field([], description="Anyone you were meant to know, and could not place. Usually none.")
    expects: MaybeSaid = Field(
        None, description="Your honest bet on what will happen, or turn out to be so. Name names. Under 50 words."
    )
    knows_the_book: bool = Field(False, description="Whether you knew this book before today, and know how it goes.")
    memory: Memory


class Cited(BaseModel):
    mark: int = Field(description="The number of one of your notes or marks.")
    said: Said = Field(description="What you would tell the author about it, in a sentence or two.")


class LetDown(BaseModel):
    question: int
    words: Thought = Field(description="What you were led to expect and never got.")


class Reacted(BaseModel):
    model_config = ASK_FOR_ALL

    overall: Said = Field(description="Your overall reaction, in a short paragraph.")
    landed: list[Cited] = Field(description="What landed. Up to five; none if nothing did.")
    lost_interest: list[Cited] = Field(description="Where you lost interest. Up to five; none if nowhere.")
    disbelieved: list[Cited] = Field(description="What you did not believe. Up to five; none if nothing.")
    protagonist: Said = Field(description="Did the protagonist hold you?")
    ending: Said = Field(description="Did the ending land?")
    bottom_line: Said = Field(description="What you would tell a friend who asked, in a sentence or two.")
    let_downs: list[LetDown] = Field([], description="Usually none.")


def _facts(inputs: BetaInputs, persona: Persona) -> dict[str, object]:
    language = inputs.chapters[0].document.language
    return {"persona": persona, "title": inputs.title, "language": language, "total": len(inputs.chapters)}


async def read(inputs: BetaInputs, persona: Persona, mind: Mind, step: Callable[[], None]) -> PanelReader:
    """One who fails keeps the notes that they made."""
    notes: list[ChapterNote] = []
    questions: list[Question] = []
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
                "waiting": carried(questions),
                "text": laid_out(chapter.document, span, numbered=True),
            }
            answer = await unless_failed(
                mind.ask(write_brief(__package__, "chapter", persona.slug, Noted, None, **facts))
            )
            if answer is None:
                return PanelReader(persona=persona, notes=notes, questions=questions)
            memory = {name: shortened(words or "nothing", _MEMORY_WORDS) for name, words in answer.memory}
            notes.append(_note(answer, chapter, span, inputs.chapters))
            questions = _questions_after(questions, answer, chapter, span)
            step()
    reader = PanelReader(persona=persona, notes=notes, questions=questions)
    return await unless_failed(_react(inputs, reader, memory, mind)) or reader


def _questions_after(questions: list[Question], answer: Noted, chapter: Chapter, span: Span) -> list[Question]:
    units = chapter.document.units(span)
    in_mind = carried(questions).keys() & answer.thought_of
    questions = [
        one.model_copy(update={"thought_of": [*one.thought_of, chapter.number]}) if number in in_mind else one
        for number, one in enumerate(questions, 1)
    ]
    answered = {one.question: numbered(units, one.sentence) for one in answer.answered}
    questions = after_passage(questions, chapter.number, answered, answer.dropped, None)
    for one in answer.raised[:_RAISED_A_SITTING]:
        words = shortened(checked(one.words, [chapter]), 40)
        raised = Question(
            words=words, span=numbered(units, one.sentence), is_promise=one.promised, raised=chapter.number
        )
        questions = after_passage(questions, chapter.number, {}, (), raised, _MOST_CARRIED)
    return questions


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
            start=place.start if place else None,
        )
        for mark in answer.marks[:_MOMENTS_A_SITTING]
    ]
    return ChapterNote(
        chapter=chapter.number,
        needle=answer.needle,
        note=checked(answer.note, so_far),
        moments=moments,
        put_down=answer.put_down,
        expects=answer.expects and shortened(checked(answer.expects, so_far), 70),
        muddles=[Muddle(name=one.name, taken_for=one.taken_for) for one in answer.muddled if locate(one.name, span)],
        knows_the_book=answer.knows_the_book,
    )


async def _react(inputs: BetaInputs, reader: PanelReader, memory: dict[str, str] | None, mind: Mind) -> PanelReader:
    places = citable(reader.notes)
    book = inputs.chapters

    def check(given: Reacted) -> None:
        if not all(
            0 < cited.mark <= len(places) for cited in (*given.landed, *given.lost_interest, *given.disbelieved)
        ):
            raise InvalidAnswer(f"a mark is a number from 1 to {len(places)}")
        if any(int(number) > len(book) for number in re.findall(r"(?i)chapter (\d+)", given.model_dump_json())):
            raise InvalidAnswer(f"the book has only {len(book)} chapters")

    waiting = never_met(reader.questions)
    facts = _facts(inputs, reader.persona) | {"places": places, "memory": memory, "waiting": waiting}
    given = await mind.ask(write_brief(__package__, "reaction", reader.persona.slug, Reacted, check, **facts))
    said = {
        name: checked(part, book)
        if isinstance(part, str)
        else [places[c.mark - 1][1].model_copy(update={"said": checked(c.said, book)}) for c in part[:5]]
        for name, part in given
        if name in Reaction.model_fields
    }
    minded = {one.question: checked(one.words, book) for one in given.let_downs if one.question in waiting}
    questions = [one.model_copy(update={"let_down": minded.get(n)}) for n, one in enumerate(reader.questions, 1)]
    return reader.model_copy(update={"reaction": Reaction.model_validate(said), "questions": questions})
