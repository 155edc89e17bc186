"""What code can rule about a move without asking anyone."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ..languages import LANGUAGES
from ..languages.commonness import commonness
from ..languages.detection import detect_language
from ..text.builder import revised_document
from ..text.changes import HEADING, Change, applied, smallest, without_signs
from ..text.document import Document, within
from ..text.literals import LITERAL, literals_in
from ..text.particulars import invented
from ..text.quotes import quoted_spans
from ..text.words import bare_words, count_words
from .measuring import measure
from .results import EditInputs

_JARGON_UNDER = 2.9
_ADDS_FROM = 5


def lost_terms(old: str, new: str, keep: Sequence[str]) -> list[str]:
    def has(text: str, term: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(term)}(?:e?s)?(?!\w)", text, re.IGNORECASE))

    return [term for term in keep if has(old, term) and not has(new, term)]


def fault_in(change: Change, inputs: EditInputs) -> str | None:
    """Why this rewording cannot be made, whatever any judge might say."""
    document = inputs.document
    span = change.span
    new = without_signs(change.replacement)
    blocks = within(document.blocks, span.start, span.end)
    if len(blocks) != 1 or blocks[0].kind not in ("paragraph", "list_item"):
        return "a rewording stays within one paragraph, and out of headings, quotations, code and tables"
    if change.replacement.strip() == span.text:
        return "it changes nothing"
    if _is_foreign(span.text, document.language):
        return "it is in a language in which its meaning cannot be checked"
    had = Counter(literal.text for literal in literals_in(blocks[0]))
    if altered := had - Counter(LITERAL.findall(applied(blocks[0].text, [change], blocks[0].start))):
        return f"it alters {next(iter(altered))[:40]}, which is not prose"
    first, last = (bisect_left(document.marks, at, key=lambda m: m.start) for at in (blocks[0].start, span.end + 1))
    marks = document.marks[first:last]
    marked = [document.span(m.start, m.end) for m in marks if m.kind in ("link", "code")]
    if any(m.kind == "footnote" and span.start < m.start <= span.end for m in marks) and _reorders(change):
        return "it reorders words around a footnote's mark, which could end up on another claim"
    for edit in smallest(change):
        for fixed in (*quoted_spans(blocks[0]), *marked):
            if edit.span.start < fixed.end and fixed.start < edit.span.end:
                return f"it alters a quotation, a link or code ({fixed.text[:40]})"
        if any(m.kind == "footnote" and edit.span.start < m.start < edit.span.end for m in marks):
            return "it rewrites across a footnote's mark, which could end up on another claim"
    if "\n\n" in change.replacement and blocks[0].kind == "list_item":
        return "an item in a list stays one item"
    if lost := lost_terms(span.text, new, inputs.keep):
        return f"it loses the audience's own term, {', '.join(lost)}"
    if made_up := invented(new, inputs.vocabulary, document.language, openers=False):
        return f"it brings in {', '.join(made_up)}, which the draft does not have"
    return None


def _is_foreign(text: str, language: str) -> bool:
    """The alarms know the small words of the draft's own language only. A few words can mislead the detector."""
    if language not in LANGUAGES:
        return True
    if (detected := detect_language(text)) == language:
        return False
    words = [word for word in bare_words(text) if word.isalpha()]
    here = sum(commonness(word, language) or 0 for word in words)
    # For a language without counts, the words need only be rare in the draft's.
    there = sum(_JARGON_UNDER if (how := commonness(word, detected)) is None else how for word in words)
    return there > here


def _reorders(change: Change) -> bool:
    edits = list(smallest(change))
    out, put = (
        [{word for word in bare_words(text) if len(word) > 3} for text in side]
        for side in ([e.span.text for e in edits], [e.replacement for e in edits])
    )
    return any(gone & added for i, gone in enumerate(out) for j, added in enumerate(put) if i != j)


@lru_cache(maxsize=1)
def _stems(text: str) -> set[str]:
    return {word[:5] for word in bare_words(text)}


def new_jargon(change: Change, inputs: EditInputs) -> list[str]:
    """Rare words that the draft does not use in any form."""
    known = _stems(inputs.vocabulary)
    language = inputs.document.language
    fresh = (
        part
        for word in bare_words(change.replacement)
        for part in word.split("-")
        if part.isalpha() and part[:5] not in known
    )
    return [word for word in fresh if (how := commonness(word, language)) is not None and how < _JARGON_UNDER]


def adds_text(change: Change) -> bool:
    longer = count_words(change.replacement) - count_words(change.span.text)
    return bool(HEADING.search(change.replacement)) or longer >= max(_ADDS_FROM, count_words(change.span.text) // 4)


def grade_with(document: Document, changes: Sequence[Change]) -> float | None:
    return measure(revised_document(document, changes)).grade
