"""Commands that must not work at the same time take turns."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol, Self

from filelock import FileLock, Timeout

from .storage import PRIVATE, make_folder

POLL = 0.1


class Waiter(Protocol):
    def say(self, line: str) -> None: ...

    def heed(self) -> None: ...


def file_lock(path: Path) -> FileLock:
    """For what takes only a moment. The system lets go of a lock when its command dies."""
    make_folder(path.parent)
    return FileLock(path, mode=PRIVATE, thread_local=False)


class Lock:
    """For what may take long: whoever has to wait is told why, and can give up."""

    def __init__(self, path: Path, waiter: Waiter, why: str) -> None:
        self._lock = file_lock(path)
        self._waiter = waiter
        self._why = why
        self.waited = False

    def take(self) -> bool:
        """One try."""
        try:
            if not self._lock.is_locked:
                self._lock.acquire(blocking=False)
        except Timeout:
            if not self.waited:
                self._waiter.say(self._why)
            self.waited = True
            self._waiter.heed()
        return self._lock.is_locked

    def release(self) -> None:
        self._lock.release(force=True)

    def __enter__(self) -> Self:
        while not self.take():
            time.sleep(POLL)
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    @contextmanager
    def set_down(self) -> Iterator[None]:
        self.release()
        yield
        self.__enter__()
