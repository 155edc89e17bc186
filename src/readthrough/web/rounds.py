"""Beta rounds: a run's heat map, and the reactions as the story's folder has them."""

from starlette.responses import Response

from ..driving.answers import answers_about
from ..formats.sources import load
from ..pages.typeset import typeset
from ..rounds import wording
from ..rounds.commands.beta import round_views
from ..rounds.commands.exporting import exported_round
from ..rounds.commands.stories import story_of
from ..rounds.pages.page import beta_facts
from ..rounds.results import BetaRound, Continuity
from ..runs.folders import Run
from ..runs.stored import stored_result
from .desk import Asked, Desk, Told
from .folder import NotFound


def show(desk: Desk, run: Run) -> Response:
    result = stored_result(BetaRound, run)
    story = story_of(run)
    if not desk.folder.holds_rounds(story):
        raise NotFound("This story's reactions lie outside the folder.")
    return desk.page(
        "beta", run=run, story=story, asked=answers_about(run), **beta_facts(result, round_views(story, result))
    )


def show_continuity(desk: Desk, run: Run) -> Response:
    return desk.page("continuity", run=run, story=story_of(run), result=stored_result(Continuity, run), words=wording)


def export(desk: Desk, asked: Asked) -> Response:
    run = desk.folder.run(asked["run"])
    suffix = ".md" if asked["as"] == "md" else ".docx"
    if run.record.job != "beta" or not run.has_result or not desk.folder.holds_rounds(story_of(run)):
        raise NotFound("There is no such round in this folder.")
    told = Told()
    content = exported_round(run, suffix, told)
    number = stored_result(BetaRound, run).round
    return desk.download(f"{run.record.title}.round-{number}{told.copy_mark}{suffix}", content)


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
