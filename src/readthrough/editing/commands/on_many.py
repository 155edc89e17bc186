"""`measure` and `meaning` on many pieces, or on what has changed in them."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...driving.batch import start_each
from ...driving.drafts import Draft, Place, open_draft
from ...driving.pieces import Piece, pieces_of
from ...driving.settings import Options, choose_model
from ...errors import InputError, Notice, notice_of
from ...findings.following import Versions
from ...runs.waiting import Waiting
from ...text.document import Document
from ..meaning import Meaning, MeaningInputs, without_model
from ..measuring import Measurement, measure
from . import own_commands as commands
from .meaning import MEANING
from .measuring import band_for, document_to_measure


@dataclass
class Measured:
    piece: Piece
    counts: Measurement | Notice
    document: Document | None = None
    before: Measurement | None = None


@dataclass
class Compared:
    piece: Piece
    outcome: Meaning | Waiting | Notice
    versions: Versions | None = None


def measure_each(
    pieces: Sequence[Piece], *, language: str | None, raw: bool, audience: str | None, band: str | None
) -> list[Measured]:
    """Beside an earlier version, a piece's findings are only those at changed words."""
    measured = []
    for piece in pieces:
        try:
            document = document_to_measure(piece.draft, language=language, raw=raw)
            earlier = piece.earlier(document)
            held_to = band_for(piece.draft, document, audience, band)
        except (InputError, OSError) as error:
            measured.append(Measured(piece, notice_of(error)))
            continue
        counts = measure(document, held_to)
        if earlier is None:
            measured.append(Measured(piece, counts, document))
        elif earlier.text != document.text:
            versions = Versions.of(earlier, document)
            counts.findings = [one for one in counts.findings if versions.touches(document.span(one.start, one.end))]
            measured.append(Measured(piece, counts, document, measure(earlier, held_to)))
    return measured


def meaning_since(
    drafts: Sequence[Draft], since: str, *, use_model: bool, screen: str | None, language: str | None, options: Options
) -> list[Compared]:
    """A new piece has nothing to be compared with."""
    compared = []
    unjudged: list[tuple[Compared, MeaningInputs, Place]] = []
    for piece in pieces_of(drafts, options.front, since=since):
        try:
            opened = open_draft(piece.draft, language, empty=True)
            new = opened.document
            old = piece.earlier(new)
            if old is None or (old.text, old.footnotes, old.marks) == (new.text, new.footnotes, new.marks):
                continue
            compared.append(Compared(piece, without_model(old, new), Versions.of(old, new)))
        except (InputError, OSError) as error:
            compared.append(Compared(piece, notice_of(error)))
            continue
        if use_model and old.text != new.text:
            commands.screen(screen, old, None)
            commands.screen(screen, new, opened.place.path)
            unjudged.append((compared[-1], MeaningInputs(old=old, new=new), opened.place))

    def take(number: int, outcome: Meaning | Waiting | Notice) -> None:
        unjudged[number][0].outcome = outcome

    if unjudged:
        start_each(MEANING, [(inputs, place) for _, inputs, place in unjudged], choose_model(options), options, take)
    return compared
