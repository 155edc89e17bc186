"""What a draft's latest reading found, for the editor to start from."""

from ...driving.drafts import Place as Where
from ...driving.front import Front
from ...errors import Setting
from ...findings.finding import Finding, Place
from ...findings.following import Versions
from ...runs.folders import known_runs, store_for
from ...runs.result import Result
from ...runs.stored import stored_result
from ...text.document import Document
from ...text.words import counted

_FIRST = ("lost", "bored")


class _Read(Result):
    """As much of a stored reading as an edit needs."""

    document: Document
    quick: bool = False
    counted: bool = False
    findings: list[Finding] = []


def troubles_in(document: Document, place: Where, front: Front) -> list[Finding]:
    """Those whose words are still there. Counts are nobody's trouble, and no model is shown what real people said."""
    runs = known_runs(store_for(place.path)) if place != Where() else []
    for run in runs:
        if (run.record.job, run.source, run.record.address) != (
            "read",
            place.path,
            place.address,
        ) or not run.has_result:
            continue
        reading = stored_result(_Read, run)
        if reading.quick or reading.counted:
            continue
        versions = Versions.of(reading.document, document)
        found = [moved for one in reading.findings if one.is_trouble and (moved := _in_this_text(one, versions))]
        if found:
            front.say(
                f"Starting from {counted(len(found), 'trouble')} in reading {run.id}.",
                Setting("To edit without them", "no_reading"),
            )
        return sorted(found, key=lambda finding: finding.kind not in _FIRST)
    return []


def _in_this_text(finding: Finding, versions: Versions) -> Finding | None:
    who = [voice for voice in finding.who if not voice.real]
    spans = [versions.now_at(place) for place in finding.places]
    if not (who or finding.check) or [span.text for span in spans] != [place.text for place in finding.places]:
        return None
    return finding.model_copy(update={"who": who, "places": [Place.of(span, versions.new) for span in spans]})
