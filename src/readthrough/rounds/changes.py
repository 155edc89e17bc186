"""A round beside the one before it. The readers were told nothing of that one."""

from collections.abc import Sequence
from itertools import chain

from ..findings.finding import Finding
from ..findings.following import Versions, with_earlier_ids
from ..findings.gathering import gather
from ..text.document import Span
from .book import Book
from .results import Changes, EarlierRound, PanelReader
from .signs import signs_in

_MOST_OF_IT = 0.9


def beside(
    earlier: EarlierRound, findings: Sequence[Finding], panel: Sequence[PanelReader], book: Book
) -> tuple[list[Finding], Changes]:
    """With the findings under the ids that they had. A trouble has a fate only if one of its readers read both."""
    old = Book.of(earlier.chapters, book.document.title or "")
    versions = Versions.of(old.in_passages, book.in_passages)
    was = earlier.findings or gather(signs_in(earlier.readers, old), [], old.document)
    findings = with_earlier_ids(findings, was, versions)
    changed = _touched(versions.changes, book)
    changed_before = _touched(versions.backwards.changes, old)
    removed = [_removed_by(change, old) for change in versions.changes]
    within_chapters = [change for change, whole in zip(versions.changes, removed, strict=True) if not whole]
    names = [{reader.persona.name for reader in some if reader.reaction} for some in (earlier.readers, panel)]

    def is_followed(finding: Finding) -> bool:
        return finding.major and any(voice.name in names[0] & names[1] for voice in finding.who)

    before = {finding.id: finding for finding in was if finding.is_trouble}
    now = {finding.id: finding for finding in findings if finding.is_trouble}
    gone = [finding for name, finding in before.items() if name not in now and is_followed(finding)]
    new = [finding for name, finding in now.items() if name not in before and is_followed(finding)]
    by_chance = [one.id for one in gone if not _could_follow(one, changed_before)]
    by_chance += [one.id for one in new if not _could_follow(one, changed)]
    changes = Changes(
        earlier=earlier.number,
        chapters=_touched(within_chapters, book),
        removed=list(chain(*removed)),
        gone=gone,
        still=[name for name, finding in now.items() if name in before and (finding.major or before[name].major)],
        new=[finding.id for finding in new],
        by_chance=by_chance,
    )
    return findings, changes


def _removed_by(change: tuple[Span, Span], old: Book) -> list[int]:
    """A cut's edges may be a few words off a chapter's, where two chapters open alike."""
    cut, added = change
    return [
        one.number
        for one in old.document.passages
        if min(one.end, cut.end) - max(one.start, cut.start) - len(added.text) >= _MOST_OF_IT * len(one.text)
    ]


def _touched(changes: Sequence[tuple[Span, Span]], book: Book) -> list[int]:
    """The chapters of the second version that have a change. A cut at a chapter's very start came before it."""
    chapters: set[int] = set()
    for cut, added in changes:
        start = added.start if added.text or not cut.text else max(0, added.start - 3)
        first, last = (
            book.document.passage_at(at).number for at in (start, max(start, added.end - 1) if added.text else start)
        )
        chapters.update(range(first, last + 1))
    return sorted(chapters)


def _could_follow(finding: Finding, changed: Sequence[int]) -> bool:
    """A promise can be kept anywhere."""
    if finding.kind == "let_down":
        return bool(changed)
    return any(voice.passage in changed for voice in finding.who) or any(
        place.passage in changed for place in finding.places
    )
