"""A reading's notes, as findings are made from them."""

from ..findings.finding import Felt, Finding, Voice
from ..findings.gathering import Sign, gather
from ..findings.wording import sentence
from ..readers.notes import Note
from ..text.document import Document
from .results import Reader, Reading, Witness


def findings_of(reading: Reading) -> list[Finding]:
    """A reading that was stored with none has them gathered by code."""
    return reading.findings or gather(signs_in(reading), [], reading.document)


def signs_in(reading: Reading) -> list[Sign]:
    """Counts hardly differ from one reader to the next, so there the one who read furthest stands for all."""
    readers = reading.readers
    if reading.counted:
        readers = sorted(readers, key=lambda reader: -len(reader.all_notes))[:1]
    signs = []
    for reader in readers:
        signs += [sign for note in reader.all_notes if (sign := _sign(note, reader, reading))]
        signs += _let_downs(reader, reading.document)
    return sorted(signs, key=lambda sign: sign.span.start)


def _felt(note: Note) -> Felt | None:
    if note.trouble:
        return note.trouble
    if note.level < 0 or note.quit or note.would_stop:
        return "bored"
    return "landed" if note.level > 0 else None


def _sign(note: Note, reader: Reader, reading: Reading) -> Sign | None:
    if not (kind := _felt(note)):
        return None
    voice = Voice(
        name=reader.name,
        words=note.got,
        passage=note.passage,
        expected=note.expected,
        left=note.quit,
        would_have_left=note.would_stop,
        stopped_at=note.passage if note.quit or note.would_stop else None,
        after_leaving=note.after_leaving and not reading.counted,
    )
    span = note.span or reading.document.passages[note.passage - 1]
    answers = (one.answer for one in reader.questions if kind == "lost" and one.span and one.span.overlaps(span))
    # A 2 is rare, and outweighs two 1s. The forecast settles a tie between highs.
    strength = note.needle**2 + (note.pull / 10 if kind == "landed" else 0)
    return Sign(kind, voice, span, strength, next(answers, None))


def _let_downs(reader: Reader, document: Document) -> list[Sign]:
    signs = []
    for question in reader.questions:
        if question.let_down:
            voice = Voice(
                name=reader.name,
                words=question.let_down,
                passage=question.raised,
                expected=question.words,
                after_leaving=bool(reader.went_on),
            )
            signs.append(Sign("let_down", voice, question.span or document.passages[question.raised - 1], 1))
    return signs


def real_signs(person: Witness, document: Document) -> list[Sign]:
    """A remark with no rating is none, since code cannot tell praise from complaint."""
    signs = []
    for note in person.notes:
        if note.passage is None or note.older or not (note.needle or note.quit):
            continue
        words = " ".join(sentence(said) for said in (note.got, person.why_stopped if note.quit else None) if said)
        voice = Voice(name=person.name, words=words or None, real=True, passage=note.passage, left=note.quit)
        voice.stopped_at = note.passage if note.quit else None
        needle = note.needle or 0
        span = note.span or document.passages[note.passage - 1]
        if needle < 0 or note.quit:
            signs.append(Sign("bored", voice, span, abs(needle)))
        elif needle > 1 or words:
            signs.append(Sign("landed", voice, span, needle))
    return signs
