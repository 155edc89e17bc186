"""The steps that a strong model and the built-in one do differently."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from . import glance, lookup, skim_gate, timed
from .results import Reader, Reading, Skim
from .rough.readers import RoughReaders
from .sitting import Sitting


@dataclass(frozen=True)
class Steps:
    skim: Callable[[Sitting, str | None], Awaitable[Skim]]
    react: timed.React
    glance: Callable[[Sitting, Reader], Awaitable[None]]
    look_up: Callable[[Sitting, Reader, str | None], Awaitable[None]]
    caveats: Callable[[Reading], list[str]]


def steps_for(sitting: Sitting) -> Steps:
    if not sitting.rough:
        return Steps(skim_gate.skim, timed.react, glance.glance, lookup.look_up, lambda _: [])
    rough = RoughReaders(sitting)
    return Steps(rough.skim, rough.react, rough.glance, rough.look_up, _rough_caveats)


def _rough_caveats(reading: Reading) -> list[str]:
    if reading.quick:
        caveats = ["Its skimmer is a count of what a glance at the top of the page takes in."]
    else:
        caveats = [
            "Left out, as beyond it: the readers' own words, what they expected and remembered, "
            "the check against your gist, the sketch of the writer, and opinions."
        ]
    if reading.repeated:
        caveats.append("Its repeats vary only its worked examples, so the spread is narrower than people's would be.")
    if reading.kind == "reference" and not reading.quick:
        caveats.append("It looks things up by matching words, so check that what it found is the answer.")
    return caveats
