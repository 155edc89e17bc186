"""One question's back and forth, which a session and a review share. It never moves on by itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import Field, SkipValidation

from ..minds.brief import Brief, Mind, Prompt, Typed, as_command
from ..minds.faults import SeatFailed
from .grading import grade
from .manners import is_copied, is_too_thin
from .results import Attempt, Grade, Notebook, Question, Verdict
from .sections import Quote, Section, Source
from .wording import HELP, grade_text, progress_text, question_text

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
    quoted: Sequence[Quote] = Field(default=(), exclude=True)


@dataclass
class Dialogue:
    mind: Mind
    notebook: Notebook
    rough: bool
    onward: str = "Say next, redo, more or harder."
    at: datetime | None = None
    owed: str = ""
    """Said before the next prompt: a summary that no grade came to carry."""
    judge: int | None = None
    """Which of the run's models grades, where it has several."""
    _graders: int = 0

    async def say(self, text: str, stage: str, check: Callable[[Typed], None] | None = None, **shown: object) -> str:
        long = stage in ("question", "graded", "synthesis")
        fields = {
            "text": f"{self.owed}\n\n{text}".strip(),
            "stage": stage,
            "long_answer": long,
            "commands": list(COMMANDS),
            "leave": _LEAVE,
        }
        prompt = StudyPrompt.model_validate(fields | shown)
        typed = await self.mind.ask(Brief("learner", Typed, "", "", prompt.text, check=check, prompt=prompt))
        self.at, self.owed = typed.at, ""
        return typed.text.strip()

    async def put(
        self, question: Question, sources: Sequence[Source], lead: str, *, after: str = "", graded: bool = False
    ) -> Command:
        """Until the learner says where to go. `after` follows the first grade; `graded` starts with the waiting."""
        asked, attempt, thin = question_text(question), None, False
        text = lead if graded else f"{lead}\n\n{asked}"
        while True:
            shown = {
                "question": question.text,
                "grade": attempt and attempt.grade,
                "look_at": attempt.grade.reread if attempt else None,
                "section": question.section,
                "sources": sources,
                "quoted": attempt.grade.quotes if attempt else (),
            }
            said = await self.say(text, "graded" if graded else "question", None, **shown)
            command, again = COMMANDS.get(as_command(said)), "" if graded else f"\n\n{asked}"
            if command in _OWN_VERDICTS and attempt and attempt.grade.found is not None:
                attempt.grade.verdict = _OWN_VERDICTS[command]
                attempt.grade.by_learner = True
                text = f"Counted as {attempt.grade.verdict}, on your word.\n\n{self.onward}"
            elif command in ("help", "progress"):
                text = (HELP if command == "help" else progress_text(self.notebook)) + again
            elif command == "redo":
                text, graded = asked, False
            elif command and command not in _OWN_VERDICTS:
                return command
            elif is_copied(said, question.section.text):
                text, graded = (
                    f"Those are the source's words. Say it in your own, and apply it to one case.\n\n{asked}",
                    False,
                )
            elif not is_too_thin(said) and (result := await self._grade(question, said, sources)) is not None:
                if isinstance(result, str):
                    text, graded = f"{result}\n\n{asked}", False
                    continue
                self.notebook.attempts.append(
                    attempt := Attempt(question=question, answer=said, grade=result, at=self.at)
                )
                text, graded, after = "\n\n".join(filter(None, (grade_text(result), after, self.onward))), True, ""
            else:
                hint = f" It is in {question.rests_on[0].where}. Or say next." if thin else ""
                text, graded, thin = (
                    f"That is too little to grade. Say how you would reason it out.{hint}\n\n{asked}",
                    False,
                    True,
                )

    async def _grade(self, question: Question, answer: str, sources: Sequence[Source]) -> Grade | str | None:
        """The grade; None if the answer is too thin; or why there is none."""
        if self.rough:
            # The built-in mind grades no better than a count of shared words, which a heap of keywords passes.
            return Grade(verdict="unjudged", found=question.rests_on)
        self._graders += 1
        try:
            return await grade(question, answer, sources, self.mind, f"grader-{self._graders}", self.judge)
        except SeatFailed:
            return "The grader failed, through no fault of your answer. Give it again, or say next."
