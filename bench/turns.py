"""Is what a learner types taken for what it is: an answer, a question or a command?"""

from statistics import fmean

from readthrough.minds.brief import Typed
from readthrough.storage import FORMAT
from readthrough.studying.hearing import heard

from .figures import ROOT, Figure, Request, interval


def run(request: Request) -> Figure:
    """Asking which was meant counts as a miss. An answer is lost if it is taken for a question or a command."""
    lines = (request.data or ROOT / "bench" / "drafts" / "typed.txt").read_text("utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if not line.startswith("#")][: request.limit]
    taken = [(kind, heard(Typed(text=text, format=FORMAT)).kind, text) for kind, text in rows]
    right = [kind == got for kind, got, _ in taken]
    details = {
        "answers lost": sum(kind == "answer" and got in ("question", "command") for kind, got, _ in taken),
        "asked which was meant": [text for _, got, text in taken if got == "doubt"],
        "wrong": [f"{text} ({got})" for kind, got, text in taken if got not in (kind, "doubt")],
    }
    return Figure("share sorted rightly", fmean(right), len(rows), interval(right, fmean), 1 / 3, details)
