"""Changes that code can see are dangerous: a number, unit, name, negation, hedge, modal, scope word or causal link."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from pydantic import BaseModel

from ..languages import ENGLISH, LANGUAGES
from ..languages.commonness import commonness
from ..languages.language import Claims
from ..text.words import bare_words
from .small_words import UNITS, number_words

_FIGURE = re.compile(
    r"(?P<sign>(?<![\w.])[-−+](?=\d))?(?P<currency>R?\$|[£€¥])? ?(?P<digits>(?:(?<![\w.])\.)?\d+(?:[.:/]\d+"
    r"|,\d{1,3}\b)*[⁰¹²³⁴-⁹⁻]*)"
    r"|(?P<word>[^\W\d_]+)"
)
_AFTER = re.compile(r"[ -]?(?:per ?(?=cent)|por (?=cento))?(?P<unit>%|°\w?|[ap]\.m|[^\W\d_]+(?:/\w+)?)")
_CAPITALISED = re.compile(r"\b[A-ZÀ-ÖØ-Þ][\w-]*[^\W_]")
_DOING = re.compile(rf"({_CAPITALISED.pattern}) (?=(\w+))")
_PARTICIPLE = re.compile(r"-[a-z]{2,}(?:ed|ing)$")
"""In "Cisco-provided", the name is only the first half."""
_PREFIXED = re.compile(r"\b(?:un|in|im|il|ir|dis|des|non-?)(\w{4,})", re.IGNORECASE)
_OPENING = re.compile(r"(?:^|[.!?…:“\"‘(—\n])\W*$")
_SHORT_WORDS = frozenset(
    "a an of to in on at by or and the is are was for as it if we he she you i de do da e em no na a o os as ou "
    "que".split()
)
_AUXILIARIES = frozenset("do does did is are was were has have had".split())
_LABEL = re.compile(r"\b(?:[A-Z][a-z]+|plan|option|vitamin|type|group|class|grade) ([A-HJ-Z])\b(?![.'’]\w)")
_COMPARING = re.compile(r"[<>≤≥]=?(?= ?\W?\d)")
_COMPARED = {"<": "less than", ">": "more than", "≤": "at most", "<=": "at most", "≥": "at least", ">=": "at least"}
_NAME_UNDER = 4.6
"""A sentence's first word is taken for a name only if it is rarer than this, and is nowhere in lower case."""

_FOR_JUDGES = ("negation", "modal", "hedge", "scope", "cause")
_GOVERNED = re.compile(r"(?: (?:then|also|depois|também))? (\w+)")


Mention = tuple[str, str, str]
"""A kind, what is meant, and the words that say it."""


class Alarm(BaseModel):
    kind: str
    before: str
    after: str
    location: str = ""
    at: int | None = None
    """Where it lies in the second of two versions."""

    answered: bool = False
    """Whether every judge showed that the claim is unchanged."""

    @property
    def is_for_judges(self) -> bool:
        """Any other, such as a changed number, unit or name, always goes to the author."""
        return self.kind in _FOR_JUDGES

    @property
    def told(self) -> str:
        return f"A word that carries meaning has changed ({self})."

    def __str__(self) -> str:
        if self.before and self.after:
            return f"{self.kind}: {self.before} → {self.after}"
        return f"{self.kind}: {self.before or self.after} is {'gone' if self.before else 'new'}"


def alarms_between(old: str, new: str, language: str) -> list[Alarm]:
    """For two wordings of a few sentences."""
    old, new = (_without_filler(text, language) for text in (old, new))
    was = list(_mentions(old, new, language))
    now = list(_mentions(new, old, language))
    lost = _surplus(was, now)
    gained = _surplus(now, was)
    alarms = []
    for kind in dict.fromkeys(kind for kind, _, _ in lost + gained):
        before, after = (", ".join(words for own, _, words in side if own == kind) for side in (lost, gained))
        alarms.append(Alarm(kind=kind, before=before, after=after))
    figures, new_figures = ([(meant, words) for kind, meant, words in side if kind == "number"] for side in (was, now))
    if not alarms and [meant for meant, _ in figures] != [meant for meant, _ in new_figures] and _swapped(old, new):
        alarms.append(
            Alarm(kind="number", before=", ".join(w for _, w in figures), after=", ".join(w for _, w in new_figures))
        )
    names = _CAPITALISED.findall(old)
    new_names = _CAPITALISED.findall(new)
    is_otherwise_the_same = _CAPITALISED.split(old) == _CAPITALISED.split(new)
    if names != new_names and sorted(names) == sorted(new_names) and (is_otherwise_the_same or _other_doer(old, new)):
        alarms.append(Alarm(kind="name", before=", ".join(names), after=", ".join(new_names)))
    return alarms or list(_moved(old, new, language))


def _other_doer(old: str, new: str) -> bool:
    """Whether a word that followed one name now follows another."""
    was, now = ({(found[2], found[1]) for found in _DOING.finditer(text)} for text in (old, new))
    lost = {word for word, _ in was - now} - _SHORT_WORDS
    return any(word in lost for word, _ in now - was)


def _without_filler(text: str, language: str) -> str:
    if language not in LANGUAGES:
        return text
    return re.sub(rf"\b(?:{LANGUAGES[language].source_of('says_nothing')})\b", "", text, flags=re.IGNORECASE)


def _claims_in(language: str) -> list[Claims]:
    return LANGUAGES[language].claims if language in LANGUAGES else []


def _moved(old: str, new: str, language: str) -> Iterator[Alarm]:
    """The same small words, attached to other things, in a wording that is otherwise the same."""
    for claims in _claims_in(language):
        kind = claims.kind
        senses = claims.senses
        was, now = (_placed(text, claims.pattern, senses) for text in (old, new))
        rest, new_rest = ([word for word in side if word not in senses] for side in (was, now))
        # "Will also" and "also will" say the same, so only a negation is held to its very place.
        order, new_order = ([sense for sense, _ in groupby(filter(senses.__contains__, side))] for side in (was, now))
        if rest == new_rest and was != now and (kind == "negation" or order != new_order):
            yield Alarm(kind=kind, before=old, after=new)


def _placed(text: str, pattern: re.Pattern[str], senses: list[str]) -> list[str]:
    """Its words, with each of `pattern`'s as its sense, and without the auxiliaries that come and go with them."""
    placed = []
    at = 0
    for found in pattern.finditer(text):
        placed += [*bare_words(text[at : found.start()]), senses[(found.lastindex or 1) - 1]]
        at = found.end()
    return [word for word in (*placed, *bare_words(text[at:])) if word not in _AUXILIARIES]


def _swapped(old: str, new: str) -> bool:
    """Whether figures changed places, as against moving along with the words beside them."""

    def company(text: str) -> Counter[str]:
        return Counter(re.findall(r"\d[\d.,]*\W*(?:[^\W\d]+)?", text.lower()))

    return company(old) != company(new) or re.sub(r"\d", "", old) == re.sub(r"\d", "", new)


def _surplus(ours: list[Mention], theirs: list[Mention]) -> list[Mention]:
    spare = Counter((kind, meant) for kind, meant, _ in theirs)
    surplus = []
    for kind, meant, words in ours:
        if spare[kind, meant] <= 0:
            surplus.append((kind, meant, words))
        spare[kind, meant] -= 1
    return surplus


def _claimed(text: str, other: str, claims: Claims, language: str) -> Iterator[Mention]:
    """A word that is said again makes no claim of its own if the other wording has one of it govern both things."""
    mentions = list(claims.pattern.finditer(text))
    others = list(claims.pattern.finditer(other))
    spare = Counter(found.lastindex for found in mentions) - Counter(found.lastindex for found in others)
    joins = LANGUAGES[language].source_of("joins")
    for at, found in enumerate(mentions):
        is_repeated = any(earlier.lastindex == found.lastindex for earlier in mentions[:at])
        governed = _GOVERNED.match(text, found.end())
        if is_repeated and governed and spare[found.lastindex]:
            # "Not A and not B" is "not A or B", and is never "not A and B".
            join = "or|nor|ou" if claims.kind == "negation" else f"{joins}|(?<=,)"
            joined = re.compile(rf"[^.!?]*?(?<![^ ,])(?:{join}) {re.escape(governed[1])}\b")
            if any(one.lastindex == found.lastindex and joined.match(other, one.end()) for one in others):
                spare[found.lastindex] -= 1
                continue
        yield claims.kind, claims.senses[(found.lastindex or 1) - 1], found[0]


def _mentions(text: str, other: str, language: str) -> Iterator[Mention]:
    yield from _figures(text, language)
    for claims in _claims_in(language):
        yield from _claimed(text, other, claims, language)
    yield from (("scope", _COMPARED.get(sign, sign), sign) for sign in _COMPARING.findall(text))
    yield from (("name", found[1], found[0]) for found in _LABEL.finditer(text) if found[0] not in other)
    for found in _PREFIXED.finditer(text):
        if re.search(rf"\b{found[1]}\b", other, re.IGNORECASE) and found[0].lower() not in other.lower():
            yield "negation", next(iter(LANGUAGES.get(language, ENGLISH).words["claims"]["negation"])), found[0]
    for found in _CAPITALISED.finditer(text):
        word = _PARTICIPLE.sub("", found[0])
        opens = _OPENING.search(text, max(0, found.start() - 4), found.start()) or found.start() == 0
        ordinary = opens and not word.isupper() and _is_ordinary(word, f"{text} {other}", language)
        # A name that the other wording has anywhere is still said. Only in a short acronym does case matter.
        shared = re.search(rf"\b{re.escape(word)}\b", other, 0 if word.isupper() and len(word) < 4 else re.IGNORECASE)
        if not (
            shared
            or ordinary
            or word.lower() in number_words(language)
            or re.search(r"\d ?$", text[: found.start()][-2:])
        ):
            yield "name", word, word


def _is_ordinary(word: str, text: str, language: str) -> bool:
    if re.search(rf"\b{re.escape(word.lower())}\b", text):
        return True
    if re.search(rf"[a-z,] {re.escape(word)}\b", text):
        return False
    derived = re.search(
        r"(?:ing|ly|ed|more|after|fore|ever|less|wise|while|over|tion|sion|ment|ness|ity|ous|ive|ful|ize|ise|ção|mente|[^aeiou]s)$",
        word,
    )
    how_common = commonness(word, language)
    return how_common is None or bool(derived) or (how_common >= _NAME_UNDER and not _is_subject(word, text))


def _is_subject(word: str, text: str) -> bool:
    """Peter said, Maria signed: a bare word straight before a past verb is someone, unless it is a pronoun."""
    pronoun = re.fullmatch(
        r"(?i)he|she|it|we|they|you|this|that|there|these|those|who|what|\w*(?:one|body|thing)|people", word
    )
    return not pronoun and bool(
        re.search(rf"\b{re.escape(word)} (?:said|told|wrote|paid|gave|sent|won|\w{{3,}}ed)\b", text)
    )


def _figures(text: str, language: str) -> Iterator[Mention]:
    spelt = number_words(language)
    for found in _FIGURE.finditer(text):
        after = _AFTER.match(text, found.end())
        if found["word"] and found["word"].lower() == "one" and after and after["unit"] in (*UNITS, "mg", "ml"):
            yield from [
                ("number", "1", "one"),
                ("unit", f"1 {UNITS.get(after['unit'], after['unit'])}", f"one{after[0]}"),
            ]
        if found["word"] and found["word"].lower() not in spelt:
            continue
        separator = LANGUAGES.get(language, ENGLISH).thousands
        digits = (
            spelt[found["word"].lower()]
            if found["word"]
            else re.sub(rf"\{separator}(?=\d{{3}}\b)", "", found["digits"])
        )
        digits = f"0{digits}" if digits.startswith(".") else digits
        yield "number", ("-" if found["sign"] in ("-", "−") else "") + digits, found[0].strip()
        if found["currency"]:
            yield "unit", f"{digits} {found['currency']}", found[0].strip()
        if after and (
            unit := UNITS.get(after["unit"].lower() if len(after["unit"]) > 3 else after["unit"])
            or _symbol(after["unit"])
        ):
            yield "unit", f"{digits} {unit}", found[0].strip() + after[0]


def _symbol(word: str) -> str | None:
    """MW, mg, km/h and the like, in which case matters."""
    if word == "cent":
        return "%"
    plain = word.lower() in _SHORT_WORDS or (
        len(word) > 2 and word.islower() and re.search("[aeiou]", word) and "/" not in word
    )
    return None if plain or (len(word) > 2 and word.istitle()) or (len(word) > 4 and "/" not in word) else word
