"""A panel from written templates."""

from ...readers.people import NAMES
from ..candidates import Proposals, Proposed, RecruitInputs

_TARGETS = (
    (
        "Reads forty novels a year, mostly in bed.",
        "People to care about.",
        "Nothing happening for chapters.",
        "Warm and chatty.",
    ),
    (
        "Reads on the train, in short stretches.",
        "A reason to turn the page.",
        "Losing track of who is who.",
        "Brief and practical.",
    ),
    (
        "Runs a book group.",
        "Something to argue about afterwards.",
        "People acting only as the plot needs.",
        "Exact, and fond of questions.",
    ),
)
_HATER = (
    "Has read too much {genre}, and is tired of it.",
    "To be surprised, for once.",
    "Every stock turn of the genre.",
    "Dry and unsparing.",
)


def from_templates(inputs: RecruitInputs, answers: dict[str, str]) -> Proposals:
    genre = answers["genre"].rstrip(".")
    taken = {*inputs.story_names, *(persona.name for persona in inputs.present)}
    names = (name for name in NAMES if name not in taken)
    made = [
        Proposed(
            name=next(names, f"Reader {len(taken) + at}"),
            sketch=sketch.format(genre=genre),
            background=f"Reads {genre}, and knows {answers['comparables'].rstrip('.')}.",
            wants=wants,
            will_not_tolerate=will_not_tolerate,
            voice=voice,
        )
        for at, (sketch, wants, will_not_tolerate, voice) in enumerate((*_TARGETS, _HATER))
    ]
    *targets, hater = made
    # One who is added later comes from the next template.
    first = len(inputs.present) % len(targets)
    target_counts, haters = inputs.counts
    return Proposals(targets=[*targets[first:], *targets[:first]][: target_counts[0]], haters=[hater][:haters])
