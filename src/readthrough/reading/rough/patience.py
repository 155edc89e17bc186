"""When a rough reader skims, and when they leave."""

from ...readers.notes import Note
from ..contexts import CONTEXTS, in_opening
from ..results import Reader
from ..sitting import Sitting

_SYMPATHY = 3
"""How many times the skeptic's patience the sympathetic reader has."""
_OPENING_WEIGHT = 1.5


def with_patience(note: Note, reader: Reader, sitting: Sitting) -> Note:
    """Each low wears on a reader, most of all in the opening, and each high makes up for as much."""
    patience = CONTEXTS[sitting.context].skeptic
    if reader.role == "sympathetic":
        patience *= _SYMPATHY
    worn = 0.0
    for past in (*reader.notes, note):
        passage = sitting.document.passages[past.passage - 1]
        counts_more = past.needle < 0 and in_opening(sitting.context, sitting.document, passage)
        worn = max(0.0, worn - past.needle * (_OPENING_WEIGHT if counts_more else 1))
    is_low = note.level < 0
    return note.model_copy(update={"skimming": is_low and worn >= patience / 2, "quit": is_low and worn >= patience})
