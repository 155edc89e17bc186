"""The commands that belong to no one job."""

import json as json_module
import sys
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

import readthrough

from ..text.printable import printable
from ..text.words import counted
from .flags import DEFAULTS, Comments, Draft, Flags, Language, Say

if TYPE_CHECKING:
    from ..driving.settings import Options
    from ..runs.result import Result


def open_desk(folder: Path = Path(), /, *, port: int = 0, flags: Flags = DEFAULTS) -> None:
    """Open the desk, which has every job in your browser.

    Parameters
    ----------
    folder
        The folder of your drafts, if not this one. Nothing outside it is shown, but for your study sessions.
    port
        The port to listen on. Without one, any that is free.
    """
    from ..web.server import serve
    from .terminal import open_in_browser

    def ready(address: str) -> None:
        print(json_module.dumps({"address": address}) if flags.json else address, flush=True)
        print("The desk is open at that address. Ctrl-C closes it, and loses nothing.", file=sys.stderr)
        if sys.stdout.isatty() and not flags.no_open:
            open_in_browser(address)

    with flags.options() as options:
        serve(folder, port, options, ready)


def text(draft: Draft, /, *, language: Language = None, json: bool = False) -> None:
    """Show what readers would see in a file, passage by passage.

    Parameters
    ----------
    draft
        A file, a folder of chapters, a web or Notion address, or - for standard input.
    json
        Print its blocks, sentences and passages as JSON.
    """
    from ..formats.sources import load
    from ..text.layout import laid_out

    document = load(draft, language)
    for warning in document.warnings:
        print(printable(warning), file=sys.stderr)
    if json:
        print(json_module.dumps(document, default=_fields, ensure_ascii=False))
        return
    if document.title:
        print(f"Title: {document.title}")
    print(
        f"{counted(document.words, 'word')}, {counted(len(document.passages), 'passage')}, language {document.language}"
    )
    for passage in document.passages:
        print(f"\n── {passage.number} · {document.origin_at(passage.start)} · {passage.words} words ──")
        print(laid_out(document, passage))
    if document.footnotes:
        print("\n── footnotes, which readers are not shown ──")
    for footnote in document.footnotes:
        print(printable(f"[{footnote.label}] {footnote.text}"))
    if document.references:
        print("\n── references, which readers are not shown ──")
        print(*document.references, sep="\n")


def _fields(record: object) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in fields(record)}  # type: ignore[arg-type]


def runs(place: Path | None = None, /, *, json: bool = False) -> None:
    """List runs, newest first.

    Parameters
    ----------
    place
        Only the runs of this folder or draft.
    json
        Print them as JSON.
    """
    from ..api.runs import list_runs
    from .output import print_json

    found = list_runs(place)
    if json:
        print_json([run.as_data() for run in found])
        return
    for run in found:
        record = run.record
        print(printable(f"{run.id}  {record.doing:9} {record.state:10}  {record.title}  ({record.model.spec})"))
    if not found:
        print("No runs yet.")


def resume(run: str | None = None, /, *, say: Say = None, comments: Comments = (), flags: Flags = DEFAULTS) -> int:
    """Go on with a run that stopped, or show a finished run's result.

    Parameters
    ----------
    run
        Its id, from `readthrough runs`. Without one, the latest that is unfinished.
    """
    from ..api import runs as api

    def work(options: "Options") -> "Result":
        result = api.resume(run, options=options)
        return readthrough.add_comments(comments, run=result.run, options=options) if comments else result

    return flags.perform(work, say=say)
