"""Are faults of continuity that were planted in a novel found, and what else is reported? And by a chat?"""

import tomllib
from typing import Literal

from pydantic import BaseModel, Field

from readthrough import parse
from readthrough.findings.finding import Finding
from readthrough.minds.brief import A, Brief
from readthrough.readers.progress import Watcher
from readthrough.rounds.book import Book
from readthrough.rounds.full.steps import FullSteps
from readthrough.rounds.job import check_continuity
from readthrough.rounds.manuscript import Chapter
from readthrough.rounds.results import CheckInputs
from readthrough.runs.branches import together

from .answering import ItemMind, Panel, refuse_rough
from .figures import ROOT, SHARED, Figure, Request
from .rivals import chat

_NOVEL = SHARED / "documents" / "novel-love-among-the-chickens"
_ASKED = "This is my novel. Could you check it for continuity errors? Tell me where each one is."
_MARKING = "A novel has these numbered faults. Say which of them the feedback reports, with both sides of the fault."
_JUDGING = (
    "A check reported these places in a novel as facts that disagree. For each, say whether it is a real slip, which "
    "the author would want to mend, or not."
)
_AROUND = 700
_CHARACTERS_A_TOKEN = 3.5


class Reported(BaseModel):
    faults: list[int] = Field(description="The numbers of those that it reports.")
    others: int = Field(description="How many other errors it reports.")


class Judged(BaseModel):
    verdicts: list[Literal["real", "not"]] = Field(description="For each report, in order.")


class _Measuring:
    """A mind that notes the longest brief, with its answer."""

    def __init__(self, mind: ItemMind) -> None:
        self.mind = mind
        self.longest = 0

    async def ask(self, brief: Brief[A]) -> A:
        answer = await self.mind.ask(brief)
        self.longest = max(self.longest, len(f"{brief.text}{brief.schema}{answer.model_dump_json()}"))
        return answer


def planted(faults) -> list[str]:
    texts = [file.read_text("utf-8").strip().split("\n\n") for file in sorted(_NOVEL.glob("*.md"))]
    for fault in faults:
        paragraphs = texts[fault["chapter"] - 1]
        told = [at for at, text in enumerate(paragraphs) if text[0].isalpha() and text[-1] == "." and len(text) > 150]
        paragraphs[told[int(fault["at"] * len(told))]] += " " + fault["sentence"].replace("'", "’")
    return ["\n\n".join(paragraphs) for paragraphs in texts]


def _is_at(slip: Finding, fault) -> bool:
    return any(fault["sentence"][-30:].replace("'", "’") in place.span.text for place in slip.places)


async def _not_real(panel: Panel, slips: list[Finding], book: Book) -> int:
    reports = []
    for number, slip in enumerate(slips, 1):
        reports.append(f"Report {number}: {slip.about}")
        for place in slip.places:
            around = book.document.text[max(0, place.start - _AROUND) : place.end + _AROUND]
            reports.append(f"Chapter {place.passage}: <text>{around}</text>")
    brief = Brief("judge", Judged, _JUDGING, "", "\n".join(reports))
    return (await panel.about("novel").ask(brief)).verdicts.count("not") if slips else 0


async def _chats(panel: Panel, texts: list[str], faults) -> Reported:
    reply = await chat(panel, "novel", "\n\n".join([_ASKED, *texts]))
    listed = "\n".join(f"{number}. {fault['fault']}" for number, fault in enumerate(faults, 1))
    brief = Brief("marker", Reported, _MARKING, "", f"{listed}\n\n<feedback>\n{reply}\n</feedback>")
    return await panel.about("novel").ask(brief)


async def run(request: Request, panel: Panel) -> Figure:
    refuse_rough(panel, "continuity")
    faults = tomllib.loads((ROOT / "bench" / "drafts" / "continuity.toml").read_text("utf-8"))["fault"]
    texts = planted(faults)
    chapters = [Chapter(number, str(number), parse(text, "en")) for number, text in enumerate(texts, 1)]
    mind = _Measuring(panel.about("novel"))
    inputs = CheckInputs(title="A novel", chapters=chapters)
    result, chats = await together(check_continuity(inputs, FullSteps(mind), Watcher()), _chats(panel, texts, faults))
    slips = result.check.slips
    missed = [fault["fault"] for fault in faults if not any(_is_at(slip, fault) for slip in slips)]
    others = [slip for slip in slips if not any(_is_at(slip, fault) for fault in faults)]
    details = {
        "missed": missed,
        "other reports": [slip.about for slip in others],
        "of those, not real slips": await _not_real(panel, others, Book.of(chapters, inputs.title)),
        "the chat's other reports": chats.others,
        "tokens in the longest brief and its answer": round(mind.longest / _CHARACTERS_A_TOKEN),
    }
    metric = "planted faults found; the baseline is the chat's"
    return Figure(metric, len(faults) - len(missed), len(faults), None, len(set(chats.faults)), details)
