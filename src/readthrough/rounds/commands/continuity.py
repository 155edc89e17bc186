"""`beta --continuity`: the check by itself, on the text as it stands."""

from ...driving.front import Front
from ...driving.job import Job, Work
from ...driving.models import is_rough
from ...driving.running import start
from ...driving.settings import Options, choose_model
from ...driving.writing import write_in_run
from ...errors import InputError, Setting
from ...runs.folders import Run
from ...storage import mode_of
from ..estimate import check_tokens
from ..job import check_continuity
from ..manuscript import read_chapters
from ..pages.page import continuity_page
from ..results import CheckInputs, Continuity
from ..story import ROUNDS, Story
from .depths import DEPTHS
from .on_record import decisions_file, dismissed_in
from .stories import results_of, story_of, where, with_its_chapters_checked


def _commit(run: Run, inputs: CheckInputs, result: Continuity, front: Front) -> Continuity:
    story = story_of(run, inputs.file)
    folder = next((one.folder for one in reversed(story.rounds())), story.folder / ROUNDS)
    result = result.but(decisions=decisions_file(folder, mode_of(story.path)))
    return result.but(page=write_in_run(run, "page.html", continuity_page(result)))


CONTINUITY = Job(
    "continuity",
    CheckInputs,
    Continuity,
    Work(check_continuity, DEPTHS.for_model),
    lambda inputs: check_tokens(inputs.chapters),
    _commit,
    incidental=("dismissed",),
)


def continuity_of(story: Story, language: str | None, options: Options) -> Continuity:
    choice = choose_model(options)
    if is_rough(choice, options.front):
        raise InputError("A rough model cannot check continuity.", Setting("For one that can", "model"))
    story = with_its_chapters_checked(story, options.front)
    chapters = read_chapters(story.sources(), language)
    if not chapters:
        raise InputError(f"There is no prose to read in {story.folder}.")
    inputs = CheckInputs(
        title=story.title,
        chapters=chapters,
        file=story.file.name if story.file else None,
        dismissed=dismissed_in(story, results_of(story)),
    )
    place, store = where(story)
    return start(CONTINUITY, inputs, place, choice, options, store=store)
