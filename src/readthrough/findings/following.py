"""Which findings of an earlier version are gone, which are still there, and which are new."""

from collections.abc import Sequence

from ..text.alignment import changed_sentences
from ..text.document import Document, Span
from .finding import Finding, Place
from .gathering import with_distinct_ids

_GAP = 20


def with_earlier_ids(
    findings: Sequence[Finding], earlier: Sequence[Finding], old: Document, new: Document
) -> list[Finding]:
    """The same finding keeps its id, and no other takes one that was used."""
    changes = changed_sentences(old, new)
    pairs = [
        (likeness, at, was.id)
        for at, now in enumerate(findings)
        for was in earlier
        if (likeness := _likeness(was, now, changes, old, new))
    ]
    kept: dict[int, str] = {}
    for _, at, name in sorted(pairs, key=lambda pair: -pair[0]):
        if at not in kept and name not in kept.values():
            kept[at] = name
    renamed = with_distinct_ids([*earlier, *findings])[len(earlier) :]
    return [finding.model_copy(update={"id": kept.get(at, finding.id)}) for at, finding in enumerate(renamed)]


def _likeness(was: Finding, now: Finding, changes: Sequence[tuple[Span, Span]], old: Document, new: Document) -> int:
    """At the very same words, any trouble is the same trouble. Nearby, or at new words, it must be of the same kind."""
    if was.is_trouble != now.is_trouble:
        return 0
    same_kind = was.kind == now.kind or (was.check is not None and was.check == now.check)
    spans = [span for place in was.places if (span := _now_at(place, changes, old, new)).text]
    shared = [span for span in spans if any(span.overlaps(place.span) for place in now.places)]
    if any(span.text == place.text for span in shared for place in was.places):
        return 2 * len(shared) + int(same_kind)
    is_near = any(new.passage_at(span.start).number == now.places[0].passage for span in spans)
    return int(same_kind and (is_near or bool(shared)))


def _now_at(place: Place, changes: Sequence[tuple[Span, Span]], old: Document, new: Document) -> Span:
    """Its words in the new text, or those that replaced them. It is empty if they were cut."""
    start = place.start
    end = place.end
    for cut, added in changes:
        shift = _next_sentence(added, new) - _next_sentence(cut, old)
        if cut.start <= place.start:
            start = added.start if place.start < cut.end else place.start + shift
        if cut.start < place.end:
            end = added.end if place.end <= cut.end else place.end + shift
    return new.span(start, max(start, end))


def _next_sentence(run: Span, document: Document) -> int:
    """Where the unchanged text after a run begins."""
    rest = document.text[run.end : run.end + _GAP]
    return run.end + len(rest) - len(rest.lstrip())
