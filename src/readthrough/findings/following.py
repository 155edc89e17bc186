"""Which findings of two versions of a draft are the same."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..text.alignment import changed_sentences
from ..text.document import Document, Span
from .finding import Finding, Place
from .gathering import with_distinct_ids

_GAP = 20


@dataclass(frozen=True)
class Versions:
    old: Document
    new: Document
    changes: Sequence[tuple[Span, Span]]

    @staticmethod
    def of(old: Document, new: Document) -> "Versions":
        return Versions(old, new, changed_sentences(old, new))

    @property
    def backwards(self) -> "Versions":
        return Versions(self.new, self.old, [(added, cut) for cut, added in self.changes])

    def touches(self, span: Span) -> bool:
        """Whether this stretch of the new text has changed words in it."""
        return any(added.overlaps(span) for _, added in self.changes)

    def precedes(self, finding: Finding) -> bool:
        """Whether a reader could have known of a change by then. A let-down is felt only at the end."""
        end = len(self.new.text) if finding.kind == "let_down" else finding.places[-1].end
        return any(added.start <= end for _, added in self.changes)

    def now_at(self, place: Place) -> Span:
        """Its words in the new text, even if they moved, or those that replaced them. It is empty if they were cut."""
        if self.old.text.count(place.text) == self.new.text.count(place.text) == 1:
            start = self.new.text.index(place.text)
            return self.new.span(start, start + len(place.text))
        start = place.start
        end = place.end
        for cut, added in self.changes:
            shift = _next_sentence(added, self.new) - _next_sentence(cut, self.old)
            if cut.start <= place.start:
                start = added.start if place.start < cut.end else place.start + shift
            if cut.start < place.end:
                end = added.end if place.end <= cut.end else place.end + shift
        return self.new.span(start, max(start, end))


def _next_sentence(run: Span, document: Document) -> int:
    """Where the unchanged text after a run begins."""
    rest = document.text[run.end : run.end + _GAP]
    return run.end + len(rest) - len(rest.lstrip())


def with_earlier_ids(findings: Sequence[Finding], earlier: Sequence[Finding], versions: Versions) -> list[Finding]:
    """The same finding keeps its id, and no other takes one that was used."""
    pairs = [
        (likeness, at, was.id)
        for at, now in enumerate(findings)
        for was in earlier
        if (likeness := _likeness(was, now, versions))
    ]
    kept: dict[int, str] = {}
    for _, at, name in sorted(pairs, key=lambda pair: -pair[0]):
        if at not in kept and name not in kept.values():
            kept[at] = name
    renamed = with_distinct_ids([*earlier, *findings])[len(earlier) :]
    return [finding.model_copy(update={"id": kept.get(at, finding.id)}) for at, finding in enumerate(renamed)]


def _likeness(was: Finding, now: Finding, versions: Versions) -> int:
    """At the very same words, any trouble is the same trouble. Nearby, or at new words, it must be of the same kind."""
    if was.is_trouble != now.is_trouble:
        return 0
    same_kind = was.kind == now.kind or (was.check is not None and was.check == now.check)
    spans = [span for place in was.places if (span := versions.now_at(place)).text]
    shared = [span for span in spans if any(span.overlaps(place.span) for place in now.places)]
    if any(span.text == place.text for span in shared for place in was.places):
        return 2 * len(shared) + int(same_kind)
    here = versions.new.passage_at(now.places[0].start)
    is_near = any(versions.new.passage_at(span.start) == here for span in spans)
    return int(same_kind and (is_near or bool(shared)))
