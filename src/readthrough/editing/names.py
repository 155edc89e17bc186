"""The names that one wording has and another lacks."""

import re
from collections.abc import Iterator

from ..languages import ENGLISH, LANGUAGES
from ..languages.commonness import commonness
from .figures import taken_by_figures
from .small_words import AMOUNTS, SHORT_WORDS, Mention

_CAPITALISED = re.compile(r"\b[A-ZÀ-ÖØ-Þ][\w-]*[^\W_]")
_DOING = re.compile(rf"({_CAPITALISED.pattern}) (?=(\w+))")
_PARTICIPLE = re.compile(r"-[a-z]{2,}(?:ed|ing)$")
"""In "Cisco-provided", the name is only the first half."""
_INITIALS = re.compile(r"\b[A-Z](?:\. ?[A-Z]\b)+(?=\.)")
"""U.S. is US."""
_OPENING = re.compile(r"(?:^|[.!?…:“\"‘(—\n])\W*$")
_NAME_UNDER = 4.6
"""With no dictionary, a sentence's first word is taken for a name if it is rarer than this."""
_LABEL = re.compile(
    r"\b(?:[A-Z][a-z]+|plan|option|vitamin|type|group|class|grade|phase|stage|tier) ([A-HJ-Z])\b(?![.'’]\w)"
)
_DERIVED = re.compile(
    r"(?:ing|ly|ed|more|after|fore|ever|less|wise|while|over|tion|sion|ment|ness|ity|ous|ive|ful|ize|ise|ção|mente"
    r"|[^aeiou]s)$"
)
_EVERYDAY = 5.52
"""A first word that can also be a name is taken for one, as "John" and "White" are, unless it is this common."""


def capitalised(text: str) -> list[str]:
    return _CAPITALISED.findall(text)


def names_only_in(text: str, other: str, language: str) -> Iterator[Mention]:
    text, other = (_INITIALS.sub(lambda found: re.sub("[. ]", "", found[0]), one) for one in (text, other))
    yield from (("name", found[1], found[0]) for found in _LABEL.finditer(text) if found[0] not in other)
    figures = taken_by_figures(text, language)
    for found in _CAPITALISED.finditer(text):
        word = _PARTICIPLE.sub("", found[0])
        is_figure = figures.issuperset(range(*found.span())) or word.lower() in AMOUNTS
        is_contraction = text.startswith(("'t", "’t"), found.end())
        if is_figure or is_contraction or _is_said(word, other, language):
            continue
        opens = _OPENING.search(text, max(0, found.start() - 4), found.start()) or found.start() == 0
        if opens and not word.isupper() and _is_ordinary(word, f"{text} {other}", language):
            continue
        yield "name", word, word


def names_swapped(old: str, new: str) -> bool:
    was = capitalised(old)
    now = capitalised(new)
    if was == now or sorted(was) != sorted(now):
        return False
    return _CAPITALISED.split(old) == _CAPITALISED.split(new) or _other_doer(old, new)


def _is_said(name: str, text: str, language: str) -> bool:
    """With or without its hyphens, or as "Canada" is in "Canadian". Only in a short acronym does case matter."""
    countries = LANGUAGES.get(language, ENGLISH).countries
    forms = "|".join("[- ]".join(map(re.escape, form.split("-"))) for form in (name, *countries.get(name, ())))
    return bool(re.search(rf"\b(?:{forms})\b", text, 0 if name.isupper() and len(name) < 4 else re.IGNORECASE))


def _is_ordinary(word: str, text: str, language: str) -> bool:
    """Whether a sentence's first word has its capital only for that."""
    if re.search(rf"\b{re.escape(word.lower())}\b", text):
        return True
    if re.search(rf"[a-z,] {re.escape(word)}\b", text):
        return False
    how_common = commonness(word, language)
    if how_common is None:
        return True
    is_derived = bool(_DERIVED.search(word))
    if _is_subject(word, text) and not is_derived:
        return False
    known = LANGUAGES.get(language)
    if known and known.entry_for:
        entry = known.entry_for(word)
        return entry == "word" or (entry == "either" and how_common >= _EVERYDAY)
    if known and re.fullmatch(known.source_of("common_names"), word):
        return False
    if known and re.fullmatch(known.source_of("formal_openers"), word.lower()):
        return True
    return is_derived or how_common >= _NAME_UNDER


def _is_subject(word: str, text: str) -> bool:
    """Peter said, Maria signed: a bare word straight before a past verb is someone, unless it is a pronoun."""
    pronoun = re.fullmatch(
        r"(?i)he|she|it|we|they|you|this|that|there|these|those|who|what|\w*(?:one|body|thing)|people", word
    )
    return not pronoun and bool(
        re.search(rf"\b{re.escape(word)} (?:said|told|wrote|paid|gave|sent|won|\w{{3,}}ed)\b", text)
    )


def _other_doer(old: str, new: str) -> bool:
    """Whether a word that followed one name now follows another."""
    was, now = ({(found[2], found[1]) for found in _DOING.finditer(text)} for text in (old, new))
    lost = {word for word, _ in was - now} - SHORT_WORDS
    return any(word in lost for word, _ in now - was)
