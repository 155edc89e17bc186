"""Propose the panel. Whoever proposes it never sees the book, so no plot or character can get into a persona."""

from datetime import date
from typing import Any, Literal

from pydantic import BaseModel, Field

from ..formats.markdown.copy import escaped
from ..minds.brief import Mind, Prompt, Said, approves, ask_user
from ..minds.faults import InvalidAnswer
from ..minds.templates import write_brief
from ..reading.audience import NAMES
from ..runs.result import Result
from ..storage import Stored
from .manuscript import names_used
from .personas import SECTIONS, Persona, slug_of

QUESTIONS = {
    "genre": "What is the book's genre?",
    "comparables": "Name two or three books that it would sit beside.",
    "target": "Who is the reader you are writing for?",
    "not_for": "Who is it not for?",
    "reaction": "What reaction do you hope for?",
}
Kind = Literal["target", "hater"]


class SavedAnswers(Stored):
    """The author's five answers, kept in `.readthrough/panel.json` for adding to the panel later."""

    answers: dict[str, str] = {}


class RecruitInputs(Stored):
    answers: dict[str, str]
    present: list[Persona]
    wanted: Kind | None = None
    """One persona of this kind; None for a whole panel."""
    replacing: str | None = None
    story_names: list[str]
    approved_already: bool = False
    today: date


class Panel(Result):
    answers: dict[str, str]
    personas: list[Persona]
    declined: list[str]
    replaced: str | None = None
    folder: str | None = None


class PersonaPrompt(Prompt):
    persona: Persona


class Proposed(BaseModel):
    name: Said = Field(description="An invented first name.")
    sketch: Said = Field(description="Age, work, and when and where they read.")
    background: Said = Field(description="What they read, love and have tired of, with real titles.")
    wants: Said
    will_not_tolerate: Said
    voice: Said = Field(description="How they talk about books, so that they could be told from the others.")


class Proposals(BaseModel):
    targets: list[Proposed]
    haters: list[Proposed]


async def recruit(inputs: RecruitInputs, mind: Mind, *, rough: bool) -> Panel:
    answers = {}
    for name, question in QUESTIONS.items():
        answers[name] = inputs.answers.get(name) or await ask_user(mind, "author", Prompt(text=question))
    given = _from_templates(inputs, answers) if rough else await _propose(inputs, answers, mind)
    panel = Panel(answers=answers, personas=[], declined=[])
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
            panel.personas.append(persona)
        else:
            panel.declined.append(one.name)
    panel.replaced = inputs.replacing if panel.personas else None
    return panel


def _counts(inputs: RecruitInputs) -> tuple[range, int]:
    return {None: (range(3, 6), 1), "target": (range(1, 2), 0), "hater": (range(1), 1)}[inputs.wanted]


async def _propose(inputs: RecruitInputs, answers: dict[str, str], mind: Mind) -> Proposals:
    targets, haters = _counts(inputs)
    secret = [name for name in inputs.story_names if name not in f"{answers['genre']} {answers['comparables']}"]

    def check(given: Proposals) -> None:
        if len(given.targets) not in targets or len(given.haters) != haters:
            raise InvalidAnswer(f"give from {targets[0]} to {targets[-1]} targets, and {haters} in haters")
        slugs = [*(slug_of(one.name) for one in (*given.targets, *given.haters)), *(p.slug for p in inputs.present)]
        if len(set(slugs)) < len(slugs):
            raise InvalidAnswer("every reader needs a name of their own")
        if used := names_used(given.model_dump_json(), secret):
            raise InvalidAnswer(f"do not use {', '.join(used)}")

    facts: dict[str, Any] = {"answers": answers, "present": inputs.present, "targets": targets, "haters": haters}
    return await mind.ask(write_brief(__package__, "recruit", "recruiter", Proposals, check, **facts))


def _from_templates(inputs: RecruitInputs, answers: dict[str, str]) -> Proposals:
    genre, books = answers["genre"].rstrip("."), answers["comparables"].rstrip(".")
    readers = [
        (
            "Reads forty novels a year, mostly in bed.",
            "People to care about.",
            "Nothing happening for chapters.",
            "Warm and chatty.",
        ),
        (
            "Reads on the train, in short stretches.",
            "A reason to turn the page.",
            "Losing track of who is who.",
            "Brief and practical.",
        ),
        (
            "Runs a book group.",
            "Something to argue about afterwards.",
            "People acting only as the plot needs.",
            "Exact, and fond of questions.",
        ),
        (
            f"Has read too much {genre}, and is tired of it.",
            "To be surprised, for once.",
            "Every stock turn of the genre.",
            "Dry and unsparing.",
        ),
    ]
    taken = {*inputs.story_names, *(persona.name for persona in inputs.present)}
    names = iter(name for name in NAMES if name not in taken)
    background = f"Reads {genre}, and knows {books}."
    made = [
        Proposed(
            name=next(names, f"Reader {len(taken) + n}"),
            sketch=a,
            background=background,
            wants=b,
            will_not_tolerate=c,
            voice=d,
        )
        for n, (a, b, c, d) in enumerate(readers)
    ]
    (targets, haters), first = _counts(inputs), len(inputs.present) % 3
    return Proposals(targets=(made[first:3] + made[:first])[: targets[0]], haters=made[3:][:haters])
