"""Notes to sign and send: an editor picks from a reading's or a round's findings, and adds their own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from starlette.responses import Response

from ..driving.front import Front
from ..errors import InputError
from ..findings import signed
from ..findings.finding import Finding
from ..findings.wording import label_of
from ..reading.commands import exporting as of_readings
from ..reading.results import Reading
from ..reading.signs import findings_of
from ..rounds.commands import exporting as of_rounds
from ..rounds.results import BetaRound
from ..runs.folders import Run
from ..runs.stored import stored_result
from ..text.builder import plain_document
from ..text.comment import Comment
from ..text.document import Document
from ..text.printable import one_line
from .desk import Asked, Desk, Told

_OWN_NOTES = 12


@dataclass(frozen=True)
class _Sendable:
    title: str
    document: Document
    findings: list[Finding]
    is_counted: bool
    commented: Callable[[Sequence[Comment], Front], bytes]


def _sendable(run: Run) -> _Sendable:
    if run.has_result and run.record.job == "read":
        reading = stored_result(Reading, run)
        commented = partial(of_readings.with_comments, reading, run)
        return _Sendable(reading.title, reading.document, findings_of(reading), reading.counted, commented)
    if run.has_result and run.record.job == "beta":
        result = stored_result(BetaRound, run)
        book = of_rounds.book_of(run)
        findings = [*result.findings, *(result.check.slips if result.check else ())]
        return _Sendable(result.title, book.document, findings, False, partial(of_rounds.with_comments, book, run))
    raise InputError("Notes are sent from a finished reading or round.")


def show(desk: Desk, asked: Asked) -> Response:
    run = desk.folder.run(asked["run"])
    found = _sendable(run)
    label = partial(label_of, counted=found.is_counted)
    return desk.page(
        "send", run=run, found=found, label_of=label, first_wording=signed.first_wording, own=range(1, _OWN_NOTES + 1)
    )


def download(desk: Desk, asked: Asked) -> Response:
    from ..formats.word.comments import comment_on_copy

    run = desk.folder.run(asked["run"])
    found = _sendable(run)
    if not (name := one_line(asked["name"])):
        raise InputError("Give the name that the notes are to go under.")
    notes = [
        signed.on_finding(one, asked[f"words-{one.id}"], with_voices=bool(asked["voices"]) and not found.is_counted)
        for one in found.findings
        if asked[f"send-{one.id}"]
    ]
    for number in range(1, _OWN_NOTES + 1):
        if asked[f"own-{number}"]:
            notes.append(signed.own_note(asked[f"own-{number}"], asked[f"about-{number}"], found.document))
    if not signed.in_order(notes):
        raise InputError("Tick a finding, or write a note of your own.")
    stem = run.source.stem if run.source else "draft"
    if asked["as"] == "letter":
        letter = plain_document(signed.as_letter(notes, name, found.title), found.document.language)
        return desk.download(f"{stem}.letter.docx", comment_on_copy(letter, []))
    told = Told()
    content = found.commented(signed.as_comments(notes, name, found.document), told)
    return desk.download(f"{stem}.notes{told.copy_mark}.docx", content)
