"""How long the pages of a long novel take to open in Chromium."""

import shutil
import time
from contextlib import chdir
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from readthrough.text.words import count_words
from tests.desk import Desk
from tests.drafts import paragraph
from tests.server import Server
from tests.stories import make_story, write

from .commands import scratch, timed
from .figures import Figure, Request

_CHAPTERS = 50


def _marking(call):
    marks = [{"kind": kind, "sentence": at, "said": "Which boat?"} for at, kind in enumerate(("lost", "loved"), 2)]
    return {"marks": marks} if call.wants("marks") else None


def _round_in(folder: Path, words: int) -> dict:
    story = make_story(folder / "book", _CHAPTERS)
    count = words // _CHAPTERS // count_words(paragraph(0))
    for chapter in range(1, _CHAPTERS + 1):
        write(
            story / "Chapters" / f"ch-{chapter}.md", "\n\n".join(paragraph(chapter * count + n) for n in range(count))
        )
    with Server() as server:
        server.script = _marking
        return timed(folder, "beta", story, "--yes", *server.flags).output


def _seconds_to_open(browser, address: str) -> float:
    times = []
    for _ in range(3):
        tab = browser.new_page()
        started = time.monotonic()
        if not tab.goto(address).ok:
            raise RuntimeError(f"{address} did not open.")
        times.append(time.monotonic() - started)
        tab.close()
    return median(times)


def run(request: Request) -> Figure:
    """--limit is the novel's number of words."""
    with scratch() as folder, chdir(folder), sync_playwright() as playwright:
        result = _round_in(folder, request.limit or 150_000)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        desk = Desk()
        pages = {
            "the round's saved page": (folder / result["page"]).as_uri(),
            "the round at the desk": desk.to(f"/runs/{result['run']}"),
            "the novel at the desk": f"{desk.to('/novel')}&story=book",
            "the desk's first page": desk.address,
        }
        try:
            seconds = {name: _seconds_to_open(browser, address) for name, address in pages.items()}
        finally:
            desk.close()
    return Figure("seconds for the slowest page to open", max(seconds.values()), len(seconds), None, None, seconds)
