"""A novel from start to finish: its chapters, its panel, its rounds and the author's decisions."""

import hashlib
from pathlib import Path, PureWindowsPath

from starlette.responses import RedirectResponse, Response

from ..driving.front import Front
from ..driving.settings import Options
from ..errors import InputError
from ..formats.books.contents import chapter_files, contents_of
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
from ..rounds.sheets import as_sheet, read_sheet
from ..rounds.story import DECISIONS, ROUNDS, Story
from ..runs.result import Result
from ..runs.stored import stored_inputs
from ..storage import mode_of, write_among_users_files, write_keeping_old
from .desk import Asked, Desk
from .folder import NotFound
from .pieces import manuscript_in, pieces_in
from .standing import DOING, standing_of


def _story(desk: Desk, asked: Asked) -> Story:
    """One that was chosen, or read, as a single file goes on with that file while it is there."""
    story = open_story(desk.folder.story(asked.fields.get("story", "")), Front())
    names = [manuscript_in(desk.folder, story.folder)]
    names += [stored_inputs(BetaInputs, run).file for run in runs_of(story, "beta")[:1]]
    files = (story.folder / Path(name).name for name in names if name)
    story = Story(story.folder, next(filter(Path.exists, files), story.file))
    check_held(desk, story)
    return story


def check_held(desk: Desk, story: Story) -> None:
    own = [story.folder / FOLDER, story.folder / ROUNDS, *sheets_in(story.folder / FOLDER)]
    own += [story.file] if story.file else chapter_files(story.folder)
    if not (all(map(desk.folder.holds, own)) and desk.folder.holds_rounds(story)):
        raise NotFound("A part of this novel lies outside the folder.")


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
    try:
        chapters = read_chapters(story.sources())
        notices = [] if story.file else contents_of(story.folder).notices
    except InputError as error:
        chapters = []
        notices = [error.notice.text]
    current = next(reversed(story.rounds()), None)
    earlier = {one.number: _as_typed(one.folder / DECISIONS)[0] for one in story.rounds()[:-1]}
    piece = next((one for one in pieces_in(desk.folder) if one.key == str(story.folder)), None)
    return desk.page(
        "novel",
        story=story,
        place=asked.fields["story"],
        piece=piece,
        history=[(run, standing_of(run)) for run in (piece.runs if piece else ())],
        doing=DOING,
        chapters=chapters,
        notices=notices,
        is_one_file=chapters and len(story.sources()) == 1 and story.sources()[0].is_file(),
        panel={persona.slug: persona for persona in panel},
        sheets={path.stem: _as_typed(path) for path in sheets_in(story.folder / FOLDER)},
        trouble=trouble,
        questions=QUESTIONS,
        current=current,
        waiting=[one.name for one in panel if current and one.slug not in current.reactions()],
        has_changed=story.changed_since(current) if current and chapters else None,
        earlier_decisions=earlier,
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


def _words(asked: Asked) -> str:
    return asked.fields.get("words", "").replace("\r\n", "\n")


def _save(path: Path, text: str, asked: Asked, mode: int) -> None:
    """What someone else has put there since the page was opened is kept beside it."""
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
        text = _words(asked)
        is_only_a_description = not text.lstrip().startswith("---")
        _save(
            sheet,
            as_sheet({**read_sheet(sheet).fields}, text) if is_only_a_description else text,
            asked,
            mode_of(sheet),
        )
    desk.unsent.forget_outdated(asked["form"])
    return _back(desk, asked, "panel")


def decide(desk: Desk, asked: Asked) -> Response:
    story = _story(desk, asked)
    _save(_decisions_of(story), _words(asked), asked, mode_of(*story.sources()))
    desk.unsent.forget_outdated(asked["form"])
    return _back(desk, asked, "decisions")


def start_round(desk: Desk, asked: Asked) -> Response:
    story = _story(desk, asked)

    if asked["do"] == "secrets" and not asked["secret"]:
        raise InputError("Type a secret of the plot first.")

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
