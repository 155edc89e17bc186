"""The ways a call can go wrong, by what should happen next."""

from ..errors import ReadthroughError


class InvalidAnswer(ReadthroughError):
    """Ask again, saying what to fix."""

    exit_code = 2


class Transient(ReadthroughError):
    """Wait, and ask again."""

    def __init__(
        self, message: str, *, wait: float | None = None, unreachable: bool = False, overloaded: bool = False
    ) -> None:
        super().__init__(message)
        self.wait = wait
        self.unreachable = unreachable
        self.overloaded = overloaded


class SeatFailed(ReadthroughError):
    """This seat has no answer. The others go on."""


class Unusable(SeatFailed):
    """The model answered, but with nothing that can be used."""

    def __init__(self, message: str, said: str = "") -> None:
        super().__init__(message)
        self.said = said


class Stopped(ReadthroughError):
    """No seat can go on for now. The run can be resumed."""
