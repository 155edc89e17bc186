"""Which troubles at unchanged words come of a change elsewhere, as when a term's explanation is cut."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from ...findings.finding import Finding
from ...findings.following import Versions
from ..sitting import Sitting


class Caused(BaseModel):
    caused: list[int] = Field(description="The numbers of the troubles that the changes brought about. Often none.")


async def trace(sitting: Sitting, versions: Versions, findings: Sequence[Finding]) -> list[Finding]:
    changes = [(cut.text, added.text, versions.new.passage_at(added.start).number) for cut, added in versions.changes]
    answer = await sitting.ask("causes", "causes", Caused, changes=changes, findings=findings)
    return [finding for number, finding in enumerate(findings, 1) if number in answer.caused]
