"""A reading as remarks in the margin."""

import re
from collections.abc import Iterator, Sequence

from ...findings.finding import Finding, Voice
from ...findings.wording import COUNTED_LABELS, LABELS, label_of, quoted
from ...readers.notes import ATTENTION, Note
from ...readers.people import NAMES
from ...text.comment import EDITOR, PRODUCT, Comment, FoundComment
from ...text.document import Span
from ..results import Reader, Reading, Witness
from ..signs import findings_of

_SKIMMER = "The skimmer"
_LEADS = [*map(str.capitalize, ATTENTION.values()), *LABELS.values(), *COUNTED_LABELS]
_OURS = re.compile(rf"(?:{'|'.join(_LEADS)})(?:, [a-z ]+)*\. |On finishing: |I came to find out: ")


def reading_comments(reading: Reading, *, every_note: bool = False) -> list[Comment]:
    comments = _simulated_comments(reading, every_note=every_note)
    for person in reading.people:
        comments += _of_person(person, reading)
    return comments


def _of_person(person: Witness, reading: Reading) -> Iterator[Comment]:
    document = reading.document
    for note in person.notes:
        lines = [note.got, "I stopped reading here.", person.why_stopped] if note.quit else [note.got]
        if text := "\n".join(filter(None, lines)):
            place = document.passages[note.passage - 1] if note.passage else document.units(document.whole)[-1]
            yield Comment(person.name, person.initial, text, note.span or place)


def _simulated_comments(reading: Reading, *, every_note: bool) -> list[Comment]:
    units = reading.document.units(reading.document.whole)
    model = reading.model.name if reading.model else "a model"
    about = "\n".join([reading.summary, f"The readers were simulated by {model}.", *reading.caveats])
    comments = [Comment(PRODUCT, "RT", about, units[0])]
    if skim := reading.skim:
        who = "A skimmer" if reading.counted else "I"
        decision = f"{who} would{'' if skim.would_open else ' not'} open this. {skim.why}"
        comments.append(Comment(_SKIMMER, "Sk", decision, skim.span or units[0]))
    for reader in reading.readers:
        remarks = _remarks(reader, reading, units, reader.all_notes if every_note else [])
        comments += [Comment(reader.name, reader.initial, text, span) for text, span in remarks]
    for finding in findings_of(reading):
        comments += _of_finding(finding, reading, with_voices=not every_note)
    for criterion in reading.criteria:
        said = "\n".join([f"{criterion.name}: {criterion.label.lower()}.", *criterion.testimony])
        comments.append(Comment(PRODUCT, "RT", said, criterion.places[0].span if criterion.places else units[0]))
    return comments


def _of_finding(finding: Finding, reading: Reading, *, with_voices: bool) -> Iterator[Comment]:
    """A reader's words go on the place where they said them."""
    initials = {reader.name: reader.initial for reader in reading.readers}
    for voice in finding.who:
        if voice.real or not with_voices:
            continue
        places = [place.span for place in finding.places if place.passage == voice.passage]
        lines = [f"{label_of(finding, counted=reading.counted)}. {voice.words}"]
        if voice.expected and finding.is_trouble:
            lines.append(f"Expected: {voice.expected}")
        if voice.left or voice.would_have_left:
            lines.append("Patience would run out here." if reading.counted else _stopped(voice))
        if voice.after_leaving:
            lines.append("Read as a favour, after leaving.")
        span = places[0] if places else reading.document.passages[voice.passage - 1]
        yield Comment(voice.name, initials[voice.name], "\n".join(lines), span)
    if finding.check:
        for place, other in zip(finding.places, reversed(finding.places), strict=True):
            said = f"{LABELS[finding.check]}, found by a check of the whole draft. {finding.about}"
            yield Comment(PRODUCT, "RT", f"{said}\nSee {quoted(other.span)} ({other.origin}).", place.span)


def _stopped(voice: Voice) -> str:
    return "This is what made me stop reading." if voice.left else "This is what would have made me stop."


def by_real_people(comments: Sequence[FoundComment], readings: Sequence[Reading]) -> list[FoundComment]:
    """Those that no export of `readings` holds. A friend may share a reader's name, or open with the same word."""
    exports = (_simulated_comments(reading, every_note=every) for reading in readings for every in (False, True))
    ours = {_letters(comment.text) for export in exports for comment in export}
    for reading in readings:
        elsewhere = [person for person in reading.people if not person.id.startswith("word:")]
        ours |= {_letters(comment.text) for person in elsewhere for comment in _of_person(person, reading)}
    real = [comment for comment in comments if _letters(comment.text) not in ours]
    if any(comment.author == PRODUCT for comment in real):
        # It was exported from a reading that is not here, so only the names and the shape can tell.
        names = {*NAMES, *(reader.name for reading in readings for reader in reading.readers)}
        real = [comment for comment in real if not (comment.author in names and _OURS.match(comment.text))]
    return [comment for comment in real if comment.author not in (PRODUCT, EDITOR, _SKIMMER)]


def _letters(text: str) -> str:
    """Word processors change a comment's spacing as they save it."""
    return "".join(filter(str.isalnum, text))


def _remarks(reader: Reader, reading: Reading, units: list[Span], notes: list[Note]) -> Iterator[tuple[str, Span]]:
    for note in notes:
        yield _said(note, counted=reading.counted), note.span or reading.document.passages[note.passage - 1]
    if reader.closing:
        yield f"On finishing: {reader.closing}", units[-1]
    if lookup := reader.lookup:
        lead = "Searched for" if reading.counted else "I came to find out"
        yield f"{lead}: {lookup.question}\n{lookup.account}", lookup.span or (lookup.tried or units)[0]


def _said(note: Note, *, counted: bool) -> str:
    lines = [f"{', '.join([note.attention.capitalize(), *note.manner])}. {note.got}"]
    lines += [f"{label}: {words}" for label, words in note.details.items()]
    if note.quit:
        lines.append("Patience would run out here." if counted else "I stopped reading here.")
    return "\n".join(lines)
