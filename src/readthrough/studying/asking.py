"""One question's back and forth, which a session and a review share. It never moves on by itself."""

from dataclasses import dataclass, field

from ..minds.brief import as_command
from ..minds.faults import SeatFailed
from ..text.words import count_words
from .dialogue import Dialogue
from .hearing import Command, Heard
from .lines import Line, Paragraph
from .manners import is_copied, is_too_thin
from .results import Attempt, Grade, Help, Question, Verdict
from .steps import Hints, Steps
from .wording import grade_lines, help_lines, progress_lines, question_lines, quoted_lines, where_to_look

_OWN_VERDICTS: dict[Command | None, Verdict] = {"right": "complete", "partly": "partial", "wrong": "wrong"}
_ONWARD: tuple[Command, ...] = ("next", "more", "harder", "synthesize")
_YES = ("yes", "y", "yep", "yeah", "it was", "yes it was", "sim")
_A_REPLY_AT_MOST = 4
"""So few words, when they are asked which was meant, are a reply to that and not a new answer."""


@dataclass
class Asking:
    question: Question
    talk: Dialogue
    steps: Steps
    """Those that grade and help with this question."""
    after: Paragraph = field(default_factory=list)
    """What is still to be said after a grade."""
    onward: str = "onward"
    attempt: Attempt | None = None
    is_graded: bool = False
    _help: list[Help] = field(default_factory=list)
    _hints: Hints | None = None
    _rung: int = 0
    _kept: str | None = None
    """Their last answer, if it has no grade."""
    _aside: str | None = None
    """What they last wrote, if it was not taken for an answer. `answer` can still have it graded."""
    _is_in_doubt: bool = False
    _has_failed: bool = False

    async def put(self, lead: Paragraph) -> Command:
        """Until the learner says where to go."""
        said = [lead]
        while True:
            given = await self._ask(said)
            if given.command in _ONWARD:
                if "hint" in self._help and self.attempt is None:
                    self._record("", Grade(verdict="unjudged"))
                return given.command
            said = await self._take(given)

    async def _ask(self, said: list[Paragraph]) -> Heard:
        """Until it is graded, the question follows whatever else is said."""
        talk = self.talk
        grade = self.attempt.grade if self.attempt else None
        if not (self.is_graded or self._is_in_doubt):
            said = [*said, question_lines(self.question, talk.words)]
            if not (talk.notebook.attempts or self._help):
                said.append([Line(talk.words("if_stuck"), "commands")])
        return await talk.turn(
            said,
            "graded" if self.is_graded else "question",
            question=self.question.text,
            grade=grade,
            look_at=grade.reread if grade else None,
            section=self.question.section,
            sources=talk.setting.sources,
            kept=self._aside if self._is_in_doubt else self._kept,
            can_retry=self._has_failed,
            choices=("answer", "ask") if self._is_in_doubt else (),
        )

    async def _take(self, given: Heard) -> list[Paragraph]:
        talk = self.talk
        command = given.command
        if self._is_in_doubt and command is None and count_words(given.text) <= _A_REPLY_AT_MOST:
            command = "answer" if as_command(given.text) in _YES else None
            if command is None and given.kind != "question":
                return [talk.line("which_was_meant")]
        self._is_in_doubt = False
        if command in _OWN_VERDICTS and self.attempt and self.attempt.grade.found is not None:
            return self._take_their_word(self.attempt, _OWN_VERDICTS[command])
        if command == "answer" and (meant := self._aside or self._kept):
            return await self._hear(meant, is_surely_an_answer=True)
        if command == "redo" and self._kept and self._has_failed and not talk.is_replaying_format_1:
            return await self._hear(self._kept, is_surely_an_answer=True)
        if given.kind == "question":
            return await self._reply(given.text)
        if command == "ask" and (meant := self._aside or self._kept):
            return await self._reply(meant)
        if given.kind == "doubt":
            return self._in_doubt(given.text)
        if command == "redo":
            self.is_graded = False
            return []
        if command in ("hint", "explain", "show"):
            return await self._give(command)
        if command == "ask":
            return [talk.line("ask_what")]
        if command == "progress":
            return [progress_lines(talk.notebook, talk.words)]
        if command in ("help", "back", "answer"):
            return [help_lines(talk.words)]
        return await self._hear(given.text)

    async def _reply(self, asked: str) -> list[Paragraph]:
        self._aside = asked
        self.helped("ask")
        still_open = None if self.is_graded else self.question
        return self._then_onward(await self.talk.reply(asked, still_open, self.steps, self.question.section))

    def _then_onward(self, said: Paragraph) -> list[Paragraph]:
        return [said, [Line(self.talk.words(self.onward), "commands")]] if self.is_graded else [said]

    def _in_doubt(self, text: str) -> list[Paragraph]:
        self._aside = text
        self._is_in_doubt = True
        return [self.talk.line("which_was_meant")]

    def helped(self, kind: Help) -> None:
        if kind not in self._help:
            self._help.append(kind)

    def _record(self, answer: str, grade: Grade, *, replacing: bool = False) -> Attempt:
        attempts = self.talk.notebook.attempts
        self.attempt = Attempt(
            question=self.question, answer=answer, grade=grade, at=self.talk.typed.at, help=self._help
        )
        self.talk.note(attempts=[*(attempts[:-1] if replacing else attempts), self.attempt])
        return self.attempt

    def _take_their_word(self, attempt: Attempt, verdict: Verdict) -> list[Paragraph]:
        talk = self.talk
        grade = attempt.grade.model_copy(update={"verdict": verdict, "by_learner": True})
        self.attempt = attempt.model_copy(update={"grade": grade})
        self.is_graded = True
        talk.note(attempts=[*talk.notebook.attempts[:-1], self.attempt])
        return self._then_onward(talk.line("on_your_word", verdict=talk.words(verdict)))

    async def _hear(self, answer: str, *, is_surely_an_answer: bool = False) -> list[Paragraph]:
        talk = self.talk
        is_a_retry = self._has_failed and self.attempt is not None and self.attempt.answer == answer
        self.is_graded = self._has_failed = False
        self._aside = None
        self._kept = answer
        if is_copied(answer, self.question.section.text):
            return [talk.line("copied")]
        try:
            grade = "too_thin" if is_too_thin(answer) else await self.steps.grade(self.question, answer, talk.setting)
        except SeatFailed as failure:
            self._has_failed = True
            self._record(answer, Grade(verdict="unjudged"), replacing=is_a_retry)
            return [talk.line("grader_failed", why=failure), talk.line("after_a_failure")]
        if grade == "asks" and not is_surely_an_answer:
            self._kept = None
            return self._in_doubt(answer)
        if isinstance(grade, str):
            return [talk.line("too_thin")]
        self._kept = None
        self.is_graded = True
        graded = grade_lines(self._record(answer, grade, replacing=is_a_retry), talk.words)
        after = self.after
        self.after = []
        return [graded, *self._then_onward(after)]

    async def _give(self, kind: Help) -> list[Paragraph]:
        try:
            said = await {"hint": self._hint, "explain": self._explain, "show": self._show}[kind]()
        except SeatFailed as failure:
            return [self.talk.line("coach_failed", why=failure)]
        self.helped(kind)
        if self.attempt is None and kind != "hint":
            # So that it falls due, even if they go on without answering.
            self._record("", Grade(verdict="unjudged"))
        return self._then_onward(said)

    async def _hint(self) -> Paragraph:
        talk = self.talk
        if self._rung == 0:
            self._rung = 1
            return [where_to_look(self.question, talk.setting.sources, talk.words)]
        self._hints = self._hints or await self.steps.helper.hints(self.question, talk.setting)
        self._rung += 1
        if self._hints is None:
            return self._the_passage()
        if self._rung == 2:
            return talk.line("idea", words=self._hints.idea)
        return talk.line("parallel", words=self._hints.parallel) if self._rung == 3 else talk.line("no_more_hints")

    async def _explain(self) -> Paragraph:
        mistakes = self.attempt.mistakes if self.attempt else []
        taught = await self.steps.helper.explain(self.question, mistakes, self.talk.setting)
        if taught is None:
            return self._the_passage()
        rested_on = self.question.rests_on
        self.question = taught.question
        self.is_graded = self._has_failed = False
        self._hints = self._kept = self._aside = None
        self._rung = 0
        return [Line(taught.text), *quoted_lines(rested_on[:1])]

    async def _show(self) -> Paragraph:
        question = self.question
        if question.answer is None:
            return [*self.talk.line("no_model_answer"), *quoted_lines(question.rests_on)]
        shown = self.talk.line("model_answer", words=question.answer)
        return [*shown, *self.talk.line("rests_on"), *quoted_lines(question.rests_on)]

    def _the_passage(self) -> Paragraph:
        return [*self.talk.line("only_finds"), *quoted_lines(self.question.rests_on)]
