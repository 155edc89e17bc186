"""`ask`."""

from ..driving.settings import Options
from ..errors import InputError
from ..readers.answers import Answers
from ..reading.commands.asking import ask_readers
from ..reading.commands.past_readings import reading_run
from ..rounds.commands.beta import BETA, ask_panel


def ask(who: str, question: str, *, run: str | None = None, options: Options | None = None) -> Answers:
    """Put a question to a reader (by initial or name), "skimmer" or "all", of the latest reading or of `run`."""
    options = options or Options()
    if not question.strip():
        raise InputError('Give a question, such as "Where did I lose you?"')
    earlier = reading_run(run, skims=True, panels=True)
    options.front.say(f"Asking about {earlier.record.title} (run {earlier.id}).")
    put_to = ask_panel if earlier.record.job == BETA.name else ask_readers
    return put_to(earlier, who, question, options)
