"""Which sections are studied, and in what order."""

import re

from ..minds.faults import InvalidAnswer
from ..text.words import keywords
from .phrases import Phrases
from .results import Intake
from .sections import Section

_SECTIONS = {"15min": 2, "hour": 6}
_IDLE = re.compile(r"\b(?:sections?|parts?|chapters?|numbers?|please|the|then|just|only|with|of them|let['’]s|do)\b")
_VERBS = {"remove": "drop", "leaveout": "drop", "include": "add", "combine": "merge", "everything": "all"}


def suggested(sections: list[Section], intake: Intake) -> list[list[int]]:
    """A plan is a list of steps, and a step the numbers of the sections that are taken together."""
    room = _SECTIONS.get(intake.time, len(sections))
    if intake.familiarity == "refresher":
        room += 1
    weighty = sorted(range(1, len(sections) + 1), key=lambda number: -sections[number - 1].weight)
    return [[number] for number in sorted(weighty[:room])]


def replanned(plan: list[list[int]], said: str, count: int, say: Phrases) -> list[list[int]]:
    verb = re.sub(r"[^a-z]|and", "", _IDLE.sub("", said.lower()))
    verb = _VERBS.get(verb, verb)
    numbers = list[int]()
    for first, last in re.findall(r"(\d{1,4})(?:\s*[-–]\s*(\d{1,4}))?", said):
        numbers += range(int(first), int(last or first) + 1)
    numbers = list(dict.fromkeys(numbers))
    if verb == "all":
        return [[number] for number in range(1, count + 1)]
    if (
        not numbers
        or not all(0 < number <= count for number in numbers)
        or verb not in ("", "order", "reorder", "drop", "skip", "add", "merge")
    ):
        raise InvalidAnswer(say("not_a_plan", count=count))
    rest = [kept for step in plan if (kept := [number for number in step if number not in numbers])]
    if verb in ("drop", "skip"):
        changed = rest
    elif verb in ("add", "merge"):
        steps = [numbers] if verb == "merge" else [[number] for number in numbers]
        at = next((at for at, step in enumerate(rest) if step[0] > numbers[0]), len(rest))
        changed = [*rest[:at], *steps, *rest[at:]]
    else:
        steps = [next((step for step in plan if number in step), [number]) for number in numbers]
        changed = [step for at, step in enumerate(steps) if step not in steps[:at]]
        if verb:
            changed += [step for step in plan if step not in changed]
    if not changed:
        raise InvalidAnswer(say("empty_plan"))
    return changed


def across(sections: list[Section], count: int) -> Section:
    """From each source, the two sections that have most to do with the others."""
    parts = []
    for source in range(count):
        others = keywords(" ".join(section.text for section in sections if section.parts[0].source != source))
        own = (section for section in sections if section.parts[0].source == source)
        parts += [s.parts[0] for s in sorted(own, key=lambda s: (-s.weight, -len(keywords(s.text) & others)))[:2]]
    return Section(parts=parts, across=True)
