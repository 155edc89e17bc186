"""A model words the letter from the findings alone. What fails code's checks is left for code to word."""

from pydantic import BaseModel, Field

from ...findings.vetting import Part, is_testimony, vetted
from ...minds.brief import MaybeSaid
from ..letter import worth_telling
from ..results import Reading
from ..sitting import Sitting
from ..steps import Worded

_MOST_WORDED = 14
"""No more would fit in a letter."""


class Letter(BaseModel):
    took_it_for: MaybeSaid = Field(
        description="What the readers took the piece to be, in one short sentence. Name them."
    )
    parts: list[Part] = Field(description="One for each finding.")
    stayed: MaybeSaid = Field(description="Opening with when it was: what stayed the next day, in one short sentence.")


async def word(sitting: Sitting, reading: Reading) -> Worded:
    document = sitting.document
    findings = worth_telling(reading)[:_MOST_WORDED]
    if not (reading.timed and findings):
        return Worded()
    answer = await sitting.ask(
        "letter", "letter", Letter, reading=reading, findings=findings, total=len(document.passages)
    )
    readers = [reader.name for reader in reading.readers]
    passed = vetted(answer.parts, findings, readers, document)
    if not passed:
        return Worded()

    def of_some(words: str | None, who: list[str]) -> str | None:
        return words if words and who and is_testimony(words, who, readers, document) else None

    return Worded(
        of_some(answer.took_it_for, [reader.name for reader in reading.readers if reader.closing or reader.recall]),
        passed,
        of_some(answer.stayed, [reader.name for reader in reading.readers if reader.recall]),
    )
