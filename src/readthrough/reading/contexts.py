"""Where a reader meets a piece, and so how long its opening has to win them."""

from dataclasses import dataclass
from typing import Literal

from ..text.document import Document, Passage, within
from ..text.words import WORDS_A_MINUTE

Context = Literal["link", "feed", "inbox", "slush", "investor", "lookup", "subscriber", "review"]


@dataclass(frozen=True)
class Patience:
    setting: str
    rule: str
    opening_words: int
    """How far the opening runs. A passage that starts within it is part of it."""
    skeptic: float
    """How much drifting a rough skeptic takes before leaving."""
    must_finish: bool = False


CONTEXTS: dict[Context, Patience] = {
    "link": Patience("following a link", "The first screen has to win you.", 150, 1.8),
    "feed": Patience("scrolling a feed", "The first two lines have to win you, or you scroll on.", 25, 1.2),
    "inbox": Patience("clearing an inbox", "It has thirty seconds to win you.", WORDS_A_MINUTE // 2, 1.5),
    "slush": Patience(
        "working through a pile of submissions",
        "The first paragraph has to win you, and a single lapse anywhere ends it.",
        1,
        1.0,
    ),
    "investor": Patience(
        "going through pitches",
        "Each section has twenty seconds to earn the rest of itself.",
        WORDS_A_MINUTE // 3,
        1.5,
    ),
    "lookup": Patience("looking something up", "You stay only as long as scanning is getting you somewhere.", 85, 1.5),
    "subscriber": Patience(
        "opening a writer you subscribe to",
        "You mean to give it all of its time, though you may skim.",
        0,
        4.0,
    ),
    "review": Patience(
        "reviewing something that you are bound to finish",
        "You will read it all whatever happens, so to quit is only to mark where you would have stopped if you could.",
        0,
        1.8,
        must_finish=True,
    ),
}


def in_opening(context: Context, document: Document, passage: Passage) -> bool:
    """Whether the piece (for an investor, the section) has still to win the reader at this passage."""
    read = 0
    for earlier in reversed(document.passages[: passage.number]):
        if earlier is not passage:
            read += earlier.words
        opens_section = within(document.blocks, earlier.start, earlier.start + 1)[0].kind == "heading"
        if read >= CONTEXTS[context].opening_words or (context == "investor" and opens_section):
            break
    return read < CONTEXTS[context].opening_words
