"""A finding in sentences that code writes from the record, so that they cannot flatter or misquote."""

from collections.abc import Sequence

from ..text.document import Span
from ..text.printable import one_line
from ..text.words import shortened
from .finding import Finding, Voice

LABELS = {
    "landed": "Landed",
    "lost": "Lost",
    "bored": "Bored",
    "doubted": "Doubted",
    "let_down": "Let down",
    "contradiction": "Contradiction",
    "repetition": "Repetition",
}
COUNTED_LABELS = ("Abstract wording", "Concrete wording")
_QUOTED_WORDS = 12
_OWN_WORDS = 45
_HAPPENED = {
    "landed": "{place} drew {names} in",
    "lost": "{names} got lost at {place}",
    "bored": "{names} drifted at {place}",
    "doubted": "{names} doubted {place}",
    "let_down": "{names} waited in vain after {place}",
}
_CHECKED = {"contradiction": "{} and {} disagree", "repetition": "{} is said again at {}"}


def quoted(span: Span) -> str:
    """The start of a span, short enough to run into a sentence."""
    words = shortened(one_line(span.text.partition("\n\n")[0]), _QUOTED_WORDS).strip('“”"').rstrip(".,;:")
    return f"“{words}”"


def listed(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def sentence(words: str) -> str:
    """Someone's words, with a stop if they gave none."""
    return f"{words}." if words[-1].isalnum() else words


def name_of(voice: Voice) -> str:
    return f"{voice.name} (a real person)" if voice.real else voice.name


def label_of(finding: Finding, *, counted: bool = False) -> str:
    """`counted` is for notes that are counts made by code, in which nobody felt anything."""
    if counted and not all(voice.real for voice in finding.who):
        return COUNTED_LABELS[0] if finding.is_trouble else COUNTED_LABELS[1]
    return LABELS[finding.kind]


def told(finding: Finding, unit: str = "passage") -> str:
    """`unit` is what a place's `passage` counts."""
    sentences = [sentence(finding.about)] if finding.about and finding.is_trouble else []
    names = listed([name_of(voice) for voice in finding.who])
    if finding.check:
        found = _CHECKED[finding.check].format(*(quoted(place.span) for place in finding.places))
        sentences.append(f"A check of the whole draft found that {found}.")
        if finding.who:
            sentences.append(f"{names} noticed.")
    else:
        sentences.append(_HAPPENED[finding.kind].format(names=names, place=quoted(finding.places[0].span)) + ".")
        if speaker := next((voice for voice in finding.who if voice.words), None):
            sentences.append(f"In {speaker.name}’s words: {sentence(shortened(speaker.words or '', _OWN_WORDS))}")
    return " ".join([*sentences, *cost_of(finding, unit)])


def told_briefly(finding: Finding, unit: str = "passage") -> str:
    silent = [voice.model_copy(update={"words": None}) for voice in finding.who]
    return told(finding.model_copy(update={"who": silent, "about": None}), unit)


def told_as_counts(finding: Finding) -> str:
    """Nobody spoke, so nobody is quoted."""
    place = finding.places[0]
    where = f"{label_of(finding, counted=True)} in passage {place.passage}, at {quoted(place.span)}"
    if finding.places[-1].passage > place.passage:
        where += f", and on to passage {finding.places[-1].passage}"
    return f"{where}. {finding.who[0].words}"


def cost_of(finding: Finding, unit: str = "passage") -> list[str]:
    here = finding.places[-1 if finding.check else 0].passage
    names: dict[tuple[str, int | None], list[str]] = {}
    for voice in finding.who:
        if voice.left or voice.would_have_left:
            names.setdefault(("left" if voice.left else "would have stopped", voice.stopped_at), []).append(voice.name)
    return [
        f"This is where {listed(some)} {did}." if at == here else f"{listed(some)} {did} over this, at {unit} {at}."
        for (did, at), some in names.items()
    ]


def in_brief(finding: Finding, *, counted: bool = False) -> str:
    """A sentence to know it again by."""
    if finding.about:
        return sentence(finding.about)
    what = {"lost": "confusion", "bored": "drift", "doubted": "doubt", "let_down": "let-down"}
    name = COUNTED_LABELS[0].lower() if counted else what.get(finding.kind, finding.kind)
    return f"The {name} at {quoted(finding.places[0].span)}."
