"""A model outside this process that takes the rough steps, which ask for things that only llama.cpp is sure to give."""

from typing import Any

from .brief import Brief, Inference, Odds
from .model import Model, Reply
from .usage import Usage


class RoughModel:
    def __init__(self, chat: Model, entailment: Model) -> None:
        self.parallel = chat.parallel
        self.host = chat.host
        self.timeout = chat.timeout
        self._chat = chat
        self._entailment = entailment

    async def reply(self, brief: Brief[Any]) -> Reply:
        if brief.answer is Inference:
            return await self._entailment.reply(brief)
        if brief.answer is Odds:
            # Its judgement failed the audition. Even odds leave the needle to the counts.
            return Reply(Odds(odds=dict.fromkeys(brief.labels, 0.0)).model_dump_json(), Usage())
        return await self._chat.reply(brief)

    async def rest(self) -> None:
        await self._entailment.rest()

    async def close(self) -> None:
        await self._chat.close()
        await self._entailment.close()
