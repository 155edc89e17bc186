"""From notes to findings. A model may say that notes are about one thing; code locates, counts and ranks."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..text.document import Document, Span
from .finding import Checked, Felt, Finding, Place, Voice

_FEWEST_HIGHS = 3
_PASSAGES_A_HIGH = 6
_FELT_AS: dict[Checked, Felt] = {"contradiction": "doubted", "repetition": "bored"}


@dataclass(frozen=True)
class Sign:
    """One note in which something happened."""

    kind: Felt
    voice: Voice
    span: Span
    strength: float
    """How far it moved the reader, either way."""
    later: Span | None = None
    """Where what they lacked came at last."""


@dataclass(frozen=True)
class Thing:
    """Signs that are about one thing, by their places in the list, from 0. A check may have none."""

    signs: list[int]
    about: str | None = None
    check: Checked | None = None
    spans: list[Span] = field(default_factory=list)


def gather(
    signs: Sequence[Sign], things: Sequence[Thing], document: Document, *, every_high: bool = False
) -> list[Finding]:
    """Every trouble is kept, whatever `things` leaves out. Of what landed, the strongest few or all are."""
    grouped = [(thing, [signs[at] for at in thing.signs]) for thing in _sorted_out(signs, things)]
    grouped.sort(key=lambda pair: -sum(sign.strength for sign in pair[1]))
    found = [_finding(thing, own, document) for thing, own in grouped]
    troubles = [finding for finding in found if finding.is_trouble]
    highs = [finding for finding in found if not finding.is_trouble]
    most = None if every_high else max(_FEWEST_HIGHS, len(document.passages) // _PASSAGES_A_HIGH)
    return ranked(with_distinct_ids(troubles + highs[:most]))


def ranked(findings: Sequence[Finding]) -> list[Finding]:
    """By cost: a quit, then what several met, then the rest. What landed comes last, in the order given."""

    def cost(finding: Finding) -> tuple[int, ...]:
        if not finding.is_trouble:
            return (4,)
        start = finding.places[0].start
        if finding.cost_a_reader:
            return (0, start)
        if len(finding.who) > 1:
            return (1, -len(finding.who), start)
        return (2 if finding.major else 3, start)

    return sorted(findings, key=cost)


def id_of(kind: str, span: Span) -> str:
    return hashlib.sha256(f"{kind} {span.text}".encode()).hexdigest()[:5]


def with_distinct_ids(findings: Sequence[Finding]) -> list[Finding]:
    """A draft may have one sentence twice. The first to have an id keeps it."""
    taken: set[str] = set()
    distinct = []
    for finding in findings:
        name = finding.id
        while name in taken:
            name = id_of(name, finding.places[0].span)
        taken.add(name)
        distinct.append(finding.model_copy(update={"id": name}))
    return distinct


def _sorted_out(signs: Sequence[Sign], things: Sequence[Thing]) -> list[Thing]:
    """Each sign in one thing, unless it had two causes; and no pleasure among troubles."""
    free = dict.fromkeys(range(len(signs)))
    kept = []
    for thing in sorted(things, key=lambda thing: thing.check is None):
        named = [at for at in dict.fromkeys(thing.signs) if at in free]
        troubles = [at for at in named if signs[at].kind != "landed"]
        own = troubles if troubles or thing.check else named
        for at in own:
            if not _has_another_cause(signs[at], thing):
                del free[at]
        if own or thing.check:
            kept.append(Thing(own, thing.about, thing.check, thing.spans))
    loose: list[Thing] = []
    for at in sorted(free, key=lambda at: signs[at].span.start):
        same = next((one for one in loose if any(_plainly_same(signs[at], signs[other]) for other in one.signs)), None)
        if same:
            same.signs.append(at)
        else:
            loose.append(Thing([at]))
    return kept + loose


def _has_another_cause(sign: Sign, thing: Thing) -> bool:
    """A reader has one note for a passage, which may hold two troubles. A check must not swallow the other."""
    if thing.check is None:
        return False
    return sign.kind != _FELT_AS[thing.check] and not any(span.overlaps(sign.span) for span in thing.spans)


def _plainly_same(one: Sign, other: Sign) -> bool:
    """The same feeling at the same words, or one reader's boredom going on."""
    if one.kind != other.kind:
        return False
    goes_on = one.voice.name == other.voice.name and abs(one.voice.passage - other.voice.passage) == 1
    same_read = one.voice.after_leaving == other.voice.after_leaving
    return one.span.overlaps(other.span) or (one.kind == "bored" and goes_on and same_read)


def _finding(thing: Thing, signs: list[Sign], document: Document) -> Finding:
    signs = sorted((_as_part_of(thing, sign) for sign in signs), key=lambda sign: sign.span.start)
    kind = _kind(signs, thing.check)
    spans = thing.spans or _spans(signs)
    names = dict.fromkeys(sign.voice.name for sign in signs)
    return Finding(
        id=id_of(kind, spans[0]),
        kind=kind,
        places=[Place.of(span, document) for span in spans],
        who=[_one_voice([sign for sign in signs if sign.voice.name == name]) for name in names],
        about=thing.about,
        check=thing.check,
    )


def _as_part_of(thing: Thing, sign: Sign) -> Sign:
    """A reader leaves once: over the trouble that their note points at, and not also over one that it mentions."""
    if not _has_another_cause(sign, thing):
        return sign
    stayed = sign.voice.model_copy(update={"left": False, "would_have_left": False, "stopped_at": None})
    return replace(sign, voice=stayed)


def _kind(signs: list[Sign], check: Checked | None) -> Felt | Checked:
    if check:
        return _FELT_AS[check] if signs else check
    kinds = Counter(sign.kind for sign in signs)
    return "let_down" if signs[0].kind == "let_down" else kinds.most_common(1)[0][0]


def _spans(signs: list[Sign]) -> list[Span]:
    """Where it began; and where someone left over it, or else where it was cleared up or last felt."""
    first = signs[0].span
    leavings = [sign.span for sign in signs if sign.voice.left or sign.voice.would_have_left]
    answers = [sign.later for sign in signs if sign.later]
    others = [*leavings, *answers, signs[-1].span]
    second = next((span for span in others if span.start >= first.end), None)
    return [first, second] if second else [first]


def _one_voice(signs: list[Sign]) -> Voice:
    """A reader's first words on it, and their strongest if those came later."""
    voices = [sign.voice for sign in signs]
    strongest = max(signs, key=lambda sign: (sign.voice.left or sign.voice.would_have_left, sign.strength)).voice
    words = dict.fromkeys(voice.words for voice in (voices[0], strongest) if voice.words)
    return voices[0].model_copy(
        update={
            "words": " ".join(words) or None,
            "left": any(voice.left for voice in voices),
            "would_have_left": any(voice.would_have_left for voice in voices),
            "stopped_at": next((voice.stopped_at for voice in voices if voice.stopped_at), None),
            "after_leaving": all(voice.after_leaving for voice in voices),
        }
    )


def with_real_people(findings: Sequence[Finding], signs: Sequence[Sign], document: Document) -> list[Finding]:
    """`signs` take the place of any real people's that were there. Code alone joins them, by passage."""
    joined = []
    for finding in findings:
        simulated = [voice for voice in finding.who if not voice.real]
        if simulated or finding.check:
            joined.append(finding.model_copy(update={"who": simulated}))
    for sign in signs:
        near = (one for one in joined if one.is_trouble == (sign.kind != "landed") and _is_met_at(one, sign))
        same = max(near, key=lambda one: any(place.span.overlaps(sign.span) for place in one.places), default=None)
        if same is None:
            joined.append(_finding(Thing([]), [sign], document))
        elif known := next((voice for voice in same.who if voice.real and voice.name == sign.voice.name), None):
            known.left |= sign.voice.left
            known.stopped_at = known.stopped_at or sign.voice.stopped_at
            known.words = " ".join(filter(None, (known.words, sign.voice.words))) or None
        else:
            same.who.append(sign.voice)
    return ranked(with_distinct_ids(joined))


def _is_met_at(finding: Finding, sign: Sign) -> bool:
    """A promise and a check's first place trouble nobody as they pass."""
    if finding.kind == "let_down":
        return False
    passages = {voice.passage for voice in finding.who}
    if finding.kind == "bored" and not finding.check:
        passages |= {place.passage for place in finding.places}
    return sign.voice.passage in passages
