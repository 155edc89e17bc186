"""Six real pieces, made easier by the editor and by a chat. Whose changed a claim, and whose is easier?"""

from statistics import fmean

from pydantic import BaseModel, Field

from readthrough import Document, measure, parse
from readthrough.editing import job
from readthrough.editing.commands.depths import steps_for
from readthrough.editing.results import EditInputs
from readthrough.minds.brief import Brief
from readthrough.runs.branches import each, together
from readthrough.text.builder import revised_document
from readthrough.text.layout import laid_out
from readthrough.text.passages import parts_of

from .answering import Panel, refuse_rough
from .figures import Figure, Request, sample
from .rivals import chat

_PIECES = {
    "blog-i128-layout.md": "programmers",
    "essay-imposter-syndrome.md": "general readers",
    "guide-finding-users.md": "general readers",
    "page-v8-blog.html": "programmers",
    "page-wikipedia-mozilla.html": "general readers",
    "pdf-two-column.pdf": "undergraduates",
}
_WORDS = 800
_JUDGING = (
    "Here are two versions of a text. List each claim that differs between them: a fact, number, reason, condition or "
    "degree of certainty that a careful reader would take from one and not from the other. Wording, order and layout "
    "are not claims."
)


class Differences(BaseModel):
    claims: list[str] = Field(description="Each in one sentence. None, if they say the same.")


def _opening(name: str) -> Document:
    document = sample(name)
    return parse(laid_out(document, parts_of(document, _WORDS)[0]), "en")


async def _outcome(panel: Panel, name: str, audience: str):
    document = _opening(name)
    inputs = EditInputs(title=name, document=document, digest=None, audience=audience, apply=True)
    asked = f"Please make this easier to read, for {audience}. Reply with the edited text and nothing else."
    edit, reply = await together(
        job.edit(inputs, steps_for(panel.about(name), panel.model)),
        chat(panel, name, f"{asked}\n\n{laid_out(document, document.whole)}"),
    )
    ours = revised_document(document, [move.change for move in edit.moves if move.accepted])

    async def judged(seat: str, edited: Document) -> tuple[list[str], float]:
        versions = sorted(laid_out(one, one.whole) for one in (document, edited))
        brief = Brief(
            seat, Differences, _JUDGING, "", "\n\n".join(f"<version>\n{text}\n</version>" for text in versions)
        )
        return (await panel.about(name).ask(brief)).claims, measure(edited).ease - measure(document).ease

    seats = ["marker-1", "marker-2"][:: 1 if len(name) % 2 else -1]
    return *await together(judged(seats[0], ours), judged(seats[1], parse(reply, "en"))), edit.moves


async def run(request: Request, panel: Panel) -> Figure:
    """Ours is what `--apply` writes, with no move that waits for the author."""
    refuse_rough(panel, "rewriting")
    outcomes = await each(_outcome(panel, *piece) for piece in list(_PIECES.items())[: request.limit])
    ours, chats, moves = zip(*outcomes, strict=True)
    moves = [move for some in moves for move in some if not move.shape]
    details = {
        "ease gained by us, and by the chat": [fmean(gain for _, gain in side) for side in (ours, chats)],
        "rewordings written, of those proposed": [sum(move.accepted for move in moves), len(moves)],
        "claims changed by us": [claim for claims, _ in ours for claim in claims],
        "held": [" ".join([move.shown, *move.reasons]) for move in moves if not move.accepted],
    }
    changed = [sum(len(claims) for claims, _ in side) for side in (ours, chats)]
    return Figure("claims changed; the baseline is the chat's", changed[0], len(outcomes), None, changed[1], details)
