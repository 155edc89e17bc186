"""Threads, turns and slips in sentences that code writes from the record."""

from collections.abc import Sequence
from itertools import groupby

from ..findings.finding import Finding
from ..findings.wording import listed, quoted, sentence
from .results import Thread, Turn
from .tags import Tagged

CHAPTER = "chapter"


def chapters_named(numbers: Sequence[int]) -> str:
    """As in: chapters 2, 5 to 8 and 11."""
    parts: list[str] = []
    for _, run in groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0]):
        own = [str(number) for _, number in run]
        parts += [f"{own[0]} to {own[-1]}"] if own[2:] else own
    return f"{CHAPTER}{'s' if len(set(numbers)) > 1 else ''} {listed(parts)}"


def where(finding: Finding) -> str:
    numbers = [*(place.passage for place in finding.places), *(voice.passage for voice in finding.who)]
    return chapters_named(numbers).capitalize()


def tag_told(tagged: Tagged) -> str:
    if tagged.fix_did_not_take:
        return f"You ticked this off, and the fix did not take: {sentence(tagged.basis or '')}"
    if tagged.tag == "locked":
        return f"Locked, by your decision: {sentence(tagged.basis or '')}"
    return f"A matter of taste: {sentence(tagged.basis)}" if tagged.basis else "A matter of taste: it is the premise."


def fate_told(thread: Thread) -> str:
    fates = {
        "answered": f"answered in chapter {thread.answered}",
        "dropped": f"never answered, and {listed(list(thread.minded))} minded",
        "open": "still open at the end, and nobody minded",
        "faded": "the readers let it go, with no answer that they noticed",
    }
    said = f"Opened in chapter {thread.opened}; {fates[thread.fate]}."
    if thread.quiet and thread.fate != "faded":
        said += f" Nobody thought of it in {chapters_named(range(thread.quiet[0], thread.quiet[1] + 1))}."
    return said


def turn_told(turn: Turn) -> str:
    said = [f"It comes in chapter {turn.chapter}." if turn.chapter else "The check did not find where it comes out."]
    early = sorted((one for one in turn.foreseen if one.chapter), key=lambda one: one.chapter or 0)
    for chapter, same in groupby(early, lambda one: one.chapter):
        said.append(f"{listed([one.name for one in same])} guessed it at the end of chapter {chapter}.")
    if never := [one.name for one in turn.foreseen if not one.chapter]:
        said.append(f"{listed(never)} did not." if early else "Nobody saw it coming.")
    return " ".join(said if turn.foreseen else [*said, "No guesses were judged."])


def slip_told(slip: Finding) -> str:
    first, second = slip.places
    places = f"Chapter {first.passage} has {quoted(first.span)}, and chapter {second.passage} has {quoted(second.span)}"
    return f"{sentence(slip.about or 'These disagree')} {places} [{slip.id}]."
