"""The first page, and starting a job from it."""

from typing import Any, get_args

from starlette.responses import Response

from ..api.models import in_use
from ..driving.settings import Options
from ..editing.commands.editing import edit
from ..errors import InputError
from ..reading.commands.audiences import saved_audience
from ..reading.commands.reading import read
from ..runs.folders import STORE
from ..runs.result import Result
from ..studying.commands.studying import study
from ..studying.results import Intake
from .desk import Asked, Desk

_UNLISTED = ("ask", "ask_panel")
_DOING = {"read": "Reading", "edit": "Editing", "study": "Studying"}


def home(desk: Desk, _: Asked) -> Response:
    saved = saved_audience(desk.folder.path / STORE, None)
    return desk.page(
        "home",
        model=in_use(desk.options),
        drafts=desk.folder.drafts(),
        audience=saved[0].audience if saved and desk.folder.holds(saved[1]) else None,
        unstarted=[work for work in list(desk.works.values()) if not (work.done.is_set() or work.run or work.about)],
        runs=[run for run in desk.folder.runs() if run.record.job not in _UNLISTED],
        stories=desk.folder.stories(),
    )


def start(desk: Desk, asked: Asked) -> Response:
    if (job := asked["job"]) not in _DOING:
        raise InputError("Choose whether to read, edit or study it.")
    if (draft := desk.draft_in(asked)) is None:
        raise InputError("Give it a text first: drop a file, paste the words, or pick a draft from the folder.")
    audience = asked["audience"] or None
    intake: dict[str, Any] = {
        name: asked[name] for name, known in Intake.model_fields.items() if asked[name] in get_args(known.annotation)
    }

    def call(options: Options) -> Result:
        if job == "read":
            return read(draft, audience=audience, gist=asked["gist"] or None, options=options)
        if job == "edit":
            return edit(draft, audience=audience, keep=asked["keep"], hold=True, options=options)
        return study([draft], **intake, closed_book=bool(asked["closed_book"]), options=options)

    return desk.start(f"{_DOING[job]} {draft.name}", call, asked)


def keep(desk: Desk, asked: Asked) -> Response:
    """The fields that have changed, emptied ones included."""
    desk.unsent.keep(asked["form"], asked.typed)
    return Response(status_code=204)
