"""A coach and a learner taking turns. At any of them the learner can ask about the source."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field, SkipValidation

from ..minds.brief import Brief, Prompt, Typed
from ..minds.faults import SeatFailed
from ..readers.progress import Watcher
from .hearing import AT_ONCE, Heard, heard
from .lines import Line, Paragraph, as_text
from .phrases import Phrases
from .results import Grade, Notebook, Question, Setting
from .sections import Quote, Section, Source
from .steps import Steps
from .wording import reply_lines

Stage = Literal["intake", "map", "question", "graded", "synthesis", "use"]
_LEAVE = ("quit", "exit")


class StudyPrompt(Prompt):
    stage: Stage
    question: str | None = None
    grade: Grade | None = None
    look_at: Quote | None = None
    """The place in a source that this turn is about."""
    choices: Sequence[str] = ()
    """The answers, where there are only a few."""
    kept: str | None = None
    """What the learner last wrote, if it was sent back or could not be graded."""
    can_retry: bool = False
    can_go_back: bool = False
    section: Section | None = Field(default=None, exclude=True)
    sources: SkipValidation[Sequence[Source]] = Field(default=(), exclude=True)
    """For a page, which shows the section in its source."""
    lines: SkipValidation[Sequence[Line]] = Field(default=(), exclude=True)


@dataclass
class Dialogue:
    steps: Steps
    watcher: Watcher
    notebook: Notebook
    """The session so far. Each change replaces it."""
    setting: Setting
    words: Phrases = field(default_factory=Phrases)
    owed: Paragraph = field(default_factory=list)
    """Said before the next prompt: a summary that no grade came to carry."""
    typed: Typed = field(default_factory=lambda: Typed(text=""))
    """The learner's last turn."""
    replies: int = 0
    """How many of their questions have been answered."""
    _last_asked: str | None = None

    @property
    def is_replaying_format_1(self) -> bool:
        """Then nothing may come of the last turn that did not when it was typed, or later turns would go astray."""
        return self.typed.format == 1

    def note(self, **changes: object) -> None:
        self.notebook = self.notebook.but(**changes)
        self.watcher.so_far(self.notebook)

    def line(self, name: str, /, **facts: object) -> Paragraph:
        return [Line(self.words(name, **facts))]

    async def turn(
        self, said: Sequence[Paragraph], stage: Stage, check: Callable[[Typed], None] | None = None, **shown: object
    ) -> Heard:
        fields = {
            "text": as_text(self.owed, *said),
            "lines": [line for paragraph in (self.owed, *said) for line in paragraph],
            "stage": stage,
            "long_answer": stage in ("question", "graded", "synthesis"),
            "commands": AT_ONCE,
            "leave": _LEAVE,
        }
        prompt = StudyPrompt.model_validate(fields | shown)
        self.typed = await self.steps.mind.ask(Brief("learner", Typed, "", "", prompt.text, check=check, prompt=prompt))
        self.owed = []
        return heard(self.typed)

    async def say(
        self, said: Sequence[Paragraph], stage: Stage, check: Callable[[Typed], None] | None = None, **shown: object
    ) -> Heard:
        """Until they say something that is not a question. After a reply, only the last paragraph is said again."""

        def unless_a_question(typed: Typed) -> None:
            if check and heard(typed).kind != "question":
                check(typed)

        while (given := await self.turn(said, stage, unless_a_question, **shown)).kind == "question":
            said = [await self.reply(given.text, None, self.steps), said[-1]]
        return given

    async def reply(
        self, asked: str, question: Question | None, steps: Steps, here: Section | None = None
    ) -> Paragraph:
        try:
            reply = await steps.helper.reply(asked, self._last_asked, question, here, self.setting)
        except SeatFailed as failure:
            return self.line("coach_failed", why=failure)
        self._last_asked = asked
        self.replies += 1
        return reply_lines(reply, self.words)
