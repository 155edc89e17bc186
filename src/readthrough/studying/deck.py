"""Cards for the whole of a source, with no sitting."""

from collections.abc import Sequence
from itertools import count

from ..readers.progress import Watcher
from ..runs.branches import each, unless_failed
from .results import Deck, DeckInputs, Intake, Question, Setting
from .sections import Section, Source, sections_of
from .steps import Steps

_ANYONE = Intake(goal="understand", time="sittings", familiarity="warm")


async def make_deck(inputs: DeckInputs, steps: Steps, watcher: Watcher) -> Deck:
    sources = inputs.sources
    teacher = steps.teacher(_ANYONE, Setting(sources, inputs.language or sources[0].document.language), for_cards=True)
    sections = sections_of(sources)
    done = count(1)

    async def cards_for(section: Section) -> list[Question]:
        cards = [_placed(card, section, sources) for card in inputs.kept if card.section.text == section.text]
        lesson = None if cards else await unless_failed(teacher.teach(section))
        watcher.advance("Making cards", next(done), len(sections))
        return lesson.questions if lesson else cards

    made = await each(map(cards_for, sections))
    missed = [section.title for section, cards in zip(sections, made, strict=True) if not cards]
    return Deck(
        title=" and ".join(source.name for source in sources),
        cards=list({card.id: card for cards in made for card in cards}.values()),
        file=str(inputs.file) if inputs.file and any(made) else None,
        caveats=[f"There are no cards for: {', '.join(missed)}."] if missed else [],
    )


def _placed(card: Question, section: Section, sources: Sequence[Source]) -> Question:
    """Its section has the same words, and may have moved."""
    quotes = {quote.span.text: quote for quote in reversed(section.quotes(sources))}
    rests_on = [quotes.get(quote.span.text, quote) for quote in card.rests_on]
    return card.model_copy(update={"section": section, "rests_on": rests_on})
