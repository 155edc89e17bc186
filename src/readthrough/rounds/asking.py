"""The author's question to someone on the panel, answered from that reader's notes alone."""

from ..errors import InputError, Setting
from ..readers.answers import Answer, Answers
from ..runs.branches import each, unless_failed
from ..storage import Stored
from .results import PanelReader
from .steps import Steps


class AskPanelInputs(Stored):
    run: str
    title: str
    readers: list[PanelReader]
    question: str


def addressed(readers: list[PanelReader], who: str) -> list[PanelReader]:
    able = [reader for reader in readers if reader.notes]
    wanted = who.strip().casefold()

    def names(reader: PanelReader) -> set[str]:
        name = reader.persona.name.casefold()
        return {name, name.split()[0], name[0], reader.persona.slug.casefold(), reader.persona.type, "all"}

    if found := [reader for reader in able if wanted in names(reader)]:
        return found
    choices = ", ".join([*(reader.persona.slug for reader in able), "all"])
    raise InputError(
        f"Nobody called {who!r} is on that panel. Ask one of: {choices}.",
        Setting("To ask about another run", "run", "ID"),
    )


async def ask_panel(inputs: AskPanelInputs, steps: Steps) -> Answers:
    async def answer(reader: PanelReader) -> Answer:
        said = await unless_failed(steps.answer(reader, inputs.title, inputs.question))
        return Answer(name=reader.persona.name, initial=reader.persona.name[0].upper(), answer=said)

    return Answers(question=inputs.question, reading=inputs.run, answers=await each(map(answer, inputs.readers)))
