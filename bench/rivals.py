"""What a writer is shown first, by a reading and by a chat, and a fresh mind's judgement of either."""

from pydantic import BaseModel, Field

from readthrough.minds.brief import Brief
from readthrough.readers.progress import Watcher
from readthrough.reading import job
from readthrough.reading.full.steps import FullSteps
from readthrough.reading.inputs import ReadInputs
from readthrough.reading.results import Reading
from readthrough.reading.sitting import Sitting
from readthrough.reading.steps import Forecast
from readthrough.text.layout import laid_out

from .answering import Panel
from .pieces import Piece
from .readers import steps_about


class Reply(BaseModel):
    reply: str = Field(description="Your whole reply, as you would write it in the chat.")


class _WithoutForecasts(FullSteps):
    """They are not in the letter, and only settle a tie between two things that landed."""

    @staticmethod
    async def forecast(sitting: Sitting, start: int) -> Forecast:
        return Forecast()


def text_of(piece: Piece) -> str:
    return laid_out(piece.document, piece.document.whole)


async def our_reading(panel: Panel, piece: Piece) -> Reading:
    inputs = ReadInputs(
        title=piece.name, document=piece.document, kind=piece.kind, kind_reason="", named_audience=piece.audience
    )
    return await reading_of(panel, inputs)


async def reading_of(panel: Panel, inputs: ReadInputs) -> Reading:
    steps = steps_about(panel, inputs.title) if panel.rough else _WithoutForecasts(panel.about(inputs.title))
    return await job.read(inputs, steps, Watcher())


async def chats_reply(panel: Panel, piece: Piece) -> str:
    asked = f"I wrote this for {piece.audience}. Could you read it and tell me what works and what doesn't?"
    return await chat(panel, piece.name, f"{asked}\n\n{text_of(piece)}")


async def chat(panel: Panel, item: str, message: str) -> str:
    brief = Brief("chat", Reply, "You are an assistant in a chat window.", "", message)
    return (await panel.about(item).ask(brief)).reply
