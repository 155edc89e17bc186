"""The first page: the pieces, and starting on a new one."""

from starlette.responses import RedirectResponse, Response

from ..api.models import in_use
from ..driving.front import Front
from ..errors import InputError
from ..reading.commands.audiences import saved_audience
from ..rounds.commands.stories import open_story, refuse_another_story
from ..rounds.story import Story
from ..runs.folders import STORE
from ..storage import write_keeping_old
from .desk import Asked, Desk
from .jobs import DOING, start_job
from .novels import check_held
from .pieces import add_novel, pieces_in
from .standing import DOING as RUNS
from .standing import standing_of_piece


def home(desk: Desk, _: Asked) -> Response:
    saved = trouble = None
    try:
        saved = saved_audience(desk.folder.path / STORE, None)
    except InputError as error:
        trouble = error.notice.text
    pieces = [(piece, standing_of_piece(piece)) for piece in pieces_in(desk.folder)]
    return desk.page(
        "home",
        model=in_use(desk.options),
        drafts=desk.folder.drafts(),
        folders=desk.folder.folders(),
        audience=saved[0].audience if saved and desk.folder.holds(saved[1]) else None,
        damaged=trouble,
        unstarted=[work for work in list(desk.works.values()) if not (work.done.is_set() or work.run or work.about)],
        pieces=sorted(pieces, key=lambda pair: -pair[1].need),
        doing=RUNS,
    )


def start(desk: Desk, asked: Asked) -> Response:
    if asked["job"] == "novel":
        return _open_novel(desk, asked)
    if asked["job"] not in DOING:
        raise InputError("Choose what should be done with it.")
    if (draft := desk.draft_in(asked)) is None:
        raise InputError("Give it a text first: drop a file, paste the words, or pick a draft from the folder.")
    return start_job(desk, asked, asked["job"], draft)


def _open_novel(desk: Desk, asked: Asked) -> Response:
    if "file" in asked.files:
        story = desk.folder.take_manuscript(*asked.files["file"])
    elif asked["text"]:
        story = desk.folder.take_manuscript("Pasted novel.md", asked.fields["text"].encode())
    elif asked["draft"]:
        draft = desk.folder.draft(asked.fields["draft"])
        story = Story(draft.parent, draft)
    elif asked["story"]:
        story = open_story(desk.folder.story(asked.fields["story"]), Front())
    else:
        raise InputError("Give it a novel first: drop the manuscript, or choose the folder that has its chapters.")
    check_held(desk, story)
    refuse_another_story(story)
    add_novel(desk.folder, story)
    desk.unsent.used(asked["form"], asked.typed)
    return RedirectResponse(desk.to("novel", story=desk.folder.name_of(story.folder)), 303)


def set_audience_aside(desk: Desk, _: Asked) -> Response:
    """A damaged one is kept beside its place."""
    path = desk.folder.path / STORE / "audience.json"
    if path.is_file() and desk.folder.holds(path):
        write_keeping_old(path, "")
        path.unlink()
    return desk.go()


def keep(desk: Desk, asked: Asked) -> Response:
    """The fields that have changed, emptied ones included."""
    desk.unsent.keep(asked["form"], asked.typed)
    return Response(status_code=204)
