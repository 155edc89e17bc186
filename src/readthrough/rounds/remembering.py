"""What a reader of a whole book still has in mind at its end."""

from typing import Literal

from ..readers.notes import ChapterNote, Moment

_NOTES_AT_THE_END = 40


def remembered(notes: list[ChapterNote]) -> list[ChapterNote]:
    """The first, the last, where they would have put it down, and the strongest of the rest."""
    put_down = next((note for note in notes if note.put_down), None)
    ranked = sorted(
        range(len(notes)),
        key=lambda at: (at not in (0, len(notes) - 1), notes[at] is not put_down, -abs(notes[at].needle)),
    )
    return [notes[at] for at in sorted(ranked[:_NOTES_AT_THE_END])]


def citable(notes: list[ChapterNote]) -> list[tuple[ChapterNote | None, Moment]]:
    """Each remembered note, as a moment without a quote, followed by its marks."""
    places: list[tuple[ChapterNote | None, Moment]] = []
    for note in remembered(notes):
        kind: Literal["loved", "drifted"] = "loved" if note.needle >= 0 else "drifted"
        places += [
            (note, Moment(kind=kind, chapter=note.chapter, quote=None, said=note.note)),
            *((None, m) for m in note.moments),
        ]
    return places
