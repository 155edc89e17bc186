"""A round: each persona reads the book alone, a chapter at a time, and then says what it was like."""

from itertools import count

from ..readers.progress import Watcher
from ..runs.branches import each
from .results import BetaInputs, BetaRound
from .steps import Steps


async def read_round(inputs: BetaInputs, steps: Steps, watcher: Watcher) -> BetaRound:
    done = count(1)
    total = len(inputs.personas) * sum(len(chapter.sittings()) for chapter in inputs.chapters)

    def step() -> None:
        watcher.advance("Reading", next(done), total)

    readers = await each(steps.read(inputs, persona, step) for persona in inputs.personas)
    warnings = (warning for chapter in inputs.chapters for warning in chapter.document.warnings)
    return BetaRound(
        title=inputs.title,
        round=inputs.round,
        chapters=[chapter.name for chapter in inputs.chapters],
        readers=readers,
        caveats=list(dict.fromkeys(warnings)),
        lacks=list(steps.lacks),
    )
