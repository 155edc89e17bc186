"""Set what the readers made of each criterion beside what the check found."""

from collections.abc import Mapping, Sequence

from ..findings.finding import Place
from ..text.document import Document
from .criteria import Assessed, Check, Criterion, Judgement, Seen
from .results import Reader

_MOST_PLACES = 3


def assessed(
    criteria: Sequence[Criterion],
    readers: Sequence[Reader],
    checks: Mapping[int, Check],
    document: Document,
    *,
    is_part: bool,
) -> list[Assessed]:
    results = []
    for number, criterion in enumerate(criteria, 1):
        result = Assessed(name=criterion.name, asks=criterion.asks, check=checks.get(number), is_of_a_section=is_part)
        groups = {"found": result.found, "doubted": result.doubted, "never_found": result.never_found}
        for reader in readers:
            if said := _of_reader(reader, number, document):
                groups[said[0]].append(said[1])
        results.append(result)
    return results


def _of_reader(reader: Reader, number: int, document: Document) -> tuple[Judgement, Seen] | None:
    """One who did not finish has only their marks, and cannot be said never to have found it."""
    marks = [one for note in reader.all_notes for one in note.bearings if one.criterion == number]
    last = next((one for one in reader.judged if one.criterion == number), None)
    if last is None and not marks:
        has_finished = reader.closing or reader.closing_after_leaving
        return ("never_found", Seen(name=reader.name, words=None)) if has_finished else None
    judgement: Judgement = "found" if any(mark.convinced for mark in marks) else "doubted"
    if last:
        judgement = last.judgement
    marks.sort(key=lambda mark: mark.convinced != (judgement == "found"))
    spans = [] if judgement == "never_found" else [mark.span for mark in marks if mark.span]
    places = [Place.of(span, document) for span in dict.fromkeys(spans)][:_MOST_PLACES]
    return judgement, Seen(name=reader.name, words=last.words if last else None, places=places)
