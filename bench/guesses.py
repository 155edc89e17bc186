"""Is a turn that is telegraphed guessed earlier than the same turn when it is hidden?"""

import re
import tomllib
from statistics import fmean

from readthrough import parse
from readthrough.rounds.book import Book
from readthrough.rounds.full.steps import FullSteps
from readthrough.rounds.manuscript import Chapter
from readthrough.rounds.personas import Persona
from readthrough.rounds.results import BetaInputs
from readthrough.runs.branches import each, together

from .answering import Panel, refuse_rough
from .figures import ROOT, Figure, Request

_EITHER = re.compile(r"\{([^|]*)\|([^}]*)\}")
_PORTRAITS = ("I read a crime novel a week, and like to be ahead of it.", "I read quiet stories, for the people.")


async def _guessed_at(panel: Panel, story, version: int, seats: str) -> list[int]:
    """The chapter at whose end each reader first guessed it. For one who never did, it is the turn's own."""
    texts = [_EITHER.sub(rf"\{version}", text) for text in story["chapters"]]
    chapters = [Chapter(number, str(number), parse(text, "en")) for number, text in enumerate(texts, 1)]
    personas = [
        Persona(slug=f"reader-{seats}{number}", name=name, type="target", portrait=portrait)
        for number, (name, portrait) in enumerate(zip(("Wren", "Tam"), _PORTRAITS, strict=True), 1)
    ]
    inputs = BetaInputs(
        title=story["name"], chapters=chapters, round=1, today="2000-01-01", draft_modified="", personas=personas
    )
    steps = FullSteps(panel.about(f"{story['name']} {seats}"))
    readers, check = await together(
        each(steps.read(inputs, persona, lambda: None) for persona in personas),
        steps.check(inputs, Book.of(chapters, story["name"]), lambda: None),
    )
    turns = await steps.turns_in(check.stretches, [story["secret"]])
    (secret,) = await steps.foreseen(turns[:1], readers)
    return [one.chapter or len(chapters) for one in secret.foreseen]


async def run(request: Request, panel: Panel) -> Figure:
    """No seat reads both versions of a story, and each reads some of either kind."""
    refuse_rough(panel, "guesses")
    stories = tomllib.loads((ROOT / "bench" / "drafts" / "turns.toml").read_text("utf-8"))["story"][: request.limit]
    outcomes = await each(
        each(_guessed_at(panel, story, version, "ab"[(number + version) % 2]) for version in (1, 2))
        for number, story in enumerate(stories)
    )
    earlier = sum(fmean(telegraphed) < fmean(hidden) for telegraphed, hidden in outcomes)
    details = {story["name"]: outcome for story, outcome in zip(stories, outcomes, strict=True)}
    return Figure("stories whose telegraphed turn was guessed earlier", earlier, len(stories), None, None, details)
