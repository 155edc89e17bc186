"""Beta rounds: a run's heat map, and the reactions as the story's folder has them."""

from starlette.responses import Response

from ..formats.sources import load
from ..pages.typeset import typeset
from ..rounds.commands.beta import round_views
from ..rounds.commands.stories import story_of
from ..rounds.pages.page import beta_facts
from ..rounds.results import BetaRound
from ..runs.folders import Run
from ..runs.stored import stored_result
from .desk import Asked, Desk
from .folder import NotFound
from .reading import answers_about


def show(desk: Desk, run: Run) -> Response:
    result = stored_result(BetaRound, run)
    story = story_of(run)
    if not desk.folder.holds_rounds(story):
        raise NotFound("This story's reactions lie outside the folder.")
    return desk.page("beta", run=run, asked=answers_about(desk, run), **beta_facts(result, round_views(story, result)))


def reactions(desk: Desk, asked: Asked) -> Response:
    """These are there even for a round that was held before Readthrough, or on another machine."""
    for story in desk.folder.stories():
        for one in story.rounds():
            if (desk.folder.name_of(story.folder), str(one.number)) == (asked.fields.get("story"), asked["round"]):
                runs = (r for r in desk.folder.runs() if r.record.job == "beta" and r.store.parent == story.folder)
                own = (r for r in runs if r.has_result and stored_result(BetaRound, r).round == one.number)
                documents = [load(path) for path in one.reactions().values()]
                written = [typeset(document, document.whole, (), ()) for document in documents]
                return desk.page("round", story=story, round=one, run=next(own, None), written=written)
    raise NotFound("There is no such round in this folder.")
