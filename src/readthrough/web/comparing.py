"""Comparing titles or openings."""

from starlette.responses import Response

from ..errors import InputError
from ..languages.detection import detect_language
from ..reading.commands.comparing import compare
from ..reading.follow_ups import LABELS, Comparison
from ..runs.folders import Run
from ..runs.stored import stored_result
from ..text.builder import plain_document
from .desk import Asked, Desk


def form(desk: Desk, _: Asked) -> Response:
    return desk.page("compare", labels=LABELS)


def start(desk: Desk, asked: Asked) -> Response:
    """As Documents, so that typed words are never taken for a path or an address."""
    typed = [asked[f"version-{label}"].replace("\r\n", "\n") for label in LABELS if asked[f"version-{label}"]]
    if len(typed) < 2:
        raise InputError("Give at least two versions.")
    language = detect_language(" ".join(typed))
    versions = [plain_document(text, language) for text in typed]
    audience = asked["audience"] or None
    return desk.start(
        "Comparing",
        lambda options: compare(versions, audience=audience, folder=desk.folder.path, options=options),
        asked,
    )


def show(desk: Desk, run: Run) -> Response:
    return desk.page("comparison", run=run, comparison=stored_result(Comparison, run))
