"""One question's back and forth, which a session and a review share. It never moves on by itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from pydantic import Field, SkipValidation

from ..minds.brief import Brief, Prompt, Typed, as_command
from ..minds.faults import SeatFailed
from ..readers.progress import Watcher
from .lines import Line, Paragraph, as_text
from .manners import is_copied, is_too_thin
from .results import Attempt, Grade, Grader, Notebook, Question, Verdict
from .sections import Quote, Section, Source
from .steps import Steps
from .wording import HELP, grade_lines, progress_lines, question_lines

Command = Literal["next", "redo", "more", "harder", "synthesize", "help", "progress", "right", "partly", "wrong"]
_WORDS: dict[Command, tuple[str, ...]] = {
    "next": ("next", "got it"),
    "redo": ("redo", "retry", "let me try again"),
    "more": ("more",),
    "harder": ("harder", "push me"),
    "synthesize": ("synthesize", "synthesise", "summarize", "summarise", "wrap up", "i'm done", "i am done"),
    "help": ("help",),
    "progress": ("progress",),
    "right": ("right",),
    "partly": ("partly", "partly right", "partial"),
    "wrong": ("wrong",),
}
_OWN_VERDICTS: dict[Command | None, Verdict] = {"right": "complete", "partly": "partial", "wrong": "wrong"}
COMMANDS = {words: command for command, ways in _WORDS.items() for words in ways}
_LEAVE = ("quit", "exit")


class StudyPrompt(Prompt):
    stage: Literal["intake", "map", "question", "graded", "synthesis", "use"]
    question: str | None = None
    grade: Grade | None = None
    look_at: Quote | None = None
    """The place in a source that this turn is about."""
    choices: Sequence[str] = ()
    """The answers, where there are only a few."""
    section: Section | None = Field(default=None, exclude=True)
    sources: SkipValidation[Sequence[Source]] = Field(default=(), exclude=True)
    """For a page, which shows the section in its source."""
    lines: SkipValidation[Sequence[Line]] = Field(default=(), exclude=True)


@dataclass
class Asking:
    """Where one question stands."""

    question: Question
    sources: Sequence[Source]
    after: Paragraph = field(default_factory=list)
    """What is still to be said after a grade."""
    is_graded: bool = False
    attempt: Attempt | None = None
    was_thin: bool = False


@dataclass
class Dialogue:
    steps: Steps
    watcher: Watcher
    notebook: Notebook
    """The session so far. Each change replaces it."""
    onward: str = "Say next, redo, more or harder."
    grader: Grader | None = None
    """Who grades, where that is not the run's own model."""
    owed: Paragraph = field(default_factory=list)
    """Said before the next prompt: a summary that no grade came to carry."""
    _at: datetime | None = None

    def note(self, **changes: object) -> None:
        self.notebook = self.notebook.but(**changes)
        self.watcher.so_far(self.notebook)

    async def say(
        self, said: Sequence[Paragraph], stage: str, check: Callable[[Typed], None] | None = None, **shown: object
    ) -> str:
        fields = {
            "text": as_text(self.owed, *said),
            "lines": [line for paragraph in (self.owed, *said) for line in paragraph],
            "stage": stage,
            "long_answer": stage in ("question", "graded", "synthesis"),
            "commands": list(COMMANDS),
            "leave": _LEAVE,
        }
        prompt = StudyPrompt.model_validate(fields | shown)
        typed = await self.steps.mind.ask(Brief("learner", Typed, "", "", prompt.text, check=check, prompt=prompt))
        self._at = typed.at
        self.owed = []
        return typed.text.strip()

    async def put(self, asking: Asking, lead: Paragraph) -> Command:
        """Until the learner says where to go."""
        said = [lead]
        while True:
            typed = await self._ask(asking, said)
            command = COMMANDS.get(as_command(typed))
            attempt = asking.attempt
            if command in _OWN_VERDICTS and attempt and attempt.grade.found is not None:
                said = self._take_their_word(asking, attempt, _OWN_VERDICTS[command])
            elif command == "help":
                said = [HELP]
            elif command == "progress":
                said = [progress_lines(self.notebook)]
            elif command == "redo":
                said = []
                asking.is_graded = False
            elif command and command not in _OWN_VERDICTS:
                return command
            else:
                said = await self._hear(asking, typed)

    async def _ask(self, asking: Asking, said: list[Paragraph]) -> str:
        """Until it is graded, the question follows whatever else is said."""
        grade = asking.attempt.grade if asking.attempt else None
        return await self.say(
            said if asking.is_graded else [*said, question_lines(asking.question)],
            "graded" if asking.is_graded else "question",
            question=asking.question.text,
            grade=grade,
            look_at=grade.reread if grade else None,
            section=asking.question.section,
            sources=asking.sources,
        )

    def _take_their_word(self, asking: Asking, attempt: Attempt, verdict: Verdict) -> list[Paragraph]:
        grade = attempt.grade.model_copy(update={"verdict": verdict, "by_learner": True})
        asking.attempt = attempt.model_copy(update={"grade": grade})
        asking.is_graded = True
        self.note(attempts=[*self.notebook.attempts[:-1], asking.attempt])
        return [[Line(f"Counted as {verdict}, on your word.")], [Line(self.onward, "commands")]]

    async def _hear(self, asking: Asking, answer: str) -> list[Paragraph]:
        asking.is_graded = False
        if is_copied(answer, asking.question.section.text):
            return [[Line("Those are the source's words. Say it in your own, and apply it to one case.")]]
        try:
            grade = None if is_too_thin(answer) else await self._grade(asking, answer)
        except SeatFailed:
            return [[Line("The grader failed, through no fault of your answer. Give it again, or say next.")]]
        if grade is None:
            hint = f" It is in {asking.question.rests_on[0].where}. Or say next." if asking.was_thin else ""
            asking.was_thin = True
            return [[Line(f"That is too little to grade. Say how you would reason it out.{hint}")]]
        asking.attempt = Attempt(question=asking.question, answer=answer, grade=grade, at=self._at)
        asking.is_graded = True
        self.note(attempts=[*self.notebook.attempts, asking.attempt])
        after = asking.after
        asking.after = []
        return [grade_lines(grade), after, [Line(self.onward, "commands")]]

    async def _grade(self, asking: Asking, answer: str) -> Grade | None:
        if self.grader and self.grader.judge is None:
            return Grade.left_to_the_learner(asking.question)
        return await self.steps.grade(
            asking.question, answer, asking.sources, self.grader.judge if self.grader else None
        )
