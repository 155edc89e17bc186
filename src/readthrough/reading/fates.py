"""What became of an earlier reading's troubles. One that nobody could have met this time has no fate."""

from ..findings.finding import Finding
from ..findings.following import Versions
from ..findings.wording import in_brief
from .results import Reading, Revision
from .signs import findings_of

_NAMED = 4


def with_fates(revision: Revision, old: Reading, new: Reading, versions: Versions) -> Revision:
    if old.counted != new.counted:
        return revision
    was = {finding.id: finding for finding in findings_of(old) if finding.is_trouble}
    now = {finding.id: finding for finding in new.findings if finding.is_trouble}
    missing = [finding for name, finding in was.items() if name not in now]
    gone = [finding for finding in missing if _would_show(finding, new, versions)]
    added = [one for name, one in now.items() if name not in was and _would_show(one, old, versions.backwards)]
    first = revision.first_change

    def could_follow(finding: Finding) -> bool:
        return first is not None and (finding.kind == "let_down" or finding.places[-1].passage >= first)

    fates = {
        "gone": gone,
        "unmet": [finding for finding in missing if finding not in gone],
        "still": [name for name in now if name in was],
        "new": [finding.id for finding in added],
        "by_chance": [finding.id for finding in (*gone, *added) if not could_follow(finding)],
    }
    return revision.model_copy(update=fates)


def _would_show(finding: Finding, other: Reading, versions: Versions) -> bool:
    """Whether the other reading would have this finding, if its cause were in that text."""
    span = versions.now_at(finding.places[-1 if finding.check else 0])
    if not span.text:
        return True
    if finding.check:
        return "check" not in other.lacks and any(reader.status != "failed" for reader in other.readers)
    names = {voice.name for voice in finding.who}
    readers = [reader for reader in other.readers if other.counted or reader.name in names]
    if finding.kind == "let_down":
        return any(reader.closing or reader.closing_after_leaving for reader in readers)
    passage = other.document.passage_at(span.start).number
    return any(reader.glance or len(reader.all_notes) >= passage for reader in readers)


def fates_told(revision: Revision, new: Reading) -> list[str]:
    groups = {
        "Gone": revision.gone,
        "Still there": [finding for finding in new.findings if finding.id in revision.still],
        "New": [finding for finding in new.findings if finding.id in revision.new],
        "Not put to the test this time": revision.unmet,
    }
    sentences = []
    for fate, group in groups.items():
        names = [in_brief(finding, counted=new.counted) for finding in group if finding.id not in revision.by_chance]
        if len(names) > _NAMED:
            names[_NAMED:] = [f"The page has {len(names) - _NAMED} more."]
        if names:
            sentences.append(f"{fate}: {' '.join(names)}")
    return sentences
