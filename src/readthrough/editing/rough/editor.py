"""How the built-in mind edits: code shortens stock phrases.

The built-in model is not asked to rewrite, since it drops claims, muddles names and leaves sentences without a verb.
"""

import re
from collections.abc import Sequence

from ...languages import LANGUAGES
from ...text.changes import Change
from ..band import Band
from ..measuring import Measurement, measure
from ..moves import add_move
from ..results import Aside, Diagnosis, EditInputs, Move, Proposal
from .stock_phrases import plainer

_NOTES = {
    "floor_check": "No kept term, number or name is lost.",
    "ceiling_check": "It is no longer than before.",
    "gain": "A stock phrase gives way to fewer words.",
}


class RoughEditor:
    no_edit = "No edit: no stock phrase was found. A rough model cannot tell whether it needs any other."

    async def grades_for(self, audience: str) -> None:
        return None

    async def propose(self, inputs: EditInputs, band: Band, fragment: bool) -> Proposal:
        document = inputs.part
        doubled = re.compile(rf"\b({LANGUAGES[document.language].source_of('doubled')}) \1\b(?![-'’])")
        proposal = Proposal(band=band, fragment=fragment, levers=_levers(measure(document)))
        for sentence in document.sentences:
            if (mended := doubled.sub(r"\1", sentence.text)) != sentence.text:
                notes = _NOTES | {"gain": "A word was doubled."}
                add_move(proposal, Change(sentence, mended), inputs, "slip", notes, doubted=True)
            elif (shorter := plainer(sentence.text, document.language)) != sentence.text:
                add_move(proposal, Change(sentence, shorter), inputs, "abstraction", _NOTES, doubted=True)
        proposal.left.append(
            Aside(
                span=None,
                text="Only stock phrases and doubled words were looked for. Other suggestions need a stronger model.",
            )
        )
        return proposal

    async def reword(
        self, failed: Sequence[Move], attempt: int, inputs: EditInputs, proposal: Proposal
    ) -> dict[int, str]:
        return {}


def _levers(counts: Measurement) -> list[Diagnosis]:
    levers = []
    nouns = sum(finding.kind == "nominalisation" for finding in counts.findings)
    if nouns > counts.words / 30:
        levers.append(Diagnosis(lever="abstraction", why=f"{nouns} of {counts.words} words are nouns made from verbs."))
    if gaps := sum(finding.kind == "subject_verb_gap" for finding in counts.findings):
        levers.append(Diagnosis(lever="cohesion", why=f"Sentences with a subject far from its verb: about {gaps}."))
    if counts.monotone:
        levers.append(Diagnosis(lever="rhythm", why="The sentences are all much of a length."))
    return levers
