"""`meaning`."""

from ...driving.drafts import Draft, open_draft
from ...driving.job import Job, unwatched
from ...driving.running import start
from ...driving.settings import Options, choose_model
from ...errors import InputError
from ...minds.usage import guess_tokens
from ..meaning import Meaning, MeaningInputs, check_meaning, without_model
from ..rulings import JUDGES
from . import own_commands as commands
from .depths import JUDGING

MEANING = Job(
    "meaning",
    MeaningInputs,
    Meaning,
    unwatched(lambda inputs, judges: check_meaning(inputs.old, inputs.new, judges), JUDGING.for_judges),
    lambda inputs: (
        JUDGES * (900 + 2 * guess_tokens(inputs.old.text)),
        JUDGES * (200 + guess_tokens(inputs.old.text) // 3),
    ),
    when_rough="it can object to a change, but misses too many to clear one",
    role="judge",
    needs=lambda inputs: {"entailment"} if inputs.old.language == "en" else set(),
)


def meaning(
    old: Draft,
    new: Draft,
    *,
    use_model: bool = True,
    screen: str | None = None,
    language: str | None = None,
    options: Options | None = None,
) -> Meaning:
    """Check that `new` says what `old` does. Without `use_model`, give only the changes and alarms."""
    options = options or Options()
    first = open_draft(old, language, empty=True)
    second = open_draft(new, first.document.language, empty=True)
    if not (first.document.blocks or second.document.blocks):
        raise InputError("There is no text in either version.")
    if not use_model or first.document.text == second.document.text:
        return without_model(first.document, second.document)
    for version in (first, second):
        commands.screen(screen, version.document, version.place.path)
    inputs = MeaningInputs(old=first.document, new=second.document)
    return start(MEANING, inputs, second.place, choose_model(options), options)
