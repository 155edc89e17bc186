"""What a story's earlier runs and its author's decisions bring to a new one."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ...runs.stored import stored_result
from ...storage import make_folder
from ...text.document import Span
from ..manuscript import read_chapters
from ..results import BetaRound, Continuity, EarlierRound, PanelReader
from ..story import DECISIONS, Story
from ..tags import to_do_around
from .stories import runs_of

_ID = re.compile(r"\b[0-9a-f]{5}\b")
_NEXT_ID = rf"(?:,? and|,| &)? {_ID.pattern}(?= ?(?:$|[,.:;!(–—-]|and\b|&|because|since|{_ID.pattern}))"
_DISMISSES = re.compile(
    rf"\bdismiss(?:ed)?:? (?:slips? )?{_ID.pattern}(?:{_NEXT_ID})*|{_ID.pattern}[ :–—-]+(?:is )?dismiss(?:ed)?\b"
)
_UNDECIDED = re.compile(r"(?:\bnot|n['’]t|never|maybe|perhaps|might|whether|should i)\b[^,;]*$")


def _ids_dismissed(line: str) -> Iterator[str]:
    """Only those that stand right beside the word, in a sentence that decides something."""
    for said in re.findall(r"[^.?]+[.?]?", re.sub(r"[`*_\[\]#]", "", line.lower())):
        for found in _DISMISSES.finditer(said):
            if not (said.endswith("?") or _UNDECIDED.search(said[: found.start()])):
                yield from _ID.findall(found[0])


def dismissed_in(story: Story, results: Sequence[BetaRound]) -> dict[str, str | None]:
    """A line of the author's decisions that has the word and a slip's id, and is not a to-do."""
    decisions = story.decisions()
    names: list[str] = []
    for line in re.finditer(r".+", decisions):
        dismissed = list(_ids_dismissed(line[0]))
        if dismissed and to_do_around(Span(*line.span(), line[0]), decisions) != " ":
            names += dismissed
    if not names:
        return {}
    checks = [stored_result(Continuity, run).check for run in runs_of(story, "continuity") if run.has_result]
    checks += [result.check for result in results if result.check]
    about = {slip.id: slip.about for check in checks for slip in check.slips}
    return {name: about.get(name) for name in names}


def readers_of(results: Sequence[BetaRound], number: int) -> list[PanelReader]:
    """Each persona's latest whole reading of that round, or else their latest. `results` are newest first."""
    readers: dict[str, PanelReader] = {}
    for result in reversed(results):
        for reader in result.readers if result.round == number else ():
            if reader.reaction or reader.persona.slug not in readers:
                readers[reader.persona.slug] = reader
    return list(readers.values())


def round_before(story: Story, number: int, results: Sequence[BetaRound], language: str) -> EarlierRound | None:
    """The last that anyone read. One with no snapshot has no text to compare."""
    for earlier in reversed(story.rounds()):
        if earlier.number < number and earlier.reactions() and earlier.snapshot():
            own = [result for result in results if result.round == earlier.number]
            chapters = read_chapters(earlier.snapshot(), language)
            has_notes = bool(own) and len(own[0].chapters) == len(chapters) and "own_words" not in own[0].lacks
            return EarlierRound(
                number=earlier.number,
                chapters=chapters,
                readers=readers_of(results, earlier.number) if has_notes else [],
                findings=own[0].findings if has_notes else [],
            )
    return None


def decisions_file(folder: Path, mode: int) -> str:
    """It is made empty, and never written to."""
    make_folder(folder, mode)
    with suppress(FileExistsError):
        (folder / DECISIONS).touch(mode, exist_ok=False)
    return str(folder / DECISIONS)
