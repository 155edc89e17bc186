"""Propose the panel. Whoever proposes it never sees the book, so no plot or character can get into a persona."""

from ..formats.markdown.copy import escaped
from ..minds.brief import Prompt, approves, ask_user
from ..runs.result import Result
from ..storage import Stored
from .candidates import Kind, Proposed, RecruitInputs
from .personas import SECTIONS, Persona, slug_of
from .steps import Steps

QUESTIONS = {
    "genre": "What is the book's genre?",
    "comparables": "Name two or three books that it would sit beside.",
    "target": "Who is the reader you are writing for?",
    "not_for": "Who is it not for?",
    "reaction": "What reaction do you hope for?",
}


class SavedAnswers(Stored):
    """The author's five answers, kept in `.readthrough/panel.json` for adding to the panel later."""

    answers: dict[str, str] = {}


class Panel(Result):
    answers: dict[str, str]
    personas: list[Persona]
    declined: list[str]
    replaced: str | None = None
    folder: str | None = None
    story: str | None = None


class PersonaPrompt(Prompt):
    persona: Persona


async def recruit(inputs: RecruitInputs, steps: Steps) -> Panel:
    mind = steps.mind
    answers = {}
    for name, question in QUESTIONS.items():
        answers[name] = inputs.answers.get(name) or await ask_user(mind, "author", Prompt(text=question))
    given = await steps.propose(inputs, answers)
    personas: list[Persona] = []
    declined: list[str] = []
    kinds: list[tuple[Kind, Proposed]] = [
        *(("target", one) for one in given.targets),
        *(("hater", one) for one in given.haters),
    ]
    for kind, one in kinds:
        portrait = "\n\n".join(f"## {heading}\n\n{escaped(getattr(one, name))}" for name, heading in SECTIONS.items())
        persona = Persona(slug=slug_of(one.name), name=one.name, type=kind, portrait=portrait)
        shown = "\n".join(f"- {heading}: {getattr(one, name)}" for name, heading in SECTIONS.items())
        prompt = PersonaPrompt(
            text=f"{one.name}, {kind}\n{shown}\nPut {one.name} on the panel? (yes or no)", persona=persona
        )
        if inputs.approved_already or await approves(mind, "author", prompt):
            personas.append(persona)
        else:
            declined.append(one.name)
    return Panel(answers=answers, personas=personas, declined=declined, replaced=inputs.replacing if personas else None)
