"""What people at large would highlight and remember.

Asked plainly, with no persona and the text whole, a model predicts both better than its readers do in passing. So
these seats stand beside the readers, and are shown as predictions. No reader is told of them.
"""

from pydantic import BaseModel, Field

from ...runs.branches import together, unless_failed
from ...text.layout import laid_out, numbered
from ...text.passages import parts_of
from ...text.quotes import locate
from ..results import Pull
from ..sitting import Sitting
from ..steps import Forecast

_PART_WORDS = 1300


class Marked(BaseModel):
    most: list[int] = Field(description="The numbers of the sentences that most readers would highlight.")
    some: list[int] = Field(description="Those that a fair number would.")
    skipped: list[int] = Field(
        description="Those that they would slide over or stall at: dull, empty, repeated or baffling."
    )


class Kept(BaseModel):
    most: list[str] = Field(description="The ideas that most would remember.")
    some: list[str] = Field(description="Those that a fair number would.")


async def highlight(sitting: Sitting, start: int = 0) -> list[Pull]:
    document = sitting.document
    pulls = []
    for part in parts_of(document, _PART_WORDS, start):
        answer = await sitting.ask("highlighter", "highlighter", Marked, text=laid_out(document, part, numbered=True))
        strengths = dict.fromkeys(answer.skipped, -1) | dict.fromkeys(answer.some, 1) | dict.fromkeys(answer.most, 2)
        spans = ((numbered(document.units(part), number), strength) for number, strength in sorted(strengths.items()))
        pulls += [Pull(span=span, strength=strength) for span, strength in spans if span]
    return pulls


async def memorable(sitting: Sitting, start: int = 0) -> list[Pull]:
    pulls = []
    for part in parts_of(sitting.document, _PART_WORDS, start):
        answer = await sitting.ask("memorable", "memorable", Kept, text=laid_out(sitting.document, part))
        strengths = dict.fromkeys(answer.some, 1) | dict.fromkeys(answer.most, 2)
        pulls += [
            Pull(span=span, strength=strength) for words, strength in strengths.items() if (span := locate(words, part))
        ]
    return sorted(pulls, key=lambda pull: pull.span.start)


async def forecast(sitting: Sitting, start: int) -> Forecast:
    pulls, kept = await together(unless_failed(highlight(sitting, start)), unless_failed(memorable(sitting, start)))
    return Forecast(pulls or [], kept or [])
