"""The counts."""

from ...editing.measuring import Measurement
from ...reading.pages.wording import SIGNALS
from ...text.words import counted, shortened
from ..terminal import print_prose

KINDS = {
    "long_sentence": "Very long sentences",
    "hidden_actor": "Passives that hide who acts",
    "nominalisation": "Nouns made from verbs",
    "repeated_term": "Terms used five times or more",
    "not_x_but_y": "“Not X but Y” and its kin",
    "subject_verb_gap": "Subjects far from their verbs",
}
_SHOWN = 8


def show_measurement(name: str, counts: Measurement) -> None:
    sentences = f", {counted(counts.sentences, 'sentence')}" if counts.sentences else ""
    print_prose(f"{'Standard input' if name == '-' else name}: {counted(counts.words, 'word')}{sentences}")
    if counts.grade is not None:
        print_prose(f"  Grade {counts.grade}, Fog {counts.fog}, ease {counts.ease} (higher is easier).")
        print_prose(f"  Sentences are marked against {counts.band}.")
        if counts.spread is not None:
            print_prose(f"  Sentence lengths vary by {counts.spread:.0%}{' (monotone)' if counts.monotone else ''}.")
        print_prose(f"  Confidence in the sentence split: {counts.confidence:.0%}.")
    elif counts.withheld:
        print_prose(f"  Withheld: {', '.join(counts.withheld).replace('_', ' ')}. {counts.why_withheld}")
    if counts.ledger:
        trust = ", ".join(f"{SIGNALS[kind]} {count}" for kind, count in counts.ledger.counts.items())
        print_prose(f"  What can win or lose a reader's trust, as far as counting finds it: {trust}.")
    for kind, heading in KINDS.items():
        if found := [finding for finding in counts.findings if finding.kind == kind]:
            print_prose(
                f"\n  {heading}: {len(found)}"
                + (f" (the first {_SHOWN}; --json has all)" if len(found) > _SHOWN else "")
            )
            for finding in found[:_SHOWN]:
                detail = finding.detail and f"({finding.detail})"
                print_prose(f"  - {finding.location}: " + " ".join(filter(None, (shortened(finding.text, 14), detail))))
    if graded := [passage for passage in counts.passages if passage.grade is not None and len(counts.passages) > 1]:
        hardest = sorted(sorted(graded, key=lambda passage: passage.ease or 0)[: 2 * _SHOWN], key=lambda p: p.passage)
        print_prose(
            "\n  By passage" + (f" (the hardest {len(hardest)}; --json has all)" if len(hardest) < len(graded) else "")
        )
        for passage in hardest:
            monotone = ", monotone" if passage.monotone else ""
            print_prose(
                f"  {passage.passage:4}  grade {passage.grade:5}  ease {passage.ease:5}  {passage.location}{monotone}"
            )
    for warning in counts.warnings:
        print_prose(f"  {warning}")
    print()
