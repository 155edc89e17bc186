"""On drafts written with a dull stretch, is each reader's low point in that stretch?"""

import shutil

from readthrough import load

from .commands import scratch, timed
from .figures import ROOT, Figure, Request

_DULL_PARAGRAPHS = {
    "examples/the-night-bake.md": (4, 5),
    "bench/drafts/the-pager.md": (4,),
    "bench/drafts/the-river-path.md": (2,),
}


def run(request: Request) -> Figure:
    hits = []
    chances = []
    needles = {}
    server = ["--base-url", request.base_url] if request.base_url else []
    for name, numbers in list(_DULL_PARAGRAPHS.items())[: request.limit]:
        document = load(ROOT / name)
        paragraphs = [block for block in document.blocks if block.kind == "paragraph"]
        dull = {p.number for p in document.passages if any(p.overlaps(paragraphs[n - 1]) for n in numbers)}
        with scratch() as folder:
            draft = shutil.copy(ROOT / name, folder)
            readers = timed(folder, "read", draft, "--model", request.model or "local", *server).output["readers"]
        for reader in readers:
            trail = [note["needle"] for note in reader["notes"]]
            hits.append(all(at in dull for at, needle in enumerate(trail, 1) if needle == min(trail)))
            chances.append(len(dull) / len(document.passages))
            needles[f"{name}, {reader['role']} (dull: {sorted(dull)})"] = trail
    share = sum(hits) / len(hits)
    chance = sum(chances) / len(chances)
    return Figure("share of low points in the dull stretch", share, len(hits), None, chance, needles)
