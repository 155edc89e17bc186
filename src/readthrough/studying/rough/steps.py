"""The built-in mind as a coach: sentences taken from the source, and questions from templates. It grades nothing."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...languages.commonness import commonness
from ...minds.brief import Mind
from ...text.printable import one_line
from ...text.words import count_words, keywords, shortened
from ..lessons import Lesson, most_bullets, preferred
from ..phrases import Phrases
from ..results import Grade, Intake, Notebook, Question, QuestionType, Setting, Summary
from ..sections import Quote, Section, Source
from ..steps import Map, Thesis
from .helping import RoughHelper

_TEMPLATES: dict[QuestionType, str] = {
    "simply": "Explain to a twelve-year-old what this section says about “{}”, and why.",
    "apply": "Take a case of your own. How would what this section says about “{}” change what you do?",
    "fails": "Think of a case where what this section says about “{}” would not hold. What would go wrong, and why?",
    "trade_off": "What is gained, and what is given up, in what this section says about “{}”?",
    "why_not": "What would the obvious view of “{}” be, and why does the author not settle for it?",
    "compare": "Set what this section says about “{}” beside one alternative. Which would you pick, and why?",
    "push_back": "State what this section claims about “{}”. What is the strongest thing to be said against it?",
    "agree": "Where do these sources agree about “{}”, and why might that be?",
    "conflict": "Where do these sources pull apart about “{}”, and which would you follow?",
}
_STRICTER = "Now in two sentences, with one reason and one example: "
_DENSE_WORDS = 450
_KEY_POINTS = 2
_NOUN = re.compile(r"\b(?:the|an?|your|their|its|our) (?:\w+ ){0,2}?(\w+)(?=[.,;:?!’']| (?:of|to|in|is|are|and)\b)")


def _central(section: Section, sources: Sequence[Source]) -> list[Quote]:
    """The section's sentences, those that share most with the rest first."""
    quotes = section.quotes(sources)
    prose = [
        q
        for q in quotes
        if sources[q.source].document.block_at(q.span.start).kind in ("paragraph", "list_item", "quote")
    ]
    uses = Counter(word for quote in prose for word in keywords(quote.span.text))
    whole = [quote for quote in prose if 7 <= count_words(quote.span.text) <= 60] or prose or quotes
    return sorted(
        whole,
        key=lambda q: -sum(uses[word] - 1 for word in keywords(q.span.text)) / (8 + count_words(q.span.text)) ** 0.8,
    )


def _topic(quote: Quote, section: Section, language: str) -> str:
    words = [
        word
        for word in (typed.strip("“”\"'()[],.;:!?") for typed in quote.span.text.split())
        if word.isalpha() and len(word) > 3
    ]
    text = section.text.lower()
    # A word that follows an article and ends its phrase is most often a noun.
    nouns = set(_NOUN.findall(text))
    return max(
        [word for word in words if word.lower() in nouns] or words,
        key=lambda word: min(5, text.count(word.lower())) * (6 - max(2.5, commonness(word, language) or 4)),
        default=section.title,
    )


@dataclass
class RoughSteps:
    mind: Mind
    lacks: tuple[str, ...] = Notebook.ROUGH_LACKS
    preamble: str = (
        "A rough model asks stock questions in English, and you judge your own answers. When you ask it something, or "
        "want a hint, all that it does is to find the passage. A stronger model would coach you."
    )
    helper: RoughHelper = field(default_factory=RoughHelper)

    async def phrases_in(self, language: str, judge: int | None) -> Phrases:
        return Phrases()

    async def draw_map(self, sections: list[Section], intake: Intake, setting: Setting) -> Map:
        sources = setting.sources
        uses = Counter(word for section in sections for word in keywords(section.text))
        mapped = []
        for section in sections:
            key = _central(section, sources)[0]
            line = {
                "key": key,
                "says": shortened(one_line(key.span.text), 18),
                "weight": sum(uses[word] for word in keywords(section.text)),
                "matters": f"{count_words(section.text)} words",
            }
            mapped.append(section.model_copy(update=line))
        keys = [section.key for section in sorted(mapped, key=lambda section: -section.weight)[:3] if section.key]
        thesis = Thesis(text=" ".join(key.span.text for key in keys), points=[(key.span.text, key) for key in keys])
        return Map(mapped, thesis)

    def teacher(self, intake: Intake, setting: Setting, *, for_cards: bool = False) -> "RoughTeacher":
        return RoughTeacher(setting.sources, intake)

    async def grade(self, question: Question, answer: str, setting: Setting) -> Grade:
        """It would grade no better than a count of shared words, which a heap of keywords passes."""
        return Grade.left_to_the_learner(question)

    async def gaps_in(self, summary: str, thesis: Thesis, language: str) -> None:
        return None


@dataclass(frozen=True)
class RoughTeacher:
    sources: Sequence[Source]
    intake: Intake

    async def teach(self, section: Section) -> Lesson:
        central = _central(section, self.sources)
        kinds = preferred(self.intake, section)
        taken = sorted(central[: min(4, most_bullets(self.intake))], key=lambda quote: (quote.source, quote.span.start))
        lesson = Lesson(section, Summary(section=section.title, bullets=list(map(str, taken)), terms={}), [], kinds)
        for kind in kinds[: 3 if count_words(section.text) > _DENSE_WORDS else 2]:
            lesson.questions.append(await self.another(lesson, kind))
        return lesson

    async def another(self, lesson: Lesson, kind: QuestionType, stricter_than: Question | None = None) -> Question:
        if stricter_than:
            return stricter_than.model_copy(update={"text": _STRICTER + stricter_than.text.removeprefix(_STRICTER)})
        section = lesson.section
        central = _central(lesson.section, self.sources)
        first = central[lesson.suitable.index(kind) % min(4, len(central))]
        topic = _topic(first, section, self.sources[first.source].document.language)
        about = [quote for quote in central if quote != first and topic.lower() in quote.span.text.lower()]
        return Question(
            type=kind, text=_TEMPLATES[kind].format(topic), section=section, rests_on=[first, *about][:_KEY_POINTS]
        )
