"""A novel from start to finish: its chapters, its panel, its rounds and the author's decisions."""

import hashlib
from pathlib import Path, PureWindowsPath

from starlette.responses import RedirectResponse, Response

from ..driving.front import Front
from ..driving.settings import Options
from ..errors import InputError
from ..formats.books.contents import contents_of
from ..formats.files import document_in
from ..formats.parts.encoding import decode
from ..formats.parts.limits import read_file
from ..rounds.commands.beta import beta
from ..rounds.commands.personas import personas
from ..rounds.commands.stories import open_story, runs_of
from ..rounds.manuscript import read_chapters
from ..rounds.personas import FOLDER, read_personas, retire, sheets_in
from ..rounds.recruiting import QUESTIONS
from ..rounds.results import BetaInputs
from ..rounds.story import DECISIONS, ROUNDS, Story
from ..runs.result import Result
from ..runs.stored import stored_inputs
from ..storage import mode_of, write_among_users_files, write_keeping_old
from .desk import Asked, Desk
from .folder import NotFound
from .pieces import pieces_in
from .standing import DOING, standing_of


def _story(desk: Desk, asked: Asked) -> Story:
    """One whose rounds were of a single file goes on with that file."""
    story = open_story(desk.folder.story(asked.fields.get("story", "")), Front())
    if earlier := next(iter(runs_of(story, "beta")), None):
        file = stored_inputs(BetaInputs, earlier).file
        story = Story(story.folder, story.folder / Path(file).name) if file else story
    own = [story.folder / FOLDER, story.folder / ROUNDS, *sheets_in(story.folder / FOLDER), *story.sources()]
    if not (all(map(desk.folder.holds, [*own, _decisions_of(story)])) and desk.folder.holds_rounds(story)):
        raise NotFound("A part of this novel lies outside the folder.")
    return story


def _decisions_of(story: Story) -> Path:
    return next((one.folder for one in reversed(story.rounds())), story.folder / ROUNDS) / DECISIONS


def _as_typed(path: Path) -> tuple[str, str]:
    """With a mark by which a later change is seen."""
    data = read_file(path) if path.exists() else b""
    return decode(data, path.name), hashlib.sha256(data).hexdigest()[:12]


def _back(desk: Desk, asked: Asked, at: str) -> Response:
    desk.unsent.used(asked["form"], asked.typed)
    return RedirectResponse(desk.to("novel", story=asked.fields["story"], at=at), 303)


def show(desk: Desk, asked: Asked) -> Response:
    story = _story(desk, asked)
    panel = []
    trouble = None
    try:
        panel = read_personas(story.folder)
    except InputError as error:
        trouble = error.notice.text
    current = next(reversed(story.rounds()), None)
    piece = next((one for one in pieces_in(desk.folder) if one.key == str(story.folder)), None)
    return desk.page(
        "novel",
        story=story,
        place=asked.fields["story"],
        piece=piece,
        history=[(run, standing_of(run)) for run in (piece.runs if piece else ())],
        doing=DOING,
        chapters=read_chapters(story.sources()),
        notices=[] if story.file else contents_of(story.folder).notices,
        is_one_file=len(story.sources()) == 1 and story.sources()[0].is_file(),
        panel={persona.slug: persona for persona in panel},
        sheets={path.stem: _as_typed(path) for path in sheets_in(story.folder / FOLDER)},
        trouble=trouble,
        questions=QUESTIONS,
        current=current,
        waiting=[one.name for one in panel if current and one.slug not in current.reactions()],
        has_changed=current and story.changed_since(current),
        decisions=_as_typed(_decisions_of(story)),
    )


def recruit(desk: Desk, asked: Asked) -> Response:
    story = _story(desk, asked)

    def call(options: Options) -> Result:
        if asked["do"] in ("target", "hater"):
            return personas(story.path, add="hater" if asked["do"] == "hater" else "target", options=options)
        return personas(
            story.path,
            genre=asked["genre"],
            comparables=asked["comparables"],
            target=asked["target"],
            not_for=asked["not_for"],
            reaction=asked["reaction"],
            options=options,
        )

    return desk.start(f"Finding readers for {story.title}", call, asked)


def _save(path: Path, asked: Asked, mode: int) -> None:
    """What someone else has put there since the page was opened is kept beside it."""
    text = asked.fields.get("words", "").replace("\r\n", "\n")
    if _as_typed(path)[1] == asked["was"] and path.exists():
        write_among_users_files(path, text, mode)
    else:
        write_keeping_old(path, text, mode)


def change_reader(desk: Desk, asked: Asked) -> Response:
    story = _story(desk, asked)
    sheet = next((path for path in sheets_in(story.folder / FOLDER) if path.stem == asked["reader"]), None)
    if sheet is None:
        raise NotFound("There is no such reader on the panel.")
    if asked["do"] == "retire":
        retire(sheet)
    else:
        _save(sheet, asked, mode_of(sheet))
    return _back(desk, asked, "panel")


def decide(desk: Desk, asked: Asked) -> Response:
    story = _story(desk, asked)
    _save(_decisions_of(story), asked, mode_of(*story.sources()))
    return _back(desk, asked, "decisions")


def start_round(desk: Desk, asked: Asked) -> Response:
    story = _story(desk, asked)

    def call(options: Options) -> Result:
        if asked["do"] == "continuity":
            return beta(story.path, continuity=True, options=options)
        return beta(story.path, new_round=asked["do"] == "new", secrets=asked["secret"].splitlines(), options=options)

    return desk.start(f"Reading {story.title}", call, asked)


def new_manuscript(desk: Desk, asked: Asked) -> Response:
    """It takes the old one's name, by which the rounds know it. The old one is kept beside it."""
    story = _story(desk, asked)
    file, *others = story.sources()
    if "file" not in asked.files or others or not file.is_file():
        raise InputError("Choose the revised manuscript. A novel in several files is revised in its own folder.")
    name, data = asked.files["file"]
    if PureWindowsPath(name).suffix.lower() != file.suffix.lower():
        raise InputError(f"The manuscript is a {file.suffix} file. Save the new version as one too.")
    document_in(data, file.name, "en")
    write_keeping_old(file, data, mode_of(file))
    return _back(desk, asked, "rounds")
