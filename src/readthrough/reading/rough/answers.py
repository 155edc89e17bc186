"""A rough reader's answer to the author. The model would make one up, so code looks in the notes."""

import re

from ...readers.answers import NOT_NOTED
from ...readers.notes import Note
from ...text.words import keywords, shortened
from ..results import Reader, Skim

_ABOUT_LOWS = re.compile(
    r"\b(?:quit|stop|le(?:ft|ave)|los[et]|bor|dull|drift|skim|wors|weak|slow|drag|least|g[ai]ve up)", re.IGNORECASE
)
_ABOUT_HIGHS = re.compile(
    r"\b(?:best|liked?\b|lov|enjoy|favou?rite|lean|strong|hook|grab|h[eo]ld|work(?:ed|s))", re.IGNORECASE
)
_ABOUT_OPENING = re.compile(r"\b(?:why|open|decid|pass|read|what (?:is|was) it)", re.IGNORECASE)


def reader_answers(reader: Reader, question: str) -> str:
    if reader.lookup:
        return f"Searched for: {reader.lookup.question} {reader.lookup.account}"
    named = re.search(r"passage (\d+)", question, re.IGNORECASE)
    if named or not reader.notes:
        return next((_told(note) for note in reader.notes if named and note.passage == int(named[1])), NOT_NOTED)
    if _ABOUT_LOWS.search(question):
        return f"The low point: {_told(reader.low)}" if reader.low.level < 0 else "No passage counted as abstract."
    if _ABOUT_HIGHS.search(question):
        return f"The high point: {_told(reader.high)}" if reader.high.level > 0 else "No passage counted as concrete."
    touched = max(reader.notes, key=lambda note: len(keywords(question) & keywords(note.quote or "")))
    return _told(touched) if keywords(question) & keywords(touched.quote or "") else NOT_NOTED


def skimmer_answers(skim: Skim, question: str) -> str:
    if not _ABOUT_OPENING.search(question):
        return NOT_NOTED
    element = f" What weighed most was “{shortened(skim.quote, 30)}”." if skim.quote else ""
    return f"By the counts, a skimmer {'would' if skim.would_open else 'would not'} open it.{element} {skim.why}"


def _told(note: Note) -> str:
    where = f", at “{shortened(note.quote, 30)}”" if note.quote else "."
    return f"Passage {note.passage}{where} {note.got}"
