"""How the built-in mind helps: it finds the passage."""

from collections import Counter
from collections.abc import Sequence

from ...text.words import keywords
from ..results import Question, Setting
from ..sections import Section, about
from ..steps import Reply

_SEARCHED = 30_000
_FOUND = 2


class RoughHelper:
    async def reply(
        self, asked: str, earlier: str | None, question: Question | None, here: Section | None, setting: Setting
    ) -> Reply:
        quotes = about(asked, setting.sources, None, _SEARCHED).quotes(setting.sources)
        shared = [(quote, words) for quote in quotes if (words := keywords(asked) & keywords(quote.span.text))]
        uses = Counter(word for _, words in shared for word in words)
        shared.sort(key=lambda pair: -sum(1 / uses[word] for word in pair[1]))
        return Reply([(None, [quote for quote, _ in shared[:_FOUND]])])

    async def hints(self, question: Question, setting: Setting) -> None:
        return None

    async def explain(self, question: Question, mistakes: Sequence[str], setting: Setting) -> None:
        return None

    async def new_form(self, question: Question, mistakes: Sequence[str], setting: Setting) -> None:
        return None
