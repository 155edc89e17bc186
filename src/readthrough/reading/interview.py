"""Ask the author what happened, and propose where their own words go."""

from ..languages import ENGLISH, LANGUAGES
from ..minds.brief import Prompt, as_command, ask_user
from ..runs.branches import unless_failed
from ..text.changes import Change, added_after
from ..text.document import Document, Span
from ..text.particulars import particulars
from ..text.printable import one_line
from ..text.words import count_words, keywords
from .follow_ups import Exchange, Interview
from .inputs import InterviewInputs
from .steps import Heard, Steps

_QUESTIONS = 6
_ONCE_MORE = 6
_FOLLOW = 7
_STOP = ("stop", "done", "i'm done", "enough", "chega")


async def interview(inputs: InterviewInputs, steps: Steps) -> Interview:
    document = inputs.document
    exchanges = await _converse(document, steps)
    told = [exchange for exchange in exchanges if exchange.concrete]
    changes = await unless_failed(steps.place(document, exchanges)) if told else None
    caveats = ["Your answers are placed whole, by matching words. Move them where they belong."]
    return Interview(
        exchanges=exchanges,
        changes=_place_whole(document, told) if changes is None else changes,
        caveats=caveats if told and changes is None else [],
    )


async def _converse(document: Document, steps: Steps) -> list[Exchange]:
    wording = LANGUAGES.get(document.language, ENGLISH).words["interview"]
    stock = iter(wording[:_QUESTIONS])
    exchanges: list[Exchange] = []
    question = next(stock, None)
    events = 0
    following = False
    while question:
        hint = "" if exchanges else "\n(Say “stop” whenever you have had enough.)"
        answer = one_line(
            await ask_user(steps.mind, "author", Prompt(text=question + hint, long_answer=True, commands=_STOP))
        )
        if as_command(answer) in _STOP:
            break
        heard = await unless_failed(steps.hear(document, exchanges, question, answer)) if answer else None
        heard = heard or _count(answer, document.language, wording, following)
        vague_before = bool(exchanges) and not exchanges[-1].concrete
        exchanges.append(Exchange(question=question, answer=answer, concrete=heard.concrete))
        if heard.concrete and heard.new_event:
            events += 1
        if events >= 3 or (events == 2 and following) or (vague_before and not heard.concrete):
            break
        if not heard.concrete:
            question = next(stock, None) if following else heard.follow_up or wording[_ONCE_MORE]
            following = False
        else:
            following = bool(heard.follow_up) and not following
            question = heard.follow_up if following else next(stock, None)
    return exchanges


def _count(answer: str, language: str, wording: list[str], following: bool) -> Heard:
    """Without a model to judge, an answer is concrete if it has a name, a number or speech in it."""
    found = particulars(answer, language)
    concrete = bool(found) and count_words(answer) >= 8
    name = next((signal.text for signal in found if signal.kind == "name"), None)
    follow_up = wording[_FOLLOW].format(name) if concrete and name else None
    return Heard(concrete=concrete, new_event=not following, follow_up=follow_up)


def _place_whole(document: Document, told: list[Exchange]) -> list[Change]:
    paragraphs: list[Span] = [block for block in document.blocks if block.kind == "paragraph"] or [
        document.sentences[-1]
    ]
    added: dict[Span, list[str]] = {}
    for exchange in told:
        nearest = max(paragraphs, key=lambda paragraph: len(keywords(paragraph.text) & keywords(exchange.answer)))
        added.setdefault(nearest, []).append(exchange.answer)
    return [added_after(document, paragraph, "\n\n".join(answers)) for paragraph, answers in added.items()]
