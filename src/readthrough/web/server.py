"""Listen on loopback, and hand each request to its route."""

import secrets
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from ..api.models import in_use
from ..driving.settings import Options, limits
from ..errors import InputError, ReadthroughError, notice_of
from ..formats.parts.limits import MOST_BYTES
from . import comparing, editing, home, models, novels, people, piece_pages, reading, rounds, runs, sending, studying
from .desk import Asked, Desk
from .folder import Folder, NotFound
from .guard import Guard
from .unsent import Unsent
from .wording import AT_THE_DESK

Handler = Callable[[Desk, Asked], Response]

_ROUTES: dict[str, Handler] = {
    "GET /": home.home,
    "POST /start": home.start,
    "POST /keep": home.keep,
    "POST /audience": home.set_audience_aside,
    "GET /pieces/{piece}": piece_pages.show,
    "POST /pieces/{piece}": piece_pages.start,
    "POST /pieces/{piece}/version": piece_pages.new_version,
    "POST /pieces/{piece}/name": piece_pages.rename,
    "GET /pieces/{piece}/remove": piece_pages.ask_to_remove,
    "POST /pieces/{piece}/remove": piece_pages.remove,
    "GET /pieces/{piece}/invitation": people.invitation,
    "GET /compare": comparing.form,
    "POST /compare": comparing.start,
    "GET /novel": novels.show,
    "POST /novel/panel": novels.recruit,
    "POST /novel/reader": novels.change_reader,
    "POST /novel/round": novels.start_round,
    "POST /novel/decisions": novels.decide,
    "POST /novel/manuscript": novels.new_manuscript,
    "GET /model": models.show,
    "POST /model": models.choose,
    "POST /model/check": models.check,
    "GET /work/{work}": runs.work,
    "GET /work/{work}/progress": runs.progress,
    "POST /work/{work}": runs.confirm,
    "POST /work/{work}/stop": runs.stop,
    "GET /runs/{run}": runs.show,
    "POST /runs/{run}": runs.go_on,
    "POST /runs/{run}/ask": reading.ask,
    "POST /runs/{run}/again": reading.again,
    "GET /runs/{run}/export": reading.export,
    "POST /runs/{run}/replies": people.take_reply,
    "GET /runs/{run}/interviewed": people.interviewed,
    "GET /runs/{run}/send": sending.show,
    "POST /runs/{run}/send": sending.download,
    "GET /runs/{run}/round": rounds.export,
    "POST /runs/{run}/gate": editing.gate,
    "POST /runs/{run}/choose": editing.choose,
    "GET /runs/{run}/edited": editing.edited,
    "POST /runs/{run}/undo": editing.undo,
    "GET /runs/{run}/notes": studying.notes,
    "GET /runs/{run}/deck": studying.whole_deck,
    "GET /review": studying.due,
    "POST /review": studying.review,
    "GET /review/deck": studying.deck,
    "GET /rounds": rounds.reactions,
}


def serve(folder: Path, port: int, options: Options, ready: Callable[[str], None]) -> None:
    """Until interrupted. `ready` is given the address once it can be opened."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name the folder that holds your drafts.")
    folder = folder.resolve()
    desk = Desk(Folder(folder), secrets.token_urlsafe(24), options, Unsent(folder))
    if options.model or options.base_url:
        desk.model.check()
    if not in_use(options).trouble:
        desk.first_model = desk.model
    limits(options)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise InputError(f"Port {port} cannot be used. Name another with --port, or leave that out.") from error
    port = listener.getsockname()[1]
    app = Guard(Starlette(routes=[_route(desk, *route) for route in _ROUTES.items()]), desk.token, port)
    config = uvicorn.Config(
        app, log_level="error", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=2
    )
    ready(f"http://127.0.0.1:{port}{desk.to()}")
    uvicorn.Server(config).run([listener])


def _route(desk: Desk, route: str, handler: Handler) -> Route:
    def answer(asked: Asked) -> Response:
        if asked["form"]:
            desk.unsent.keep(asked["form"], {name: value for name, value in asked.typed.items() if value})
        try:
            return handler(desk, asked)
        except (ReadthroughError, OSError) as error:
            status = 404 if isinstance(error, NotFound) else 400
            return desk.page("error", status=status, error=notice_of(error).worded(AT_THE_DESK))

    async def endpoint(request: Request) -> Response:
        try:
            asked = await _asked(request)
        except ClientDisconnect:
            return Response(status_code=400)
        return await run_in_threadpool(answer, asked)

    method, path = route.split()
    return Route(path, endpoint, methods=[method])


async def _asked(request: Request) -> Asked:
    async with request.form(max_files=2, max_part_size=MOST_BYTES) as form:
        typed = {name: value for name, value in form.items() if isinstance(value, str)}
        query = {name: value for name, value in request.query_params.items() if name != "token"}
        files = {
            name: (sent.filename, await sent.read())
            for name, sent in form.items()
            if isinstance(sent, UploadFile) and sent.filename
        }
        return Asked(query | typed | request.path_params, files)
