"""What a job is."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from ..minds.brief import Mind
from ..minds.choice import ModelInfo
from ..readers.progress import Watcher
from ..runs.folders import Run
from ..runs.result import Result
from ..storage import Stored
from .front import Front

I = TypeVar("I", bound=Stored)  # noqa: E741
R = TypeVar("R", bound=Result)
S = TypeVar("S")


@dataclass(frozen=True)
class Depths(Generic[S]):
    """The two ways of taking a job's steps. This is the one place where one of them is chosen."""

    full: Callable[[Mind], S]
    rough: Callable[[Mind], S]

    def for_model(self, mind: Mind, model: ModelInfo) -> S:
        return self.rough(mind) if model.rough else self.full(mind)

    def for_judges(self, mind: Mind, model: ModelInfo) -> S:
        return self.full(mind) if model.judges else self.for_model(mind, model)


@dataclass(frozen=True)
class Work(Generic[I, S, R]):
    run: Callable[[I, S, Watcher], Awaitable[R]]
    steps: Callable[[Mind, ModelInfo], S]

    def __call__(self, inputs: I, mind: Mind, model: ModelInfo, watcher: Watcher) -> Awaitable[R]:
        return self.run(inputs, self.steps(mind, model), watcher)


def unwatched(run: Callable[[I, S], Awaitable[R]], steps: Callable[[Mind, ModelInfo], S]) -> Work[I, S, R]:
    return Work(lambda inputs, taken, _: run(inputs, taken), steps)


@dataclass(frozen=True)
class Job(Generic[I, R]):
    name: str
    inputs: type[I]
    result: type[R]
    work: Work[I, Any, R]
    tokens: Callable[[I], tuple[int, int]]
    """Roughly how many go in and come out."""
    commit: Callable[[Run, I, R, Front], R] | None = None
    """Writes the job's files, if it has any, and gives the result with where they are."""
    when_rough: str = "it tells concrete writing from abstract, and little more"
    """How far to trust the built-in model at this job."""
    role: str = "reader"
    needs: Callable[[I], set[str]] = lambda _: {"chat"}
    """Which of the built-in models, chat and entailment, it uses."""
    conversation: bool = False
    """Whether it goes on over many commands, a turn at a time, so that its cost is told only once."""
    incidental: tuple[str, ...] = ()
    """Inputs that may change while a run waits, and leave it the same run."""
    sequels: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By a seat, the later ones that its relay agent may go on to, since it has seen nothing that they must not."""
