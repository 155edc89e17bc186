"""A reading as files: its page and report, and Word comments or the report to hand on."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...driving.drafts import Place
from ...driving.front import Front
from ...driving.writing import write_for_user, write_in_run
from ...errors import InputError
from ...formats.parts.limits import read_file
from ...readers.answers import Answers
from ...runs.folders import Run
from ...runs.stored import stored_inputs
from ...text.comment import Comment
from ..inputs import ReadInputs
from ..pages.comments import reading_comments
from ..pages.page import reading_page
from ..pages.report import reading_report
from ..results import Reading


def with_pages(run: Run, reading: Reading, asked: Sequence[Answers] = ()) -> Reading:
    page = write_in_run(run, "page.html", reading_page(reading.but(page=str(run.folder / "page.html")), asked))
    return reading.but(page=page, report=write_in_run(run, "report.md", reading_report(reading)))


def check_export(file: str | os.PathLike[str] | None, draft: Path | None) -> Path | None:
    """Refuse a bad name before the reading, not after it."""
    if file is None:
        return None
    target = Path(file).expanduser().absolute()
    if target.suffix.lower() not in (".docx", ".md") or target.is_dir():
        raise InputError(f"Cannot export to {file}. Name a .docx file for Word comments, or a .md file for the report.")
    if not (target.parent.is_dir() and os.access(target.parent, os.W_OK)):
        raise InputError(f"Cannot export to {file}: {target.parent} is not a folder that can be written to.")
    if draft and draft.exists() and target.exists() and target.samefile(draft):
        raise InputError(f"{file} is the draft itself. Export to another name.")
    return target


def write_export(reading: Reading, run: Run, target: Path, front: Front, *, every_note: bool = False) -> None:
    check_export(target, run.source)
    content = exported(reading, run, target.suffix, front, every_note=every_note)
    write_for_user(target, content, front, Place(run.source).mode)
    front.say(f"Exported the reading of {run.record.title} (run {run.id}) to {target}.")


def exported(reading: Reading, run: Run, suffix: str, front: Front, *, every_note: bool = False) -> str | bytes:
    if suffix.lower() == ".md":
        return reading_report(reading)
    return with_comments(reading, run, reading_comments(reading, every_note=every_note), front)


def with_comments(reading: Reading, run: Run, comments: Sequence[Comment], front: Front) -> bytes:
    from ...formats.word.comments import comment_on_copy, comment_on_original

    draft = stored_inputs(ReadInputs, run).document if reading.section else reading.document
    source = run.source
    if source and source.suffix.lower() == ".docx":
        with suppress(InputError):
            if commented := comment_on_original(read_file(source), draft, comments):
                return commented
        front.say(f"{source.name} has changed or moved, so the comments are on a plain copy of the text that was read.")
    return comment_on_copy(draft, comments)
