"""A model may have met a published book before. Its guesses are then worth little."""

import re
from collections.abc import Sequence

from .manuscript import Chapter, story_names
from .results import PanelReader


def knows_the_book(panel: Sequence[PanelReader], chapters: Sequence[Chapter]) -> list[PanelReader]:
    """Those who say so, and those who name someone before the book has."""
    unmet = set(story_names(chapters))
    ahead: dict[int, set[str]] = {}
    for chapter in chapters:
        unmet = unmet - {word.capitalize() for word in re.findall(r"\w+", chapter.document.text)}
        ahead[chapter.number] = {name for name in unmet if name == name.capitalize()}

    def names_ahead(reader: PanelReader) -> bool:
        own = set(re.findall(r"\w+", f"{reader.persona.name} {reader.persona.portrait}"))
        # A sentence's first word has a capital whether or not it is a name.
        used = ((note.chapter, re.findall(r"(?<=[\w,] )\w+", note.expects or "")) for note in reader.notes)
        return any(ahead[chapter].intersection(words) - own for chapter, words in used)

    return [one for one in panel if any(note.knows_the_book for note in one.notes) or names_ahead(one)]
