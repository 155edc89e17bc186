"""The author's question to a reader, answered from that reader's notes alone."""

from pydantic import BaseModel, Field, field_validator

from ..errors import InputError
from ..minds.brief import Mind, Said
from ..runs.branches import each, unless_failed
from ..runs.result import Result
from ..storage import Stored
from ..text.words import count_words
from .results import Reader, Reading
from .rough.answers import reader_answers, skimmer_answers
from .sitting import Sitting, seat_of

SKIMMER = "skimmer"
_UNDER_WORDS = 150


class AskInputs(Stored):
    reading: Reading
    who: list[str]
    """Readers' names, or SKIMMER."""
    question: str


class Answer(BaseModel):
    name: str
    initial: str | None
    answer: str | None
    """None if this reader's seat failed."""


class Answers(Result):
    question: str
    reading: str
    answers: list[Answer]


class Replied(BaseModel):
    answer: Said = Field(description="Your answer, in under 120 words.")

    @field_validator("answer")
    @classmethod
    def _short(cls, answer: str) -> str:
        if count_words(answer) >= _UNDER_WORDS:
            raise ValueError(f"this is {count_words(answer)} words; keep it under 120")
        return answer


def addressed(reading: Reading, who: str) -> list[str]:
    """Who is meant by an initial, a name, a role, "skimmer" or "all"."""
    able = [reader for reader in reading.readers if reader.notes or reader.lookup]
    skimmer = [SKIMMER] if reading.skim else []
    wanted = who.strip().casefold()
    names = [reader.name for reader in able if wanted in (reader.initial.casefold(), reader.name.casefold())]
    names = names or [reader.name for reader in able if wanted in (reader.role, "all")]
    names += skimmer if wanted in (SKIMMER, "all") else []
    if not names:
        choices = ", ".join([*(f"{reader.initial} ({reader.name})" for reader in able), *skimmer, "all"])
        raise InputError(f"Nobody called {who!r} left notes on {reading.title}. Ask one of: {choices}.")
    return names


async def ask(inputs: AskInputs, mind: Mind, *, rough: bool) -> Answers:
    reading = inputs.reading
    sitting = Sitting(mind, reading.document, reading.kind, reading.context, rough)
    readers = {reader.name: reader for reader in reading.readers}

    async def answer(name: str) -> Answer:
        reader = readers.get(name)
        said = await unless_failed(_reply(sitting, reading, reader, inputs.question))
        return Answer(name=name, initial=reader.initial if reader else None, answer=said)

    caveats = ["These answers are looked up in the notes by code."] if rough else []
    return Answers(
        question=inputs.question,
        reading=reading.run,
        answers=await each(map(answer, inputs.who)),
        caveats=caveats,
    )


async def _reply(sitting: Sitting, reading: Reading, reader: Reader | None, question: str) -> str:
    skim = reading.skim
    if reader:
        if sitting.rough:
            return reader_answers(reader, question)
        afterwards = _afterwards(reader)
    else:
        assert skim
        if sitting.rough:
            return skimmer_answers(skim, question)
        afterwards = [
            f"I took it for this: {skim.what_it_is or 'nothing in particular'}",
            f"I would{'' if skim.would_open else ' not'} open it. {skim.why}",
            f"What decided it: {skim.quote or skim.decided_by}",
        ]
    seat = seat_of(reader) if reader else SKIMMER
    replied = await sitting.ask("ask", seat, Replied, reader=reader, afterwards=afterwards, question=question)
    return sitting.checked(replied.answer)


def _afterwards(reader: Reader) -> list[str]:
    lookup = reader.lookup
    noted = {
        "At the end": reader.closing,
        "What I remembered the next day": reader.recall and (reader.recall.in_a_sentence or "nothing"),
        "What I would pass on": reader.glance and (reader.glance.pass_on or "nothing"),
        "My question": lookup and lookup.question,
        "Where I looked": lookup and ("; ".join(place.text for place in lookup.tried) or "nowhere"),
        "What came of it": lookup and lookup.account,
    }
    return [f"{label}: {said}" for label, said in noted.items() if said]
