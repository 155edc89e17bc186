"""Each step of a round, by a model that can answer the full briefs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...findings.finding import Finding
from ...findings.gathering import Sign, Thing
from ...minds.brief import Mind
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...readers.answers import Replied
from ...text.document import Span
from ...text.quotes import unquote_invented
from ..book import Book
from ..candidates import Proposals, RecruitInputs
from ..manuscript import names_used
from ..personas import Persona, slug_of
from ..remembering import citable
from ..results import BetaInputs, BetaRound, BookCheck, CheckInputs, PanelReader, Stretch, Turn
from ..tags import Tagged
from ..threads import Carried
from . import afterwards, continuity, guesses, panel


@dataclass
class FullSteps:
    mind: Mind
    lacks: tuple[str, ...] = ()

    async def propose(self, inputs: RecruitInputs, answers: dict[str, str]) -> Proposals:
        targets, haters = inputs.counts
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
        return await self.mind.ask(write_brief(__package__, "recruit", "recruiter", Proposals, check, **facts))

    async def read(self, inputs: BetaInputs, persona: Persona, step: Callable[[], None]) -> PanelReader:
        return await panel.read(inputs, persona, self.mind, step)

    async def check(self, inputs: CheckInputs, book: Book, step: Callable[[], None]) -> BookCheck | None:
        return await continuity.check_book(inputs, book, self.mind, step)

    async def turns_in(self, stretches: Sequence[Stretch], secrets: Sequence[str]) -> list[Turn]:
        return await guesses.turns_in(stretches, secrets, self.mind)

    async def foreseen(self, turns: Sequence[Turn], panel: Sequence[PanelReader]) -> list[Turn]:
        return await guesses.foreseen(turns, panel, self.mind)

    async def things_in(self, signs: Sequence[Sign], book: Book) -> list[Thing]:
        return await afterwards.things_in(signs, book, self.mind)

    async def same_questions(self, carried: Sequence[Carried]) -> list[list[Carried]]:
        return await afterwards.same_questions(carried, self.mind)

    async def tags_of(self, result: BetaRound, troubles: Sequence[Finding], decisions: str) -> dict[str, Tagged]:
        return await afterwards.tags_of(result, troubles, decisions, self.mind)

    async def word(self, result: BetaRound, findings: Sequence[Finding], book: Book) -> dict[str, str]:
        return await afterwards.word(result, findings, book, self.mind)

    async def answer(self, reader: PanelReader, title: str, question: str) -> str:
        places = citable(reader.notes)
        facts = {
            "persona": reader.persona,
            "title": title,
            "places": places,
            "reaction": reader.reaction,
            "question": question,
        }
        replied = await self.mind.ask(write_brief(__package__, "ask", reader.persona.slug, Replied, None, **facts))
        return unquote_invented(replied.answer, [Span.of(moment.quote) for _, moment in places if moment.quote])
