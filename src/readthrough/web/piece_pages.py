"""A piece's own page: its history, its next step, a new version, its name, and removing it."""

from starlette.responses import Response

from ..errors import InputError
from ..text.printable import one_line
from .desk import Asked, Desk
from .jobs import start_job
from .pieces import add_version, change_shelf, piece_named, remove_piece
from .reading import read_again
from .standing import DOING, standing_of, standing_of_piece

_NAME_CHARACTERS = 120


def show(desk: Desk, asked: Asked) -> Response:
    piece = piece_named(desk.folder, asked["piece"])
    history = [(run, standing_of(run)) for run in piece.runs]
    return desk.page("piece", piece=piece, standing=standing_of_piece(piece), history=history, doing=DOING)


def start(desk: Desk, asked: Asked) -> Response:
    piece = piece_named(desk.folder, asked["piece"])
    if piece.file is None:
        raise InputError("Its file is no longer in this folder. Drop it on this piece again.")
    if asked["do"] == "read" and (earlier := piece.latest("read")):
        return read_again(desk, asked, earlier, piece.file)
    return start_job(desk, asked, asked["do"], piece.file)


def new_version(desk: Desk, asked: Asked) -> Response:
    piece = piece_named(desk.folder, asked["piece"])
    if (draft := desk.draft_in(asked)) is None:
        raise InputError("Give it the new version: drop the file, or paste the words.")
    add_version(desk.folder, piece, draft)
    desk.unsent.used(asked["form"], asked.typed)
    return desk.go("pieces", piece.id)


def rename(desk: Desk, asked: Asked) -> Response:
    piece = piece_named(desk.folder, asked["piece"])
    if not (name := one_line(asked["name"])[:_NAME_CHARACTERS]):
        raise InputError("Give it a name.")
    change_shelf(desk.folder, lambda shelf: shelf.names.update({piece.key: name}))
    return desk.go("pieces", piece.id)


def ask_to_remove(desk: Desk, asked: Asked) -> Response:
    return desk.page("remove", piece=piece_named(desk.folder, asked["piece"]))


def remove(desk: Desk, asked: Asked) -> Response:
    piece = piece_named(desk.folder, asked["piece"])
    with desk.starting:
        if any(desk.busy_with(run.id) for run in piece.runs):
            raise InputError("This piece is being worked on. Stop that first.")
        remove_piece(desk.folder, piece)
    return desk.go()
