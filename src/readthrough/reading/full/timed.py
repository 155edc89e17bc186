"""What a model is shown at each passage, and what it says of it."""

from typing import Literal

from pydantic import BaseModel, Field

from ...minds.brief import ASK_FOR_ALL, Said, Thought
from ...readers.notes import Bearing, Needle, Note
from ...readers.progress import Watcher
from ...readers.questions import Question, after_passage, carried, never_met
from ...runs.branches import unless_failed
from ...text.document import Passage
from ...text.layout import laid_out, numbered
from ...text.words import reading_time
from ..contexts import in_opening
from ..criteria import Judged, Judgement
from ..results import Reader
from ..sitting import Sitting
from ..timed import read_through

# Memory is bounded, as a person's is, which also keeps the cost in step with the length.
_PASSAGES_IN_MIND = 2
_RECENT_NOTES = 5
_STRONG_NOTES = 3


class Raised(BaseModel):
    words: Said
    sentence: int
    promised: bool = Field(description="Whether the piece itself said that this would come.")


class Answered(BaseModel):
    question: int
    sentence: int


class Reaction(BaseModel):
    model_config = ASK_FOR_ALL

    expected: Said = Field(description="What you were expecting before this passage, in a few words.")
    got: Thought = Field(description="What it did to you, as you would mutter it. One or two short sentences.")
    sentence: int = Field(description="The number of the sentence that did it, or 0.")
    needle: Needle
    trouble: Literal["none", "lost", "bored", "doubted"] = "none"
    raised: Raised | None = Field(None, description="One new thing that you are now waiting for, or null.")
    answered: list[Answered] = []
    dropped: list[int] = Field([], description="Questions that you have stopped caring about.")
    skimming: bool = Field(description="Whether your eyes began to jump ahead.")
    quit: bool = Field(description="Whether you stop reading here, for good.")


class Marked(BaseModel):
    criterion: int
    sentence: int
    convinced: bool = Field(description="Whether it gives you what the criterion asks for, and you believe it.")


class ReviewersReaction(Reaction):
    marked: list[Marked] = Field(description="What you noticed in this passage that bears on a criterion, if anything.")


class LetDown(BaseModel):
    question: int
    words: Thought = Field(description="What you were led to expect and never got, as you would mutter it.")


class Closing(BaseModel):
    model_config = ASK_FOR_ALL

    closing: Thought = Field(description="What you are left with now that it is over. Two or three sentences.")
    let_downs: list[LetDown] = Field([], description="Usually none.")


class Word(BaseModel):
    criterion: int
    words: Thought = Field(description="What you found, doubted, or looked for in vain, in one short sentence.")
    judgement: Judgement


class ReviewersClosing(Closing):
    judged: list[Word] = Field(description="One for each criterion.")


async def read(sitting: Sitting, reader: Reader, watcher: Watcher) -> Reader:
    reader = await read_through(sitting, reader, react, watcher)
    if reader.status != "finished" or reader.take > 1 or reader.closing:
        return reader
    goes_on = sitting.section and not sitting.section.is_last
    waiting = {} if goes_on else never_met(reader.questions)
    asked = sitting.ask(
        "closing",
        reader.seat,
        ReviewersClosing if sitting.criteria else Closing,
        reader=reader,
        notes=remembered(reader.notes),
        recent=sitting.document.passages[-_PASSAGES_IN_MIND:],
        waiting=waiting,
    )
    last = await unless_failed(asked)
    if last is None:
        return reader
    minded = {one.question: sitting.checked(one.words) for one in last.let_downs if one.question in waiting}
    questions = [one.model_copy(update={"let_down": minded.get(n)}) for n, one in enumerate(reader.questions, 1)]
    judged = [
        Judged(criterion=one.criterion, judgement=one.judgement, words=sitting.checked(one.words))
        for one in (last.judged if isinstance(last, ReviewersClosing) else ())
    ]
    return reader.but(closing=sitting.checked(last.closing), questions=questions, judged=judged)


async def react(sitting: Sitting, reader: Reader, passage: Passage) -> tuple[Note, list[Question]]:
    document = sitting.document
    before = document.passages[: passage.number - 1]
    units = document.units(passage)
    answer = await sitting.ask(
        "passage",
        reader.seat,
        ReviewersReaction if sitting.criteria else Reaction,
        reader=reader,
        notes=remembered(reader.notes),
        recent=before[-_PASSAGES_IN_MIND:],
        waiting=carried(reader.questions),
        words_to_read=passage.words,
        number=passage.number,
        total=len(document.passages),
        left=reading_time(sum(later.words for later in document.passages[passage.number :])),
        opening=in_opening(sitting.context, document, passage) and not (reader.as_favour or sitting.lead_in),
        lead_in=sitting.lead_in if passage.number == 1 else None,
        pictures=sitting.pictures_in(passage),
        text=laid_out(document, passage, numbered=True),
    )
    note = Note(
        passage=passage.number,
        needle=answer.needle,
        trouble=None if answer.trouble == "none" else answer.trouble,
        expected=sitting.checked(answer.expected),
        got=sitting.checked(answer.got),
        span=numbered(units, answer.sentence),
        skimming=answer.skimming,
        quit=answer.quit,
        bearings=[
            Bearing(criterion=one.criterion, span=span, convinced=one.convinced)
            for one in (answer.marked if isinstance(answer, ReviewersReaction) else ())
            if 0 < one.criterion <= len(sitting.criteria) and (span := numbered(units, one.sentence))
        ],
    )
    raised = None
    if answer.raised:
        raised = Question(
            words=sitting.checked(answer.raised.words),
            span=numbered(units, answer.raised.sentence),
            is_promise=answer.raised.promised,
            raised=passage.number,
        )
    answered = {one.question: numbered(units, one.sentence) for one in answer.answered}
    return note, after_passage(reader.questions, passage.number, answered, answer.dropped, raised)


def remembered(notes: list[Note]) -> list[Note]:
    """The latest notes, and the strongest of the older ones."""
    older = notes[:-_RECENT_NOTES]
    recent = notes[-_RECENT_NOTES:]
    strong = sorted(older, key=lambda note: -abs(note.needle))[:_STRONG_NOTES]
    return sorted(strong, key=lambda note: note.passage) + recent
