"""Plain words that the page and the report share."""

from functools import partial

from ...findings.wording import in_brief, label_of
from ...text.trust import COSTLY, FREE, MONOTONE_UNDER, Ledger
from ..results import Reading
from ..signs import findings_of

SIGNALS = {
    "number": "numbers",
    "name": "names",
    "quotation": "quotations",
    "admission": "admissions",
    "experience": "first-hand experience",
    "hedge": "hedges",
    "certainty": "claims of certainty",
    "portable": "sentences that would fit anywhere",
}
INTERVIEW_OFFER = (
    "Nothing stayed with anyone, and nearly every sentence would fit any piece. What is missing may be what only you "
    "know: an interview asks you a few questions to find it."
)
_PROBLEMS = {
    "not opened": "The skimmer would not open this. Until someone does, finer notes are beside the point",
    "left early": "Every reader left in the first third. Until the opening holds, finer notes are beside the point",
}
_VERDICTS = {"landed": "It landed.", "partly": "It partly landed.", "missed": "It did not land."}
_RECALL = {
    "in_a_sentence": "In a sentence",
    "retelling": "Retold",
    "peak": "The peak",
    "ending": "The ending",
    "most_alive": "Most alive",
    "would_do": "Would now",
}


def shared_facts(reading: Reading) -> dict[str, object]:
    return {
        "reading": reading,
        "findings": findings_of(reading),
        "label_of": partial(label_of, counted=reading.counted),
        "in_brief": partial(in_brief, counted=reading.counted),
        "fates": _fates(reading),
        "problem": reading.problem and _PROBLEMS[reading.problem],
        "verdict": reading.landing and _VERDICTS[reading.landing.verdict],
        # A stored reading by the built-in model may have the first alone.
        "recall_fields": dict(list(_RECALL.items())[: 1 if "recall" in reading.lacks else None]),
        "interview_offer": INTERVIEW_OFFER,
        "signal_names": SIGNALS,
        "signal_groups": {"Costly to fake": COSTLY, "Free to say": FREE},
        "texture": reading.ledger and _texture(reading.ledger),
    }


def _fates(reading: Reading) -> dict[str, str]:
    """By each finding's id."""
    if not (revision := reading.revision):
        return {}
    fates = dict.fromkeys(revision.still, "still there") | dict.fromkeys(revision.new, "new")
    fates |= {finding.id: "gone" for finding in revision.gone}
    fates |= {finding.id: "not put to the test" for finding in revision.unmet}
    return fates | {name: f"{fates[name]}, though no change accounts for it" for name in revision.by_chance}


def _texture(ledger: Ledger) -> str:
    spread = ledger.length_spread
    variety = ledger.variety
    lengths = "Too few sentences to measure how their lengths vary."
    if spread is not None:
        lengths = (
            f"Sentence lengths vary by {spread:.0%} of their average{' (monotone)' if spread < MONOTONE_UNDER else ''}."
        )
    return lengths + (f" In any fifty words, about {round(variety * 50)} are different." if variety else "")
