"""What every job's result carries. The run fills these in; a job adds only caveats of its own."""

from typing import Any, ClassVar, Self

from pydantic import model_validator

from ..minds.choice import ModelInfo
from ..minds.usage import Usage
from ..storage import Stored


class Result(Stored):
    run: str = ""
    model: ModelInfo | None = None
    usage: Usage = Usage()
    caveats: list[str] = []
    failures: dict[str, str] = {}
    """Why each seat that failed did."""
    can_be_retried: bool = False
    lacks: list[str] = []
    """The parts that its model could not give, as against those in which it found nothing."""
    page: str | None = None
    report: str | None = None

    ROUGH_LACKS: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="after")
    def _lacking_as_stored(self) -> Self:
        """The first release stored only the model."""
        if self.model and self.model.rough and "lacks" not in self.model_fields_set:
            self.lacks = list(self.ROUGH_LACKS)
        return self

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    @property
    def exit_code(self) -> int:
        return 0

    def as_data(self) -> dict[str, Any]:
        """What `--json` and MCP give: all but the copy of the draft."""
        return self.model_dump(mode="json", exclude={"document"})
