"""What every route shares: the folder, the model, the work in hand, and the ways of answering."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from starlette.responses import HTMLResponse, RedirectResponse, Response

from ..api.models import in_use
from ..driving.driver import journal_of
from ..driving.front import Front
from ..driving.settings import Options, choose_model
from ..errors import InputError, Notice
from ..formats.sources import is_url
from ..minds.choice import Choice
from ..pages.render import content_policy, render_page, render_part
from ..reading.pages.page import strip_so_far
from ..runs.folders import Run
from ..runs.result import Result
from .folder import Folder
from .unsent import Unsent
from .work import Work

_A_MOMENT = 0.7
"""Seconds for which a request waits on its work, so that quick work shows no page of its own."""


@dataclass(frozen=True)
class Asked:
    """A request: its path's parts, its query and its form, and any file."""

    fields: dict[str, str]
    files: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    """Each with its name, by its field."""

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    @property
    def typed(self) -> dict[str, str]:
        return {name: value for name, value in self.fields.items() if name not in ("form", "do", "turn", "run")}


class Told(Front):
    """For a download, which has no page on which to say that it is on a plain copy."""

    copy_mark = ""

    def tell(self, notice: Notice) -> None:
        if "plain copy" in notice.text:
            self.copy_mark = " (on a plain copy)"


@dataclass
class Desk:
    folder: Folder
    token: str
    options: Options
    unsent: Unsent
    first_model: Choice | None = None
    """The one that the desk was opened with, which may be one that no page could name."""
    works: dict[str, Work] = field(default_factory=dict)
    starting: threading.Lock = field(default_factory=threading.Lock)

    @property
    def model(self) -> Choice:
        return choose_model(replace(self.options, front=Front()))

    def to(self, *path: str, at: str = "", **query: object) -> str:
        given = urlencode({"token": self.token} | query)
        return f"/{'/'.join(quote(part, safe='') for part in path)}?{given}{at and '#' + at}"

    def go(self, *path: str, at: str = "") -> Response:
        return RedirectResponse(self.to(*path, at=at), 303)

    def page(self, name: str, scripts: Sequence[str] = (), *, status: int = 200, **facts: Any) -> Response:
        scripts = [*scripts, "web/templates/desk.js"]
        policy = f"{content_policy(scripts, served=True)}; frame-ancestors 'none'"
        html = render_page(f"web/templates/{name}.html.j2", scripts, desk=self, strip_so_far=strip_so_far, **facts)
        return HTMLResponse(html.encode(errors="replace"), status, {"Content-Security-Policy": policy})

    def progress(self, work: Work) -> str:
        return render_part("web/templates/progress.html.j2", desk=self, work=work, strip_so_far=strip_so_far)

    def download(self, name: str, content: str | bytes) -> Response:
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"}
        return Response(content, media_type="application/octet-stream", headers=saved_as)

    def draft_in(self, asked: Asked) -> Path | None:
        """The file that was dropped, or else the text that was pasted, or else the draft that was picked."""
        if "file" in asked.files:
            return self.folder.take_file(*asked.files["file"])
        if is_url(asked["text"]) and len(asked["text"].split()) == 1:
            raise InputError("The desk does not fetch addresses. Paste the page's words, or save it and drop the file.")
        if asked["text"]:
            return self.folder.take_text(asked.fields["text"])
        return self.folder.draft(asked.fields["draft"]) if asked["draft"] else None

    def busy_with(self, run: str) -> Work | None:
        return next((w for w in list(self.works.values()) if run in (w.run, w.about) and not w.done.is_set()), None)

    def latest_on(self, run: str) -> Work | None:
        """The work to show on a run's page: what is going on, or has just failed."""
        work = next((w for w in reversed(list(self.works.values())) if w.about == run), None)
        return work if work and (work.error or not work.done.is_set()) else None

    def failure_in(self, run: Run) -> str | None:
        return journal_of(run).open_failure

    def other_model_for(self, run: Run) -> str | None:
        """The one that is chosen now, if the run has another."""
        now = in_use(self.options)
        return None if now.trouble or now.offer.spec == run.record.model.spec else now.offer.label

    def options_for(self, run: Run) -> Options:
        """A run goes on with the model that it began with."""
        same = run.record.model.spec == self.options.model
        return self.options if same else self.options_for_any_run

    @property
    def options_for_any_run(self) -> Options:
        return replace(self.options, model=None, base_url=None)

    def start(
        self,
        title: str,
        call: Callable[[Options], Result],
        asked: Asked,
        *,
        about: Run | None = None,
        options: Options | None = None,
        asks: bool = True,
    ) -> Response:
        work = Work(title, asked.fields, about=about.id if about else None, asks=asks and not self.options.yes)
        options = replace(options or self.options, front=work)
        with self.starting:
            if begun := next((other for other in self.works.values() if other.repeats(work)), None):
                return RedirectResponse(self.place_of(begun), 303)
            if about and self.busy_with(about.id):
                raise InputError("This is already being worked on. Wait for that to end.")
            self.works[work.id] = work
        work.start(lambda: call(options), lambda: self.unsent.used(asked["form"], asked.typed))
        work.done.wait(_A_MOMENT)
        return RedirectResponse(self.place_of(work), 303)

    def place_of(self, work: Work) -> str:
        if work.about:
            return self.to("runs", work.about, at="now")
        if work.done.is_set() and not work.error:
            return self.to("runs", work.run) if work.run else self.to()
        return self.to("work", work.id)
