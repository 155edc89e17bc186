"""Each job from its first command to its end, and what it has to leave behind."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from .drafts import draft_of
from .scripts import ANSWER, EASIER, FIRST, INTAKE, SECOND, SUMMARY, TEXT, coach, scripted, source
from .stories import make_story, write

EDITED = TEXT.replace(FIRST, EASIER[1]).replace(SECOND, EASIER[2])
TURNS = {"map": "ok", "question": ANSWER, "graded": "wrap up", "synthesis": SUMMARY, "use": "discard"}
ABOUT = ("--genre=sea story", "--comps=Kidnapped", "--target=sailors", "--not-for=children", "--reaction=awe")
ROUNDS = Path("book/_reviews/_full/beta")


def recruiter(call):
    fields = dict.fromkeys(("sketch", "background", "wants", "will_not_tolerate", "voice"), "Words.")
    return {"targets": [fields | {"name": name} for name in ("Bea", "Cy", "Dot")], "haters": [fields | {"name": "Hal"}]}


def reverser(call):
    """Ana loves chapter 1, and then hates it."""
    if call.wants("overall"):
        return {"overall": f"I {'hated' if (ROUNDS / 'round-02').exists() else 'loved'} part 1."}
    if call.wants("reversals") and "The reader is Ana" in call.text:
        quotes = {"earlier_quote": "loved part 1", "later_quote": "hated part 1", "book_quote": None}
        return {"reversals": [quotes | {"chapters": [1], "decision_quote": None, "stance": "Enjoys a slow opening."}]}
    return None


@dataclass
class Job:
    words: tuple
    draft: str | None
    script: Callable
    is_whole: Callable
    first: tuple = ()
    """The commands that must have been run before it."""

    def lay_out(self, server, command):
        server.script = self.script
        if self.draft:
            write("draft.md", self.draft)
            write("later.md", self.draft.replace("river", "stream", 1))
        else:
            make_story(chapters=2)
            write("new-book/one.md", draft_of(1))
        for words in self.first:
            assert to_the_end(command, command(*words, *server.flags, "--yes", "--json")).code == 0
        server.calls.clear()


def fail_after(server, calls, reply):
    usual = server.script
    seen = count()
    server.script = lambda call: usual(call) if next(seen) < calls else reply(call)


def saying(outcome):
    """What the user says next."""
    prompt = outcome.json["prompt"]
    if "yes or no" in prompt["text"]:
        return ("--say", "yes")
    return ("--say", TURNS.get(prompt.get("stage"), "Things change."))


def to_the_end(command, outcome):
    while outcome.code == 3:
        outcome = command("resume", outcome.json["run"], "--json", *saying(outcome))
    return outcome


def _as_usual(call):
    return None


def _was_read(result):
    return [len(reader["notes"]) for reader in result["readers"]] == [3, 3] and Path(result["page"]).exists()


def _round_is_whole(number):
    wanted = ["_decisions.md", "_letter.md", "_manuscript", "_round.md", "ana.md", "bo.md", "hal.md"]
    last = max(ROUNDS.iterdir())
    names = sorted(path.name for path in last.iterdir() if not path.name.startswith("_letter.earlier"))
    return last.name == f"round-{number:02}" and names == wanted


_READ = ("read", "draft.md")
_ROUND = ("beta", "book", "--new-round")
_STUDY = ("study", "draft.md", *INTAKE)
JOBS = {
    "read": Job((*_READ, "--export", "notes.docx"), draft_of(3), _as_usual, _was_read),
    "again": Job(("again", "later.md"), draft_of(3), _as_usual, lambda r: _was_read(r) and r["revision"], (_READ,)),
    "ask": Job(("ask", "all", "Why?"), draft_of(3), _as_usual, lambda result: len(result["answers"]) == 3, (_READ,)),
    "compare": Job(("compare", "On Tides", "The Ferry Sank"), "Words.", _as_usual, lambda r: len(r["choices"]) == 2),
    "interview": Job(("interview", "draft.md"), draft_of(3), _as_usual, lambda result: result["summary"]),
    "edit": Job(
        ("edit", "draft.md", "--apply"),
        TEXT,
        scripted(EASIER),
        lambda _: Path("draft.md").read_bytes() == EDITED.encode(),
    ),
    "meaning": Job(("meaning", "draft.md", "later.md"), draft_of(1), scripted({}), lambda r: r["verdict"] == "clean"),
    "personas": Job(
        ("personas", "new-book", *ABOUT),
        None,
        recruiter,
        lambda _: len(list(Path("new-book/_personas").iterdir())) == 4,
    ),
    "beta": Job(("beta", "book"), None, _as_usual, lambda _: _round_is_whole(1)),
    "continuity": Job(("beta", "book", "--continuity"), None, _as_usual, lambda result: Path(result["page"]).exists()),
    "third round": Job(_ROUND, None, reverser, lambda _: _round_is_whole(3), (_ROUND, _ROUND)),
    "ask the panel": Job(("ask", "all", "Why?"), None, _as_usual, lambda r: len(r["answers"]) == 3, (_ROUND,)),
    "calibrate": Job(
        ("personas", "calibrate", "book"),
        None,
        reverser,
        lambda _: Path("book/_personas/ana.md").read_text().count("Enjoys a slow opening.") == 1,
        (_ROUND, _ROUND),
    ),
    "study": Job(_STUDY, source(2), coach, lambda result: len(result["attempts"]) == 1),
    "review": Job(("review", "--all"), source(2), coach, lambda result: len(result["attempts"]) == 1, (_STUDY,)),
}
