"""Run the real command in a folder that is then thrown away, and time it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from timeit import timeit
from typing import Any

from readthrough.errors import ReadthroughError


@dataclass(frozen=True)
class Timed:
    output: Any
    seconds: float
    ended: float
    gigabytes: float
    cpu_seconds: float


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def timed(folder: Path, *arguments: object) -> Timed:
    command = [sys.executable, "-m", "readthrough", *map(str, arguments), "--json"]
    started = time.monotonic()
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        _, status, used = os.wait4(process.pid, 0)
        ended = time.monotonic()
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode not in (0, 3):
            raise ReadthroughError(err.read().decode())
        unit = 1 if sys.platform == "darwin" else 1024
        return Timed(json.load(out), ended - started, ended, used.ru_maxrss * unit / 1e9, used.ru_utime + used.ru_stime)


def seconds_for(*works: Callable[[], object]) -> list[float]:
    """The median of five for each. They take turns, so that a busy spell on the machine falls on all alike."""
    turns = [[timeit(work, "import gc; gc.enable()", number=1) for work in works] for _ in range(5)]
    return [median(times) for times in zip(*turns, strict=True)]
