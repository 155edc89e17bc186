"""A reader or the skimmer answers the author, from their own notes alone."""

from ...readers.answers import Replied
from ..inputs import SKIMMER
from ..results import Reader, Skim
from ..sitting import Sitting


async def answer(sitting: Sitting, who: Reader | Skim, question: str) -> str:
    reader = who if isinstance(who, Reader) else None
    afterwards = _afterwards(who) if isinstance(who, Reader) else _of_the_skim(who)
    seat = reader.seat if reader else SKIMMER
    replied = await sitting.ask("ask", seat, Replied, reader=reader, afterwards=afterwards, question=question)
    return sitting.checked(replied.answer)


def _of_the_skim(skim: Skim) -> list[str]:
    return [
        f"I took it for this: {skim.what_it_is or 'nothing in particular'}",
        f"I would{'' if skim.would_open else ' not'} open it. {skim.why}",
        f"What decided it: {skim.quote or skim.decided_by}",
    ]


def _afterwards(reader: Reader) -> list[str]:
    lookup = reader.lookup
    noted = {
        "At the end": reader.closing,
        "What I remembered the next day": reader.recall and (reader.recall.in_a_sentence or "nothing"),
        "What I would pass on": reader.glance and (reader.glance.pass_on or "nothing"),
        "My question": lookup and lookup.question,
        "Where I looked": lookup and ("; ".join(place.text for place in lookup.tried) or "nowhere"),
        "What came of it": lookup and lookup.account,
    }
    return [f"{label}: {said}" for label, said in noted.items() if said]
