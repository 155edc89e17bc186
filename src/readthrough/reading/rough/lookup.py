"""A rough reader stops where the question's words are, as a search would."""

from ...minds.brief import Remark
from ...text.document import Document, Span
from ...text.skim import skimmers_view, under
from ...text.words import counted, keywords, shortened
from ..results import Lookup, Reader
from ..sitting import Sitting


async def look_up(sitting: Sitting, reader: Reader, task: str | None) -> Reader:
    if not task:
        opening = shortened(sitting.document.passages[0].text, 200)
        task = (await sitting.ask("rough_question", reader.seat, Remark, opening=opening)).text
    return reader.but(lookup=_searched(sitting.document, task))


def _searched(document: Document, task: str) -> Lookup:
    wanted = keywords(task) - keywords(document.title or "") or keywords(task)

    def shared(span: Span) -> int:
        return len(wanted & keywords(span.text))

    place = max(skimmers_view(document), key=lambda glimpse: (shared(glimpse), glimpse.kind == "heading"))
    if not shared(place):
        account = "None of the question's words is in a heading or an opening."
        return Lookup(question=task, tried=[], found=False, account=account)
    units = document.units(under(document, place))
    best = max(units, key=lambda unit: (shared(unit), document.block_at(unit.start).kind != "heading"))
    found = shared(best) * 2 >= len(wanted)
    return Lookup(
        question=task,
        tried=[document.span(place.start, place.end)],
        found=found,
        span=best if found else None,
        account=f"Counted there: {shared(best)} of the question's {counted(len(wanted), 'key word')}.",
    )
