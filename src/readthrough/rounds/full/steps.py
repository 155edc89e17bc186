"""Each step of a round, by a model that can answer the full briefs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...minds.brief import Mind
from ...minds.faults import InvalidAnswer
from ...minds.templates import write_brief
from ...readers.answers import Replied
from ...text.document import Span
from ...text.quotes import unquote_invented
from ..candidates import Proposals, RecruitInputs
from ..manuscript import names_used
from ..personas import Persona, slug_of
from ..remembering import citable
from ..results import BetaInputs, PanelReader
from . import panel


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
