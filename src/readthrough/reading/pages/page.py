"""A reading as one page."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ...findings.letter import Paragraph
from ...pages.render import macros, render_page
from ...pages.typeset import Aside, Highlight, typeset_passages
from ...readers.answers import Answers
from ...readers.notes import Jotting, Note
from ...readers.progress import Progress
from ...readers.questions import Question
from ...text.diff import pieces
from ...text.skim import skimmers_view
from ...text.trust import COSTLY
from ..results import Aligned, Reader, Reading, Witness
from ..signs import findings_of
from .wording import shared_facts


@dataclass(frozen=True)
class Cell:
    passage: int | None
    """The passage of this draft that the cell jumps to."""
    number: int | None
    """Its number in the version that was read; None if that version lacks it."""
    note: Note | Jotting | None
    changed: bool
    noise: bool = False
    spread: Sequence[float] = ()
    """Its needle in each repeated read."""


@dataclass(frozen=True)
class Strip:
    index: int
    reader: Reader | Witness | Progress
    when: str
    cells: list[Cell]


@dataclass(frozen=True)
class Section:
    number: int
    html: Markup
    changed: bool
    leavers: list[tuple[int, Reader | Witness]]


@dataclass(frozen=True)
class Thread:
    """A reader's question, drawn from where it was raised to where it was closed."""

    index: int
    reader: Reader
    question: Question
    last: int


def reading_page(reading: Reading, asked: Sequence[Answers] = ()) -> str:
    facts = reading_facts(reading)
    return render_page(
        "reading/pages/reading.html.j2", ["reading/pages/reading.js"], earlier=_earlier(reading), asked=asked, **facts
    )


def _earlier(reading: Reading) -> str | None:
    """A link to the reading before. One that is beside this stays good when the folder is moved."""
    if not (reading.revision and reading.revision.previous_page):
        return None
    page = Path(reading.revision.previous_page)
    is_beside = reading.page is not None and Path(reading.page).parent.parent == page.parent.parent
    return f"../{page.parent.name}/{page.name}" if is_beside else page.absolute().as_uri()


def reading_facts(reading: Reading) -> dict[str, Any]:
    return {
        "letter": reading.letter or [Paragraph.of("opening", reading.summary), *_since(reading)],
        "threads": _threads(reading),
        "pieces": pieces,
        "strips": _strips(reading),
        "sections": _sections(reading),
        **shared_facts(reading),
    }


def _since(reading: Reading) -> list[Paragraph]:
    """What a summary that was stored without a letter leaves out."""
    return [Paragraph.of("change", line) for line in reading.revision.account[1:]] if reading.revision else []


def _threads(reading: Reading) -> list[Thread]:
    """A question that was forgotten, or answered on the next page, is not worth a line."""
    threads = []
    for index, reader in enumerate(reading.readers):
        for question in reader.questions:
            last = question.closed or len(reader.all_notes)
            if (
                question.is_promise
                or question.let_down
                or (question.fate != "forgotten" and last > question.raised + 1)
            ):
                threads.append(Thread(index, reader, question, last))
    return threads


def _notes(reader: Reader | Witness) -> Sequence[Note | Jotting]:
    return reader.all_notes if isinstance(reader, Reader) else reader.notes


def strip_so_far(index: int, reader: Progress) -> Strip:
    notes = {note.passage: note for note in reader.notes}
    return Strip(index, reader, "", [Cell(None, n, notes.get(n), False) for n in range(1, reader.passages + 1)])


def _everyone(reading: Reading) -> list[Reader | Witness]:
    return [*reading.readers, *reading.people]


def _spread(reader: Reader | Witness, passage: int | None) -> list[float]:
    return reader.needles(passage) if isinstance(reader, Reader) and reader.repeats else []


def _strips(reading: Reading) -> list[Strip]:
    revision = reading.revision
    columns = [Aligned(old=None, new=passage.number, changed=False) for passage in reading.document.passages]
    columns = revision.passages if revision else columns
    earlier = {reader.name: reader for reader in revision.readers} if revision else {}
    noisy = {(shift.reader, shift.new.passage) for shift in revision.shifts if shift.noise} if revision else set()

    def note(reader: Reader | Witness, number: int | None) -> Note | Jotting | None:
        return next((note for note in _notes(reader) if number and note.passage == number), None)

    strips = []
    for index, reader in enumerate(_everyone(reading)):
        if isinstance(reader, Reader) and not reading.timed:
            continue
        if was := earlier.get(reader.name) if isinstance(reader, Reader) else None:
            strips.append(
                Strip(
                    index,
                    was,
                    "before",
                    [Cell(c.new, c.old, note(was, c.old), c.changed, False, _spread(was, c.old)) for c in columns],
                )
            )
        cells = [
            Cell(c.new, c.new, note(reader, c.new), c.changed, (reader.name, c.new) in noisy, _spread(reader, c.new))
            for c in columns
        ]
        strips.append(Strip(index, reader, "now" if was else "", cells))
    return strips


def _highlights(reading: Reading) -> list[Highlight]:
    found = [Highlight(glimpse, "seen") for glimpse in skimmers_view(reading.document)]
    if reading.skim and reading.skim.span:
        found.append(Highlight(reading.skim.span, "decided"))
    for index, reader in enumerate(reading.readers):
        pointed = [note.span for note in reader.all_notes] + [reader.lookup and reader.lookup.span]
        found += [Highlight(span, f"noted by-{index}") for span in pointed if span]
        found += [Highlight(span, f"stuck kept-{index}") for span in (reader.recall.stuck if reader.recall else [])]
    for index, person in enumerate(reading.people, len(reading.readers)):
        found += [Highlight(note.span, f"noted by-{index}") for note in person.notes if note.span]
    for finding in findings_of(reading):
        found += [Highlight(place.span, f"at-{finding.id}") for place in finding.places]
    found += [Highlight(pull.span, f"pull{pull.strength}") for pull in reading.pulls]
    found += [Highlight(kept.span, f"memorable{kept.strength}") for kept in reading.memorable]
    for signal in reading.ledger.signals if reading.ledger else ():
        style = "portable" if signal.kind == "portable" else "free"
        found.append(Highlight(signal, "costly" if signal.kind in COSTLY else style))
    return found


def _sections(reading: Reading) -> list[Section]:
    document = reading.document
    parts = macros("pages/parts.html.j2")
    asides = [
        Aside(
            note.span.end if note.span else document.passages[note.passage - 1].end,
            parts.note(index, reader, note),
        )
        for index, reader in enumerate(_everyone(reading))
        for note in _notes(reader)
        if note.passage and note.got
    ]
    for finding in findings_of(reading):
        for number, place in enumerate(finding.places, 1):
            anchor = Markup('<span class="anchor" id="place-{}-{}"></span>').format(finding.id, number)
            asides.append(Aside(min(place.end, document.block_at(place.start).end), anchor))
            if finding.check:
                asides.append(Aside(place.end, macros("reading/pages/findings.html.j2").check_note(finding, number)))
    changed = {pair.new for pair in reading.revision.passages if pair.changed} if reading.revision else set()
    sections = []
    for passage, html in zip(document.passages, typeset_passages(document, _highlights(reading), asides), strict=True):
        leavers = [
            (index, reader)
            for index, reader in enumerate(_everyone(reading))
            if any(note.quit and note.passage == passage.number for note in reader.notes)
        ]
        sections.append(Section(passage.number, html, passage.number in changed, leavers))
    return sections
