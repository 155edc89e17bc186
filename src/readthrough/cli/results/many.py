"""Each job's results on many pieces, as a sheet."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...editing.commands.on_many import Compared, Measured
from ...editing.meaning import Meaning
from ...errors import Notice
from ...findings.finding import Place
from ...findings.wording import label_of, told, told_as_counts
from ...reading.table import Row, Table
from ...runs.waiting import Waiting
from ...text.document import within
from ...text.words import shortened
from ..output import shortest
from ..sheets import Cell, Remark, Sheet
from ..wording import FLAGGED
from .measuring import KINDS

_VERDICTS = {"clean": "kept", "drift": "changed", "escalate": "check it"}


def _failure(file: Path | None, why: str) -> Remark:
    return Remark(file, (), "Not read", why)


def of_readings(table: Table, *, is_of_changes: bool) -> Sheet:
    rows: list[Sequence[Cell]] = []
    none = "None that comes of the changes." if is_of_changes else "None."
    for row in table.rows:
        worst = " ".join(filter(None, (row.why, row.worst))) or (none if row.page else "")
        if unmet := [one for one in row.criteria if one.outcome == "absent"]:
            worst += f" {unmet[0].label}: {', '.join(one.name for one in unmet)}."
        rows.append((row.piece, row.who_left or "Not read", worst, row.page and str(shortest(Path(row.page)))))
    remarks = [remark for row in table.rows for remark in _of_row(row)]
    columns = ("Piece", "Who left where", "Its worst finding", "Its reading")
    return Sheet(columns, rows, table.as_data(), remarks, is_of_changes)


def _of_row(row: Row) -> list[Remark]:
    file = Path(row.file) if row.file else None

    def at(place: Place | None, kinds: tuple[str, ...], title: str, text: str) -> Remark:
        if place is None or file is None:
            return Remark(file, kinds, title, text)
        own = (file if file.is_dir() else file.parent) / place.origin.file if place.origin.file else file
        return Remark(own, kinds, title, text, place.origin.line, place.text)

    remarks = [_failure(file, row.why)] if row.why else []
    for finding in row.findings:
        kinds = tuple(filter(None, (finding.kind, finding.check, "major" if finding.major else None)))
        text = told_as_counts(finding) if row.counted else told(finding)
        place = next((place for place in finding.places if place.start in row.changed), finding.places[0])
        remarks.append(at(place, kinds, label_of(finding, counted=row.counted), text))
    for one in row.criteria:
        if one.outcome != "found":
            title = f"{one.name}: {one.label.lower()}"
            named = ("absent",) if one.outcome == "absent" else ()
            remarks.append(at(next(iter(one.places), None), named, title, " ".join(one.testimony)))
    return remarks


def of_counts(measured: Sequence[Measured], *, is_of_changes: bool) -> Sheet:
    columns = ["Piece", "Words", "Grade", "Fog", "Ease", "Findings", "Note"]
    if is_of_changes:
        columns[5:6] = ["Grade before", "Findings in the changes"]
    sheet = Sheet(columns, [], [], lists_remarks=is_of_changes)
    for one in measured:
        counts = one.counts
        file = one.piece.path
        if isinstance(counts, Notice):
            sheet.remarks.append(_failure(file, counts.worded(FLAGGED)))
            continue
        before = [one.before.grade if one.before else None] if is_of_changes else []
        note = " ".join(filter(None, (counts.why_withheld, *counts.warnings)))
        figures = (counts.words, counts.grade, counts.fog, counts.ease, *before, len(counts.findings))
        sheet.rows.append((one.piece.name, *figures, note))
        earlier = {"before": one.before and one.before.as_data()} if is_of_changes else {}
        sheet.data.append({"source": one.piece.name} | counts.as_data() | earlier)
        for spot in counts.findings:
            line = one.document and one.document.origin_at(spot.start).line
            said = ", ".join(filter(None, (shortened(spot.text, 14), spot.detail)))
            sheet.remarks.append(Remark(file, (spot.kind,), KINDS[spot.kind], said, line or None, spot.text))
    return sheet


def of_meanings(compared: Sequence[Compared]) -> Sheet:
    sheet = Sheet(("Piece", "Meaning", "Changes", "Flagged words", "In short"), [], [], lists_remarks=True)
    for one in compared:
        outcome = one.outcome
        data: dict[str, Any]
        if isinstance(outcome, Notice):
            why = outcome.worded(FLAGGED)
            data = {"why": why}
            sheet.rows.append((one.piece.name, "failed", None, None, why))
            sheet.remarks.append(_failure(one.piece.path, why))
        elif isinstance(outcome, Waiting):
            data = outcome.as_data()
        else:
            data = outcome.as_data()
            counts = (len(outcome.changes), len(outcome.alarms))
            sheet.rows.append((one.piece.name, _VERDICTS[outcome.verdict], *counts, outcome.summary))
            sheet.remarks += _of_meaning(one, outcome)
        sheet.data.append({"source": one.piece.name} | data)
    return sheet


def _of_meaning(one: Compared, meaning: Meaning) -> list[Remark]:
    versions = one.versions
    assert versions
    old = versions.old
    new = versions.new

    def at(offset: int | None, title: str, text: str) -> Remark:
        if offset is None or not new.blocks:
            return Remark(one.piece.path, (meaning.verdict,), title, text)
        block = within(new.blocks, min(offset, len(new.text) - 1), len(new.text))[0]
        return Remark(one.piece.path, (meaning.verdict,), title, text, block.origin.line, new.text[offset : block.end])

    def now(offset: int | None) -> int | None:
        """An objection's place is in the earlier text."""
        if offset is None or not within(old.blocks, offset, offset + 1):
            return None
        return versions.now_at(Place.of(old.span(offset, offset + 1), old)).start

    remarks = [at(alarm.at, "Flagged", str(alarm)) for alarm in meaning.alarms if not alarm.answered]
    remarks += [at(now(objection.at), "Objection", str(objection)) for objection in meaning.objections]
    if remarks or meaning.verdict == "clean":
        return remarks
    return [at(versions.changes[0][1].start if versions.changes else None, "Not cleared", meaning.summary)]
