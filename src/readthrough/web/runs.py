"""Any run's page, going on with one, and following work as it goes."""

from collections.abc import Callable
from dataclasses import replace

from starlette.responses import JSONResponse, RedirectResponse, Response

from ..api.conversations import conversation
from ..api.jobs import job_of
from ..api.runs import resume
from ..errors import InputError
from ..runs.folders import Run
from ..runs.stored import stored_result
from . import comparing, editing, people, reading, rounds, studying
from .desk import Asked, Desk
from .folder import NotFound
from .standing import DOING
from .work import Work

_RESULTS: dict[str, Callable[[Desk, Run], Response]] = {
    "read": reading.show,
    "ask": reading.show_asked,
    "ask_panel": reading.show_asked,
    "edit": editing.show,
    "beta": rounds.show,
    "continuity": rounds.show_continuity,
    "compare": comparing.show,
    "interview": people.show_interview,
    "deck": studying.show_deck,
}


def show(desk: Desk, asked: Asked) -> Response:
    if (busy := desk.busy_with(asked["run"])) and not busy.about:
        return desk.go("work", busy.id)
    page = _page(desk, desk.folder.run(asked["run"]))
    # Work that ended while the page was being made would be shown as stopped.
    return show(desk, asked) if busy and busy.done.is_set() else page


def _page(desk: Desk, run: Run) -> Response:
    if run.record.job in ("study", "review"):
        return studying.show(desk, run)
    if run.has_result and run.record.job in _RESULTS:
        return _RESULTS[run.record.job](desk, run)
    if run.has_result and run.record.job == "personas" and desk.folder.holds(run.store):
        return RedirectResponse(desk.to("novel", story=desk.folder.name_of(run.store.parent), at="panel"), 303)
    result = stored_result(job_of(run).result, run) if run.has_result else None
    return desk.page("run", run=run, doing=DOING, result=result, exchanges=conversation(run) if run.open else [])


def go_on(desk: Desk, asked: Asked) -> Response:
    """With the user's answer, if the run was waiting for one."""
    run = desk.folder.run(asked["run"])
    said = asked["do"] or asked["said"] or None
    if asked["do"] == "ask this":
        said = f"ask: {asked['said']}" if asked["said"] else None
    options = desk.options_for(run)
    if asked["model"]:
        options = replace(options, model=desk.model.spec, base_url=desk.model.base_url)
    if "turn" in asked.fields:
        exchanges = conversation(run)
        if not (exchanges and exchanges[-1].said is None and asked["turn"] == str(len(exchanges))):
            unused = f"\n\nWhat you wrote here was not sent:\n{asked['said']}" if asked["said"] else ""
            raise InputError(f"That question has been answered already, perhaps in another tab.{unused}")
        if said is None:
            raise InputError("Write your answer first.")
    return desk.start(
        f"Going on with {run.record.title}",
        lambda options: resume(str(run.folder), options=replace(options, say=said)),
        asked,
        about=run,
        options=options,
        asks=said is None,
    )


def _work(desk: Desk, asked: Asked) -> Work:
    if found := desk.works.get(asked["work"]):
        return found
    raise NotFound("That work is not going on here. If it had begun, it is among the runs.")


def work(desk: Desk, asked: Asked) -> Response:
    found = _work(desk, asked)
    if (place := desk.place_of(found)) != desk.to("work", found.id):
        return RedirectResponse(place, 303)
    return desk.page("work", work=found)


def progress(desk: Desk, asked: Asked) -> Response:
    found = _work(desk, asked)
    return JSONResponse({"done": found.done.is_set(), "html": desk.progress(found)})


def confirm(desk: Desk, asked: Asked) -> Response:
    found = _work(desk, asked)
    if asked["question"].isdecimal():
        found.answer(int(asked["question"][:6]), yes=asked["do"] == "yes")
    return RedirectResponse(desk.place_of(found), 303)


def stop(desk: Desk, asked: Asked) -> Response:
    """Calls that are in flight are paid for, so their answers are awaited and kept."""
    found = _work(desk, asked)
    found.stopping = True
    return RedirectResponse(desk.place_of(found), 303)
