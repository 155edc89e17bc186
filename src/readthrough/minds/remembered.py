"""What the user has found out about their models: how each did at its audition, and any price that they gave."""

from collections.abc import Callable
from pathlib import Path
from uuid import uuid4

from pydantic import BaseModel, Field, computed_field

from ..locks import file_lock
from ..storage import Stored, as_json, home, read_record, write_atomically


class Fitness(BaseModel):
    """What was not tried, because the model's answers could not be used, is False."""

    answers_validly: bool
    tells_dull_from_vivid: bool = False
    finds_a_fault_of_order: bool = False
    keeps_a_long_prompt: bool = False
    sees_pictures: bool = False

    @computed_field  # type: ignore[prop-decorator]
    @property
    def rough(self) -> bool:
        return not (self.answers_validly and self.tells_dull_from_vivid)

    @property
    def small(self) -> bool:
        return self.rough or not self.finds_a_fault_of_order

    @computed_field  # type: ignore[prop-decorator]
    @property
    def verdict(self) -> str:
        if self.rough:
            fault = "tell dull writing from vivid" if self.answers_validly else "give answers that can be used"
            return (
                f"It could not {fault}, so it gets the rough steps: counts of how concrete the writing is, "
                "with no reader's words, no grades and no judgement of meaning."
            )
        fit = "It is fit to read, edit and coach."
        if self.small:
            fit = (
                "It can say where a piece drags, but it missed a plain fault of order, so take what it finds as rough."
            )
        if self.keeps_a_long_prompt:
            return fit
        return (
            f"{fit} It lost the start of a 4,000-word text, so it is good only for short pieces until its server "
            "is given a larger context (for Ollama, OLLAMA_CONTEXT_LENGTH)."
        )


class Price(BaseModel):
    """Dollars for a million tokens."""

    input: float = Field(ge=0, allow_inf_nan=False)
    output: float = Field(ge=0, allow_inf_nan=False)


class Remembered(Stored):
    auditions: dict[str, Fitness] = {}
    prices: dict[str, Price] = {}
    installation: str = Field(default_factory=lambda: uuid4().urn)
    """A random name, by which ChatGPT's settings tell this computer from the user's others."""


def _path() -> Path:
    return home("config") / "models.json"


def remembered() -> Remembered:
    return read_record(_path(), Remembered) if _path().exists() else Remembered()


def remember(change: Callable[[Remembered], object] = lambda _: None) -> Remembered:
    with file_lock(_path().with_suffix(".lock")):
        known = remembered()
        change(known)
        write_atomically(_path(), as_json(known))
    return known
