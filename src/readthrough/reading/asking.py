"""The author's question to a reader, answered from that reader's notes alone."""

from ..errors import InputError
from ..readers.answers import Answer, Answers
from ..runs.branches import each, unless_failed
from .inputs import SKIMMER, AskInputs
from .results import Reading
from .sitting import Sitting
from .steps import Steps


def addressed(reading: Reading, who: str) -> list[str]:
    """Who is meant by an initial, a name, a role, "skimmer" or "all"."""
    able = [reader for reader in reading.readers if reader.notes or reader.lookup]
    skimmer = [SKIMMER] if reading.skim else []
    wanted = who.strip().casefold()
    names = [reader.name for reader in able if wanted in (reader.initial.casefold(), reader.name.casefold())]
    names = names or [reader.name for reader in able if wanted in (reader.role, "all")]
    if wanted in (SKIMMER, "all"):
        names += skimmer
    if not names:
        choices = ", ".join([*(f"{reader.initial} ({reader.name})" for reader in able), *skimmer, "all"])
        raise InputError(f"Nobody called {who!r} left notes on {reading.title}. Ask one of: {choices}.")
    return names


async def ask(inputs: AskInputs, steps: Steps) -> Answers:
    reading = inputs.reading
    sitting = Sitting(steps.mind, reading.document, reading.kind, reading.context)
    readers = {reader.name: reader for reader in reading.readers}

    async def answer(name: str) -> Answer:
        reader = readers.get(name)
        who = reader or reading.skim
        assert who
        said = await unless_failed(steps.answer(sitting, who, inputs.question))
        return Answer(name=name, initial=reader.initial if reader else None, answer=said)

    return Answers(
        question=inputs.question,
        reading=reading.run,
        answers=await each(map(answer, inputs.who)),
        caveats=["These answers are looked up in the notes by code."] if steps.counts else [],
    )
