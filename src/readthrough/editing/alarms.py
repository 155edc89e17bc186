"""Changes that code can see are dangerous: a number, date, unit, name, negation, hedge, modal, scope or cause."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from pydantic import BaseModel

from ..languages import ENGLISH, LANGUAGES
from ..languages.language import Claims
from ..text.words import bare_words
from .figures import figures_in, figures_swapped, is_alike_but_for_figures
from .names import capitalised, names_only_in, names_swapped
from .small_words import Mention

_PREFIXED = re.compile(r"\b(?:un|in|im|il|ir|dis|des|non-?)(\w{4,})", re.IGNORECASE)
_AUXILIARIES = frozenset("do does did is are was were has have had".split())
_COMPARING = re.compile(r"[<>≤≥]=?(?= ?\W?\d)")
_COMPARED = {"<": "less than", ">": "more than", "≤": "at most", "<=": "at most", "≥": "at least", ">=": "at least"}

_FOR_JUDGES = ("negation", "modal", "hedge", "scope", "cause")
_GOVERNED = re.compile(r"(?: (?:then|also|depois|também))? (\w+)")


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

    @property
    def foretold(self) -> str:
        """Before the judges have sat."""
        return f"The judges will be asked about a small word ({self})." if self.is_for_judges else self.told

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
    kinds = dict.fromkeys(kind for kind, _, _ in lost + gained)
    # A unit is held to its number, but is not told of when the number alone has changed.
    if "number" in kinds and _bare_units(lost) == _bare_units(gained):
        kinds.pop("unit", None)
    alarms = [_alarm(kind, lost, gained) for kind in kinds]
    reordered = [kind for kind in ("number", "date", "time") if kind not in kinds and _is_reordered(kind, was, now)]
    if reordered and is_alike_but_for_figures(old, new, language):
        return alarms + [_alarm(kind, was, now) for kind in reordered]
    alarms += [_alarm(kind, was, now) for kind in reordered if figures_swapped(old, new, kind, language)]
    if names_swapped(old, new):
        places = [pair for pair in zip(capitalised(old), capitalised(new), strict=True) if pair[0] != pair[1]]
        before, after = (", ".join(side) for side in zip(*places, strict=True))
        alarms.append(Alarm(kind="name", before=before, after=after))
    return alarms or list(_moved(old, new, language))


def _alarm(kind: str, lost: list[Mention], gained: list[Mention]) -> Alarm:
    return Alarm(kind=kind, before=_quoted(kind, lost), after=_quoted(kind, gained))


def _quoted(kind: str, mentions: list[Mention]) -> str:
    """Each as often as it is said. The parts of a date in figures share their words, and are one saying."""
    quoted = []
    of_the_kind = [(words, meant) for own, meant, words in mentions if own == kind]
    for words, parts in groupby(of_the_kind, key=itemgetter(0)):
        times = max(Counter(parts).values())
        quoted += [words] * times
    return ", ".join(quoted)


def _bare_units(mentions: list[Mention]) -> list[str]:
    return [meant.split(" ", 1)[-1] for kind, meant, _ in mentions if kind == "unit"]


def _is_reordered(kind: str, was: list[Mention], now: list[Mention]) -> bool:
    before, after = ([meant for own, meant, _ in side if own == kind] for side in (was, now))
    return before != after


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
    yield from figures_in(text, other, language)
    for claims in _claims_in(language):
        yield from _claimed(text, other, claims, language)
    yield from (("scope", _COMPARED.get(sign, sign), sign) for sign in _COMPARING.findall(text))
    yield from names_only_in(text, other, language)
    for found in _PREFIXED.finditer(text):
        if re.search(rf"\b{found[1]}\b", other, re.IGNORECASE) and found[0].lower() not in other.lower():
            yield "negation", next(iter(LANGUAGES.get(language, ENGLISH).words["claims"]["negation"])), found[0]
