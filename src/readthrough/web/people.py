"""Real people: an invitation for friends, their replies, and what the interview drew from the author."""

import tempfile
from pathlib import Path, PureWindowsPath

from starlette.responses import Response

from ..driving.drafts import open_draft
from ..errors import InputError
from ..formats.parts.limits import read_file
from ..reading.commands.people import add_comments
from ..reading.follow_ups import Interview
from ..reading.pages.invitation import invitation_page
from ..runs.folders import Run
from ..runs.stored import stored_result
from .desk import Asked, Desk
from .folder import NotFound
from .pieces import piece_named


def invitation(desk: Desk, asked: Asked) -> Response:
    file = piece_named(desk.folder, asked["piece"]).file
    if file is None or not file.is_file():
        raise NotFound("Its file is no longer in this folder.")
    return desk.download(f"{file.stem}.invitation.html", invitation_page(open_draft(file, whole=True).document))


def take_reply(desk: Desk, asked: Asked) -> Response:
    """By way of a file, so that pasted words are never taken for a path or an address."""
    run = desk.folder.run(asked["run"])
    if not ("reply" in asked.files or asked["pasted"]):
        raise InputError("Choose the file that they sent, or paste what they wrote.")
    name, data = asked.files.get("reply") or ("A friend.txt", asked["pasted"].encode())
    safe = "".join(one for one in PureWindowsPath(name).name if one.isalnum() or one in " ._-")[-80:].strip(". ")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, safe or "A friend.txt")
        file.write_bytes(data)
        add_comments([file], run=str(run.folder))
    desk.unsent.used(asked["form"], asked.typed)
    return desk.go("runs", run.id, at="people")


def show_interview(desk: Desk, run: Run) -> Response:
    return desk.page("interview", run=run, interview=stored_result(Interview, run))


def interviewed(desk: Desk, asked: Asked) -> Response:
    path = desk.folder.draft(stored_result(Interview, desk.folder.run(asked["run"])).revised or "")
    return desk.download(path.name, read_file(path))
