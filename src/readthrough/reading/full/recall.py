"""What survives a day later, and how that compares with what the author meant."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from ...minds.brief import MaybeSaid, Said
from ...runs.branches import each, together, unless_failed
from ...text.quotes import locate
from ..results import Gist, Landing, Reader, Recall
from ..sitting import Sitting
from ..steps import Remembered


class Recalled(BaseModel):
    in_a_sentence: MaybeSaid = Field(description="The piece, as you would tell a friend, in one sentence.")
    retelling: MaybeSaid = Field(
        description="If they wanted more: all that you can still tell of it, in order, in 120 words at most."
    )
    phrases: list[str] = Field(description="Up to three short phrases of the piece's own that stuck, word for word.")
    peak: MaybeSaid = Field(description="The strongest moment, good or bad.")
    ending: MaybeSaid = Field(description="How it ended for you.")
    most_alive: MaybeSaid = Field(description="Where the writing was most alive.")
    would_do: MaybeSaid = Field(description="One thing you would now do because of it.")


class Meant(BaseModel):
    gist: Said = Field(description="What the writer wants a reader to come away with, in one sentence.")


class Compared(BaseModel):
    kept: MaybeSaid = Field(description="What of the intended gist the readers kept, in one sentence.")
    lost: MaybeSaid = Field(description="What of it they lost, or took to be something else, in one sentence.")
    verdict: Literal["landed", "partly", "missed"]


async def what_landed(sitting: Sitting, readers: Sequence[Reader], meant: str | None) -> Remembered:
    """Those who finished are asked, and a sympathetic reader even if they left."""
    asked = [one for one in readers if one.status == "finished" or (one.status == "quit" and one.role == "sympathetic")]
    if not asked:
        return Remembered()
    recalling = each(unless_failed(recall(sitting, reader)) for reader in asked)
    recalls, gist = await together(recalling, unless_failed(intended_gist(sitting, meant)))
    landing = await unless_failed(hold_against(sitting, gist, list(filter(None, recalls)))) if gist else None
    return Remembered({reader.name: one for reader, one in zip(asked, recalls, strict=True)}, gist, landing)


async def recall(sitting: Sitting, reader: Reader) -> Recall:
    """A fresh seat, given only the reader's notes. One whose every note was kept has recalled them already."""
    if reader.recall:
        return reader.recall
    answer = await sitting.ask("recall", f"recall-{reader.initial}", Recalled, reader=reader)
    document = sitting.document
    read = document.span(document.whole.start, document.passages[reader.notes[-1].passage - 1].end)
    places = [*(note.span for note in reader.notes if note.span), read]
    found = (next(filter(None, (locate(phrase, place) for place in places)), None) for phrase in answer.phrases[:5])
    said = {name: sitting.checked(words) for name, words in answer.model_dump(exclude={"phrases"}).items()}
    return Recall.model_validate(said | {"stuck": list(dict.fromkeys(filter(None, found)))})


async def intended_gist(sitting: Sitting, given: str | None) -> Gist:
    if given:
        return Gist(text=given, inferred=False)
    answer = await sitting.ask("gist", "gist", Meant, text=sitting.document.whole.text)
    return Gist(text=sitting.checked(answer.gist), inferred=True)


async def hold_against(sitting: Sitting, gist: Gist, recalls: list[Recall]) -> Landing | None:
    if not recalls:
        return None
    if not any(recall.in_a_sentence for recall in recalls):
        return Landing(verdict="missed", kept=None, lost=None)
    answer = await sitting.ask("landing", "landing", Compared, gist=gist.text, recalls=recalls)
    return Landing(verdict=answer.verdict, kept=sitting.checked(answer.kept), lost=sitting.checked(answer.lost))
