"""What sort of piece a draft is, which decides how it is read."""

import re
from typing import Literal

from ..languages import LANGUAGES
from ..text.document import PROSE, VERBATIM, Document
from ..text.words import count_words

Kind = Literal["prose", "reference", "short", "fiction", "poetry"]

SHORT_UNDER = 150
_REFERENCE_TITLE = re.compile(
    r"\b(?:api(?: reference| docs| documentation)?$|reference$|faqs?\b|frequently asked|change ?log|release notes"
    r"|glossary|perguntas frequentes|referência$)",
    re.IGNORECASE,
)
_REFERENCE_HEADING = re.compile(
    r"^\[?v?\d+\.\d+\.\d+|\w\(.*\)|^(?:GET|POST|PUT|PATCH|DELETE) /|^--\w"
    r"|^(?:api(?: reference)?|install(?:ation)?|(?:\w+ )?usage|options|parameters|arguments|returns|licen[cs]e"
    r"|configuration|errors|added|changed|fixed|removed)$",
    re.IGNORECASE,
)
_SPEECH = re.compile(r"^[“\"‘'«「—]|[,!?][”\"’'] (?:\w+ )?(?:said|asked)\b")
_CHAPTER = re.compile(r"(?:chapter|cap[íi]tulo|prologue|prólogo)\b", re.IGNORECASE)


def infer_kind(document: Document) -> tuple[Kind, str]:
    """The kind, and the reason to give the author."""
    prose = [block for block in document.blocks if block.kind in PROSE]
    words = max(1, sum(count_words(block.text) for block in prose))
    verse = [
        block for block in prose if "\n" in block.text and count_words(block.text) < 14 * (block.text.count("\n") + 1)
    ]
    if (
        sum(block.text.count("\n") + 1 for block in verse) >= 6
        and sum(count_words(b.text) for b in verse) > 0.7 * words
    ):
        return "poetry", "it is set in short lines"
    # A word processor makes a paragraph of each line of verse.
    lines = [block.text for block in prose if block.kind != "list_item" and count_words(block.text) < 14]
    running_on = sum(line[-1].isalnum() or line[-1] in ",;—" for line in lines)
    if len(lines) >= max(8, 0.85 * len(document.blocks)) and running_on > 0.5 * len(lines):
        return "poetry", "it is set in short lines"
    if reason := _why_reference(document):
        return "reference", reason
    if document.words < SHORT_UNDER:
        return "short", f"it is under {SHORT_UNDER} words"
    text = " ".join(block.text for block in prose)
    paragraphs = [block for block in prose if block.kind == "paragraph"]
    spoken = sum(bool(_SPEECH.search(block.text)) for block in paragraphs)
    told = _count("past", text) / words
    if spoken >= max(3, 0.3 * len(paragraphs)) and (told > 0.025 or document.language not in LANGUAGES):
        return "fiction", "much of it is dialogue"
    if told > 0.06 and (_count("narration", text) / words > 0.055 or _CHAPTER.match(document.title or "")):
        return "fiction", "it is narrated like a story"
    return "prose", "it is meant to be read from start to end"


def _why_reference(document: Document) -> str | None:
    headings = [block.text for block in document.blocks if block.kind == "heading"]
    if len(headings) < 3:
        return None
    if _REFERENCE_TITLE.search(document.title or "") and count_words(document.title or "") <= 5:
        return "its title says so"
    if sum(heading.endswith(("?", "？")) for heading in headings) >= max(3, 0.7 * len(headings)):
        return "its headings are questions to look up"
    listed = sum(bool(_REFERENCE_HEADING.search(heading)) for heading in headings)
    verbatim = sum(len(block.text) for block in document.blocks if block.kind in VERBATIM) / len(document.text)
    if listed >= max(3, 0.4 * len(headings)) or (listed >= 2 and verbatim > 0.3):
        return "its headings are entries to look up"
    return None


def _count(pattern: str, text: str) -> int:
    """In any of the known languages."""
    source = "|".join(language.source_of(pattern) for language in LANGUAGES.values())
    return len(re.findall(rf"\b(?:{source})\b", text))
