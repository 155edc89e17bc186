"""What changed in the readers' behaviour between two readings, and what is only noise."""

from collections.abc import Sequence

from ..findings.following import Versions
from ..readers.notes import Note
from ..text.alignment import align
from ..text.skim import skimmers_view
from ..text.words import counted
from .fates import fates_told, with_fates
from .results import Aligned, Reader, Reading, Revision, Reworded, Shift

_REAL_SHIFT = 1
"""Rough needles are fractions, and a smaller move than this is not worth a word."""


def compare(old: Reading, new: Reading, versions: Versions, redrawn: int | None) -> Revision:
    passages = [Aligned(old=p.old, new=p.new, changed=p.changed) for p in align(old.document, new.document)]
    leads = [(one.document.title, one.document.text[: one.document.whole.start]) for one in (old, new)]
    first = 1 if leads[0] != leads[1] else min(filter(None, (_first_change(passages), redrawn)), default=None)
    earlier = {reader.name: reader for reader in old.readers}
    pairs = [(earlier[reader.name], reader) for reader in new.readers if reader.name in earlier]
    pairs = [(was, now) for was, now in pairs if "failed" not in (was.status, now.status)]
    shifts = [shift for was, now in pairs for shift in _shifts(was, now, passages, first)]
    real: list[str] = []
    noise: list[str] = []
    for was, now in pairs:
        if told := _outcome(was, now, passages):
            left = [note.passage for note in (was.notes[-1:] + now.notes[-1:]) if note.quit]
            by_chance = bool(was.repeats or now.repeats) and not _left_elsewhere(was, now, passages)
            (noise if first is None or (left and min(left) < first) or by_chance else real).append(told)
    if old.skim and new.skim and old.skim.would_open != new.skim.would_open:
        told = f"the skimmer would {'now' if new.skim.would_open else 'no longer'} open it"
        (noise if _view(old) == _view(new) else real).append(told)
    for _, now in pairs:
        if mine := [shift for shift in shifts if shift.reader == now.name and not shift.noise]:
            shift = max(mine, key=lambda shift: abs(shift.new.needle - shift.old.needle))
            real.append(
                f"{now.name} went from {shift.old.attention} to {shift.new.attention} at passage {shift.new.passage}"
            )
    if stray := sum(shift.noise for shift in shifts):
        noise.append(f"attention moved at {stray} {'place' if stray == 1 else 'places'}")
    revision = Revision(
        previous=old.run,
        previous_page=old.page,
        changes=[
            Reworded(old=cut.text, new=added.text, passage=new.document.passage_at(added.start).number)
            for cut, added in versions.changes
        ],
        passages=passages,
        first_change=first,
        readers=old.readers,
        shifts=shifts,
        account=[],
    )
    revision = with_fates(revision, old, new, versions)
    fates = fates_told(revision, new)
    if chance := len(revision.by_chance):
        noise.append(f"{counted(chance, 'trouble')} came or went")
    account = _account(real, fates, noise, first, old.repeated or new.repeated)
    if new.section and first is None:
        account[0] = "Only this section was read again. It has not changed, so any difference is noise."
    return revision.model_copy(update={"account": account})


def _first_change(passages: list[Aligned]) -> int | None:
    reached = 0
    for pair in passages:
        if pair.changed:
            return pair.new or reached + 1
        reached = pair.new or reached
    return None


def _view(reading: Reading) -> list[str | None]:
    return [reading.document.title, *(glimpse.text for glimpse in skimmers_view(reading.document))]


def _shifts(was: Reader, now: Reader, passages: list[Aligned], first: int | None) -> list[Shift]:
    old: dict[int | None, Note] = {note.passage: note for note in was.notes}
    new: dict[int | None, Note] = {note.passage: note for note in now.notes}
    both = [(old[pair.old], new[pair.new]) for pair in passages if pair.old in old and pair.new in new]
    return [
        Shift(reader=now.name, old=a, new=b, noise=first is None or b.passage < first or _within_spread(was, now, a, b))
        for a, b in both
        if abs(a.needle - b.needle) >= _REAL_SHIFT and a.level != b.level
    ]


def _apart(old: Sequence[float], new: Sequence[float]) -> bool:
    return bool(old and new) and (min(new) > max(old) or max(new) < min(old))


def _within_spread(was: Reader, now: Reader, old: Note, new: Note) -> bool:
    return not _apart(was.needles(old.passage), now.needles(new.passage))


def _left_elsewhere(was: Reader, now: Reader, passages: list[Aligned]) -> bool:
    """Whether every read now ends later, or every one earlier, than any did before."""
    old, new = ({getattr(pair, side): at for at, pair in enumerate(passages)} for side in ("old", "new"))

    def ends(reader: Reader, place: dict[int, int]) -> list[float]:
        return [place[read.notes[-1].passage] if read.status == "quit" else len(passages) for read in reader.reads]

    return _apart(ends(was, old), ends(now, new))


def _outcome(was: Reader, now: Reader, passages: list[Aligned]) -> str | None:
    same = was.outcome == now.outcome
    if was.status == now.status == "quit":
        same = any((pair.old, pair.new) == (was.notes[-1].passage, now.notes[-1].passage) for pair in passages)
    return (
        None if same else f"{now.name}, who had {was.outcome.replace('did not find', 'not found')}, now {now.outcome}"
    )


def _account(real: list[str], fates: list[str], noise: list[str], first: int | None, repeated: bool) -> list[str]:
    if first is None:
        lead = "The text has not changed, so any difference from last time is noise."
    elif real:
        lead = f"Since last time: {'; '.join(real)}."
    elif any(fate.startswith(("Gone", "New")) for fate in fates):
        lead = "Since last time, the troubles have changed."
    else:
        lead = "The revision made no clear difference to how it was read."
    where = "With nothing changed" if first is None else "Before they could have seen any change"
    if repeated and first:
        where += ", or within the spread of their repeated reads"
    return [lead, *fates, *([f"{where}, {' and '.join(noise)}. That is noise."] if noise else [])]
