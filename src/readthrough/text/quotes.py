"""Find a model's words in the document. What cannot be found there is never shown as a quote."""

import re
import unicodedata
from collections.abc import Sequence

from .document import Span
from .words import bare_words, count_words

_FUZZY_FROM_WORDS = 7
"""Shorter invented phrases score well against real ones by chance."""
_FUZZY_SCORE = 92
_SAME = str.maketrans("“”„«»‘’‚—–―‑\n\t\u00a0", '"""""\'\'\'----   ')
_EDGES = " \"'.,;:!?-"
_QUOTED = re.compile(
    r"“[^“”]+”|\"[^\"]+\"|«[^«»]+»|„[^„“”]+[“”]|「[^「」]+」|(?<!\w)['‘](?=\w)(?:[^'‘’]|(?<=\w)['’](?=\w))+['’](?!\w)"
)


def _fold(text: str) -> str:
    """Level case, quotation marks and dashes, keeping every offset."""
    return text.translate(_SAME).replace("İ", "I").lower()


def _variants(quote: str) -> list[str]:
    forms = (unicodedata.normalize(form, quote) for form in ("NFC", "NFKC"))
    return [" ".join(_fold(form).split()).strip(_EDGES + "…") for form in forms]


def _find_exactly(quote: str, source: Span) -> Span | None:
    folded = _fold(source.text)
    for wanted in filter(None, _variants(quote)):
        # Not from the middle of a word, in the scripts that have spaces.
        pattern = re.escape(wanted).replace(r"\ ", " +")
        if found := re.search(rf"(?<![0-9a-zà-ÿ]){pattern}(?![0-9a-zà-ÿ])", folded):
            return source.cut(source.start + found.start(), source.start + found.end())
    return None


def locate(quote: str, source: Span) -> Span | None:
    """The stretch of `source` that `quote` repeats, or nearly repeats if it is long enough to be sure."""
    if found := _find_exactly(quote, source):
        return found
    if count_words(quote) < _FUZZY_FROM_WORDS or len(quote) > len(source.text):
        return None
    from rapidfuzz.fuzz import partial_ratio_alignment

    match = partial_ratio_alignment(_variants(quote)[1], _fold(source.text), score_cutoff=_FUZZY_SCORE)
    if match is None:
        return None
    text = source.text
    start = match.dest_start
    end = match.dest_end
    while start > 0 and text[start - 1].isalnum() and text[start].isalnum():
        start -= 1
    while end < len(text) and text[end].isalnum() and text[end - 1].isalnum():
        end += 1
    part = text[start:end]
    start, end = end - len(part.lstrip()), start + len(part.rstrip())
    return source.cut(source.start + start, source.start + end)


def found_in(quote: str | None, text: str) -> Span | None:
    return locate(quote, Span.of(text)) if quote else None


def quoted_spans(span: Span) -> list[Span]:
    return [span.cut(span.start + found.start(), span.start + found.end()) for found in _QUOTED.finditer(span.text)]


def quotations(remark: str) -> list[str]:
    return [quoted[1:-1] for quoted in _QUOTED.findall(remark)]


def unquote_invented(remark: str, sources: Sequence[Span]) -> str:
    """`remark` without the quotation marks around any words that are not in `sources`."""

    def checked(quoted: re.Match[str]) -> str:
        inside = quoted[0][1:-1]
        pieces = [piece for piece in re.split(r"…|\.{3}", inside) if bare_words(piece)]
        real = all(any(_find_exactly(piece, source) for source in sources) for piece in pieces)
        return quoted[0] if real else inside

    return _QUOTED.sub(checked, remark)
