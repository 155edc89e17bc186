"""A library call going on in the background, and the front through which a page follows it."""

import secrets
import threading
from collections.abc import Callable
from queue import SimpleQueue

from ..driving.front import Front
from ..errors import Notice, ReadthroughError, notice_of
from ..minds.faults import Stopped
from ..readers.progress import Progress
from ..runs.result import Result
from ..runs.waiting import Waiting
from .wording import AT_THE_DESK

_UNEXPECTED = "Readthrough met a fault of its own, which its terminal shows. Every answer so far is kept."


class Work(Front):
    def __init__(self, title: str, fields: dict[str, str], *, about: str | None, asks: bool) -> None:
        self.id = secrets.token_hex(6)
        self.title = title
        self._fields = fields
        self.about = about
        """The run on whose page it is shown, if it has no page of its own."""
        self.present = asks
        self.run: str | None = None
        self.notices: list[str] = []
        self.link: tuple[str, str] | None = None
        """An address that the user has to open, and why."""
        self.task: tuple[str, int, int] | None = None
        self.readers: dict[str, Progress] = {}
        self.question: str | None = None
        self.questions = 0
        self.error: str | None = None
        self.stopping = False
        self.done = threading.Event()
        self._answers = SimpleQueue[bool]()

    def start(self, call: Callable[[], Result], then: Callable[[], None]) -> None:
        """`then` follows if all went well. The thread dies with the server: a run can be stopped at any moment."""

        def work() -> None:
            try:
                self.run = call().run or None
            except Waiting as waiting:
                self.run = waiting.run
            except (ReadthroughError, OSError) as error:
                self.error = notice_of(error).worded(AT_THE_DESK)
            except BaseException:
                self.error = _UNEXPECTED
                raise
            finally:
                if not self.error:
                    then()
                self.done.set()

        threading.Thread(target=work, daemon=True).start()

    def repeats(self, other: "Work") -> bool:
        """Whether `other` only asks again for what is going on here, as a second click does."""
        return (self.title, self._fields) == (other.title, other._fields) and not self.done.is_set()

    def heed(self) -> None:
        if self.stopping:
            raise Stopped("Stopped, as you asked.")

    def tell(self, notice: Notice) -> None:
        self.notices.append(notice.worded(AT_THE_DESK))
        self.link = None

    def visit(self, address: str, why: str) -> None:
        self.link = (address, why)

    def begin(self, run: str) -> None:
        self.run = run

    def advance(self, task: str, done: int, total: int) -> None:
        self.heed()
        self.task = (task, done, total) if done < total else None

    def watch(self, progress: Progress) -> None:
        self.readers = self.readers | {progress.seat: progress}

    def confirm(self, question: str, *, default: bool) -> bool:
        if not self.present:
            return default
        self.questions += 1
        self.question = question
        return self._answers.get()

    def answer(self, number: int, *, yes: bool) -> None:
        """A second click on one question must not agree to the next."""
        if self.question and number == self.questions:
            self.question = None
            self._answers.put(yes)
