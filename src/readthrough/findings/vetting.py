"""What a model's wording of a finding must pass before a writer is shown it."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from ..languages import LANGUAGES
from ..minds.brief import Said
from ..text.document import Document, Span
from ..text.quotes import locate, quotations, unquote_invented
from .finding import Finding


class Part(BaseModel):
    finding: int
    words: Said


def vetted(
    parts: Sequence[Part], findings: Sequence[Finding], readers: Sequence[str], document: Document
) -> dict[str, str]:
    """By each finding's id, the wordings that pass. A part names its finding by its place in the list, from 1."""
    given = {part.finding: part.words for part in parts}
    return {
        finding.id: given[number]
        for number, finding in enumerate(findings, 1)
        if number in given and is_true_to(given[number], finding, readers, document)
    }


def is_true_to(words: str, finding: Finding, readers: Sequence[str], document: Document) -> bool:
    """It quotes the finding's place, and names those who had it, unless that is everyone, and nobody else."""
    who = [voice.name for voice in finding.who]
    passages = [document.passages[place.passage - 1] for place in finding.places]
    if not any(locate(quote, passage) for quote in quotations(words) for passage in passages):
        return False
    own = _unquoted(words)
    named = _named(own, readers)
    stands_for_all = len(who) == len(readers) > 1 and (_has(own, "every_reader") or _has(own, "two_readers"))
    return (named == set(who) or stands_for_all) and is_testimony(words, who, readers, document)


def is_testimony(words: str, who: Sequence[str], readers: Sequence[str], document: Document) -> bool:
    """It quotes only the draft, speaks for no more readers than `who`, and gives no advice."""
    if unquote_invented(words, [document.whole, Span.of(document.title or "")]) != words:
        return False
    own = _unquoted(words)
    if not _named(own, readers) <= set(who):
        return False
    if _has(own, "every_reader") and not len(who) == len(readers) > 1:
        return False
    if _has(own, "two_readers") and len(who) != 2:
        return False
    return not _has(own, "advice")


def _unquoted(words: str) -> str:
    for quote in quotations(words):
        words = words.replace(quote, "")
    return words


def _named(words: str, readers: Sequence[str]) -> set[str]:
    return {name for name in readers if re.search(rf"(?<![A-Za-zÀ-ÿ]){re.escape(name)}(?![a-zà-ÿ])", words)}


def _has(words: str, pattern: str) -> bool:
    """Every known language is tried, since a model may answer in another than the draft's."""
    return any(re.search(rf"\b(?:{known.source_of(pattern)})\b", words, re.IGNORECASE) for known in LANGUAGES.values())
