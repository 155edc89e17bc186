"""How the editor's counts, a relay seat and a panel grow with their work."""

import re
from functools import partial
from pathlib import Path

import readthrough
from readthrough.text.words import count_words
from tests.drafts import paragraph
from tests.scripts import scripted
from tests.server import Server
from tests.stories import make_story

from .commands import scratch, seconds_for, timed
from .figures import ROOT, Figure, Request

_EXAMPLE = ROOT / "examples" / "the-night-bake.md"
_WORDY = "We made a decision to moor the boat. "


def run(request: Request) -> Figure:
    """--limit is the smaller text's number of words."""
    words = request.limit or 100_000
    readthrough.measure(readthrough.load(_EXAMPLE))
    drafts = [_drafts(words), _drafts(10 * words)]
    details = {
        f"seconds for {name}, {words:,} words and ten times that": seconds_for(*(partial(work, *d) for d in drafts))
        for name, work in (("measure", _measure), ("meaning", _meaning))
    }
    growth = max(large / small for small, large in details.values())
    with scratch() as folder:
        figures = {"seat / text": _seat(folder), "our time in edit, for ten times the words": _edit()} | _panel(folder)
    return Figure("time for ten times the text", growth, 2, None, 10.0, details | figures)


def _drafts(words: int) -> tuple[str, str]:
    """In the second, every twentieth paragraph is changed."""
    parts = [paragraph(n) for n in range(words // count_words(paragraph(0)))]
    changed = (part if n % 20 else part.replace("river", "sea") for n, part in enumerate(parts))
    return "\n\n".join(parts), "\n\n".join(changed)


def _measure(old: str, _: str) -> None:
    readthrough.measure(readthrough.parse(old))


def _meaning(old: str, new: str) -> None:
    readthrough.meaning(readthrough.parse(old), readthrough.parse(new), use_model=False)


def _seat(folder: Path) -> float:
    (folder / "draft.md").write_bytes(_EXAMPLE.read_bytes())
    token = timed(folder, "read", "draft.md", "--model", "relay").output["waiting"][0]["token"]
    seat, text = (min(timed(folder, *words).seconds for _ in "ab") for words in (("seat", token), ("text", "draft.md")))
    return seat / text


def _edit() -> float:
    """With a move in every paragraph, all gated and written, against a server that answers at once.

    It runs in this process, since a command's start takes longer, and varies more, than the smaller edit.
    """
    usual = scripted({})

    def script(call):
        if not call.wants("levers"):
            return usual(call)
        wordy = re.findall(r"\[(\d+)\] (We made a decision[^.]*\.)", call.text)
        return scripted({int(number): text.replace("made a decision", "decided") for number, text in wordy})(call)

    def edit(words: int, options: readthrough.Options) -> None:
        count = words // count_words(_WORDY + paragraph(0))
        with scratch() as folder:
            draft = folder / "draft.md"
            draft.write_text("\n\n".join(_WORDY + paragraph(n) for n in range(count)))
            readthrough.edit(draft, apply=True, options=options)

    with Server() as server:
        server.script = script
        options = readthrough.Options(model="fake", base_url=f"{server.address}/v1")
        edit(1950, options)
        small, large = seconds_for(partial(edit, 1950, options), partial(edit, 19_500, options))
    return large / small


def _panel(folder: Path) -> dict[str, float]:
    def round_of(chapters: int, readers: int, delay: float) -> tuple[float, int]:
        story = make_story(folder / f"book-{chapters}-{readers}", chapters)
        for slug in ("cy", "di"):
            (story / "_personas" / f"{slug}.md").write_text(
                f"---\ntype: target\n---\nI am {slug}, and I read thrillers."
            )
        with Server(delay=delay) as server:
            read = timed(folder, "beta", story, *("ana", "bo", "cy", "di", "hal")[:readers], "--yes", *server.flags)
            return read.ended - server.calls[0].at, read.output["usage"]["input_tokens"]

    (one, tokens) = round_of(8, 1, 0.5)
    (five, _) = round_of(8, 5, 0.5)
    (_, longer) = round_of(80, 1, 0)
    return {"time for five personas / one": five / one, "input tokens for ten times the chapters": longer / tokens}
