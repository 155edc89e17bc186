"""How a job reaches whoever started it."""

from ..errors import Notice, Remedy, Wording
from ..minds.brief import Prompt
from ..readers.progress import Watcher


class Front(Watcher):
    """The library's front says nothing and takes every default. The others override this."""

    wording = Wording()
    present = False
    """Whether there is someone to ask."""
    offers_models = False
    """Whether a newcomer can be asked which model they want."""
    converses = False
    """Whether `converse` reaches anyone."""

    def say(self, text: str, *remedies: Remedy, about: str | None = None) -> None:
        self.tell(Notice(text, remedies, about))

    def tell(self, notice: Notice) -> None:
        """Something worth knowing while the job runs."""

    def begin(self, run: str) -> None:
        """The run with this id has started, or is being gone on with."""

    def heed(self) -> None:
        """Called before each call to a model. Raises Stopped if the user wants no more."""

    def confirm(self, question: str, *, default: bool) -> bool:
        return default

    def ask(self, question: str) -> str | None:
        """A line from the user, or None if there is nobody to ask."""
        return None

    def ask_secret(self, question: str) -> str | None:
        """As `ask`, for what must not be shown as it is typed."""
        return None

    def visit(self, address: str, why: str) -> None:
        """The user has to open this in a browser."""
        self.say(f"{why}: {address}")

    def converse(self, prompt: Prompt, refusal: str | None = None) -> str | None:
        """The user's answer to a job's own question, or None to leave the run waiting for it."""
        return None
