"""The names that one wording has and another lacks."""

import re
from collections.abc import Iterator

from ..languages import ENGLISH, LANGUAGES
from ..languages.commonness import commonness
from .small_words import SHORT_WORDS, Mention, number_words

_CAPITALISED = re.compile(r"\b[A-ZÀ-ÖØ-Þ][\w-]*[^\W_]")
_DOING = re.compile(rf"({_CAPITALISED.pattern}) (?=(\w+))")
_PARTICIPLE = re.compile(r"-[a-z]{2,}(?:ed|ing)$")
"""In "Cisco-provided", the name is only the first half."""
_OPENING = re.compile(r"(?:^|[.!?…:“\"‘(—\n])\W*$")
_NAME_UNDER = 4.6
"""A sentence's first word is taken for a name only if it is rarer than this, and is nowhere in lower case."""
_LABEL = re.compile(
    r"\b(?:[A-Z][a-z]+|plan|option|vitamin|type|group|class|grade|phase|stage|tier) ([A-HJ-Z])\b(?![.'’]\w)"
)
_DERIVED = re.compile(
    r"(?:ing|ly|ed|more|after|fore|ever|less|wise|while|over|tion|sion|ment|ness|ity|ous|ive|ful|ize|ise|ção|mente"
    r"|[^aeiou]s)$"
)
_IN_USE = 2.5
"""How common "obtained" or "promptly" must be, to show that "Obtain" or "Prompt" is a word."""


def capitalised(text: str) -> list[str]:
    return _CAPITALISED.findall(text)


def names_only_in(text: str, other: str, language: str) -> Iterator[Mention]:
    yield from (("name", found[1], found[0]) for found in _LABEL.finditer(text) if found[0] not in other)
    for found in _CAPITALISED.finditer(text):
        word = _PARTICIPLE.sub("", found[0])
        opens = _OPENING.search(text, max(0, found.start() - 4), found.start()) or found.start() == 0
        if opens and not word.isupper() and _is_ordinary(word, f"{text} {other}", language):
            continue
        is_figure = word.lower() in number_words(language) or re.search(r"\d ?$", text[: found.start()][-2:])
        if not (is_figure or _is_said(word, other, language)):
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
    if how_common is None or _DERIVED.search(word):
        return True
    if _is_subject(word, text):
        return False
    is_formal = re.fullmatch(LANGUAGES.get(language, ENGLISH).source_of("formal_openers"), word.lower())
    return how_common >= _NAME_UNDER or bool(is_formal) or _has_relatives(word.lower(), language)


def _has_relatives(word: str, language: str) -> bool:
    stem = word.removesuffix("e")
    relatives = (f"{stem}ing", f"{word}{word[-1]}ing", f"{word}ly", f"{stem}ly")
    return len(word) > 5 and any((commonness(one, language) or 0) >= _IN_USE for one in relatives)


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
