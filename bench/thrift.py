"""What a revision, a section and many pieces cost, against a loopback server."""

from pathlib import Path

from tests.server import Server

from .commands import scratch, timed
from .figures import ROOT, Figure, Request

_LATENCY = 1.0
_DRAFTS = ("the-hives", "the-salt", "the-ledger", "the-tuner", "the-late-bus", "the-database")


def _paragraphs(*names: str) -> list[str]:
    texts = ((ROOT / "bench" / "drafts" / f"{name}.md").read_text("utf-8") for name in names)
    return [part for text in texts for part in text.strip().split("\n\n") if not part.startswith("#")]


def _like_a_model(call):
    """Notes and summaries are carried into later briefs, so they need a real one's length."""
    return {
        "got": "So that is what he was waiting for, and I had thought it was the weather all along.",
        "remembered": "word " * 150,
    }


def run(request: Request) -> Figure:
    """--limit is the smaller number of pieces."""
    with scratch() as folder:
        details = {"input tokens of one section of five, against the whole": _section(folder)}
        details |= _many(folder, request.limit or 20)
        details["the wait for 15 pieces, against the longest alone"] = _wait(folder)
        again = _again(folder)
    return Figure(
        "input tokens of again after a change in the last tenth, against the first read", again, 1, None, 1.0, details
    )


def _tokens(folder: Path, *words: object) -> int:
    with Server() as server:
        server.script = _like_a_model
        return timed(folder, *words, *server.flags).output["usage"]["input_tokens"]


def _again(folder: Path) -> float:
    """The change is at the very start of the last tenth."""
    words = "\n\n".join(["# A piece", *_paragraphs(*_DRAFTS[:2])]).split(" ")
    (folder / "again.md").write_text(" ".join(words), "utf-8")
    first = _tokens(folder, "read", "again.md")
    words.insert(len(words) * 9 // 10 + 1, "very")
    (folder / "again.md").write_text(" ".join(words), "utf-8")
    return _tokens(folder, "again", "again.md") / first


def _section(folder: Path) -> float:
    """The last, which has the most before it."""
    parts = ["# A piece"]
    for number, name in enumerate(_DRAFTS[:5], 1):
        parts += [f"## Part {number}", *_paragraphs(name)[:5]]
    (folder / "sections.md").write_text("\n\n".join(parts), "utf-8")
    return _tokens(folder, "read", "sections.md", "--section", 5) / _tokens(folder, "read", "sections.md")


def _pieces(folder: Path, count: int) -> Path:
    folder.mkdir()
    for number in range(count):
        text = "\n\n".join([f"# Piece {number}", *_paragraphs(_DRAFTS[number % len(_DRAFTS)])])
        (folder / f"{number}.md").write_text(text, "utf-8")
    return folder


def _many(folder: Path, few: int) -> dict[str, float]:
    with Server() as server:
        small, large = (timed(_pieces(folder / str(n), n), "read", "--each", *server.flags) for n in (few, 10 * few))
    return {
        f"our CPU for {10 * few} pieces, against {few}": large.cpu_seconds / small.cpu_seconds,
        f"gigabytes for {10 * few} pieces": large.gigabytes,
    }


def _wait(folder: Path) -> float:
    pieces = _pieces(folder / "waited", 15)
    with Server(delay=_LATENCY) as server:
        together = timed(pieces, "read", "--each", "--parallel", 32, *server.flags)
        longest = max(pieces.glob("*.md"), key=lambda file: file.stat().st_size)
        return together.seconds / timed(pieces, "read", longest, "--parallel", 32, *server.flags).seconds
