"""The one function by which any result is printed."""

from functools import singledispatch

from ...runs.result import Result


@singledispatch
def show_result(result: Result) -> None:
    """Each job's module registers how its result reads."""
    raise NotImplementedError(type(result))
