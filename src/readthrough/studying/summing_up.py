"""The end of a session: the learner's own summary, held against the thesis."""

from ..text.words import count_words
from .dialogue import Dialogue
from .lines import Paragraph
from .manners import lifted
from .steps import Thesis
from .wording import missing_lines, quoted_lines, weak_lines

_SUMMARY_WORDS = 12


async def own_summary(talk: Dialogue, *, can_go_back: bool) -> str | None:
    """None if they go back to the questions."""
    text = "\n".join(source.document.text for source in talk.setting.sources)
    asked = [*talk.line("sum_up"), *(talk.line("way_back") if can_go_back else [])]
    fault: Paragraph = []
    kept = None
    while True:
        given = await talk.say([fault, asked], "synthesis", kept=kept, can_go_back=can_go_back)
        if given.command == "back" and can_go_back:
            return None
        kept = kept if given.command else given.text
        if copied := lifted(given.text, text):
            fault = talk.line("lifted", words=copied[0])
        elif given.command:
            fault = talk.line("at_the_end")
        elif count_words(given.text) < _SUMMARY_WORDS:
            fault = talk.line("summary_too_thin")
        else:
            return given.text


async def synthesis(summary: str, thesis: Thesis, talk: Dialogue) -> None:
    talk.note(own_summary=summary)
    gaps = await talk.steps.gaps_in(summary, thesis, talk.setting.language)
    talk.note(gaps=gaps or [], thesis=thesis.text)
    if gaps is None:
        lines = [*talk.line("hold_against"), *quoted_lines([quote for _, quote in thesis.points])]
    else:
        lines = [*talk.line("thesis", words=thesis.text), *talk.line("gaps" if gaps else "no_gaps")]
        lines += missing_lines(gaps, talk.words)
    look_at = next((line.quote for line in lines if line.quote), None)
    given = await talk.say([lines, weak_lines(talk.notebook, talk.words), talk.line("use")], "use", look_at=look_at)
    while given.command == "help":
        given = await talk.say([talk.line("at_the_end"), talk.line("use")], "use")
    talk.note(next_step=given.text)
