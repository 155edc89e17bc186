"""A reader's answer to a question from the author."""

from pydantic import BaseModel, Field, field_validator

from ..minds.brief import Said
from ..runs.result import Result
from ..text.words import count_words

NOT_NOTED = "I didn't note that."
_UNDER_WORDS = 150


class Answer(BaseModel):
    name: str
    initial: str | None
    answer: str | None
    """None if this reader's seat failed."""


class Answers(Result):
    question: str
    reading: str
    answers: list[Answer]


class Replied(BaseModel):
    answer: Said = Field(description="Your answer, in under 120 words.")

    @field_validator("answer")
    @classmethod
    def _short(cls, answer: str) -> str:
        if count_words(answer) >= _UNDER_WORDS:
            raise ValueError(f"this is {count_words(answer)} words; keep it under 120")
        return answer
