"""`ask`, of a reading."""

from ...driving.answers import asked_about
from ...driving.drafts import Place
from ...driving.front import Front
from ...driving.job import Job, unwatched
from ...driving.running import follow_up_model, start
from ...driving.settings import Options
from ...minds.usage import guess_tokens
from ...readers.answers import Answers
from ...runs.folders import Run
from ...runs.stored import stored_result
from ..asking import addressed, ask
from ..inputs import AskInputs
from ..results import Reading
from .depths import DEPTHS
from .exporting import with_pages


def _commit(run: Run, _: AskInputs, answers: Answers, front: Front) -> Answers:
    if about := asked_about(run, answers):
        with about[0].changing():
            with_pages(about[0], stored_result(Reading, about[0]), about[1])
    return answers


ASK = Job(
    "ask",
    AskInputs,
    Answers,
    unwatched(ask, DEPTHS.for_model),
    lambda inputs: (
        len(inputs.who) * (600 + guess_tokens(inputs.reading.document.text) // 2),
        len(inputs.who) * 200,
    ),
    _commit,
)


def ask_readers(earlier: Run, who: str, question: str, options: Options) -> Answers:
    reading = stored_result(Reading, earlier)
    inputs = AskInputs(reading=reading.but(people=[]), who=addressed(reading, who), question=question)
    choice, options = follow_up_model(earlier, options)
    return start(ASK, inputs, Place(earlier.source, earlier.record.address), choice, options, store=earlier.store)
