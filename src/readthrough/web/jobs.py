"""Start a job on one draft, with what its form asked for."""

from pathlib import Path
from typing import Any, get_args

from starlette.responses import Response

from ..driving.settings import Options
from ..editing.commands.editing import edit
from ..errors import InputError
from ..formats.files import document_in
from ..formats.sources import parse
from ..reading.commands.interviewing import interview
from ..reading.commands.reading import read
from ..runs.result import Result
from ..studying.commands.decks import deck
from ..studying.commands.studying import study
from ..studying.results import Intake
from ..text.document import Document
from .desk import Asked, Desk

DOING = {
    "read": "Reading",
    "edit": "Editing",
    "study": "Studying",
    "deck": "Making cards for",
    "interview": "Asking about",
}


def _guide_in(asked: Asked) -> Document | None:
    """Criteria, or a style guide. It is not kept in the folder, where it would be taken for a draft."""
    if "guide" in asked.files:
        name, data = asked.files["guide"]
        return document_in(data, name, "en")
    return parse(asked["guide_text"]) if asked["guide_text"] else None


def start_job(desk: Desk, asked: Asked, job: str, draft: Path) -> Response:
    if job not in DOING:
        raise InputError("Choose what should be done with it.")
    audience = asked["audience"] or None
    section = asked["section"] or None
    language = asked["language"] or None
    guide = _guide_in(asked) if job in ("read", "edit") else None
    intake: dict[str, Any] = {
        name: asked[name] for name, known in Intake.model_fields.items() if asked[name] in get_args(known.annotation)
    }

    def call(options: Options) -> Result:
        if job == "read":
            gist = asked["gist"] or None
            return read(draft, audience=audience, gist=gist, criteria=guide, section=section, options=options)
        if job == "edit":
            return edit(
                draft, audience=audience, keep=asked["keep"], style=guide, section=section, hold=True, options=options
            )
        if job == "interview":
            return interview(draft, options=options)
        if job == "deck":
            return deck([draft], language=language, options=options)
        return study([draft], **intake, closed_book=bool(asked["closed_book"]), language=language, options=options)

    return desk.start(f"{DOING[job]} {draft.name}", call, asked)
