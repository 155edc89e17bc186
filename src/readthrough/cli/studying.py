"""The learner's commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

import readthrough

from ..errors import InputError
from ..text.printable import printable
from ..text.words import counted
from .flags import DEFAULTS, Draft, Flags, Say

if TYPE_CHECKING:
    from ..driving.settings import Options
    from ..runs.result import Result


def study(
    *sources: Draft,
    goal: Literal["decide", "understand", "evaluate", "brief"] | None = None,
    time: Literal["15min", "hour", "sittings"] | None = None,
    familiarity: Literal["cold", "warm", "refresher"] | None = None,
    closed_book: bool = False,
    no_save: bool = False,
    resume: bool = False,
    run: str | None = None,
    progress: bool = False,
    notes: Annotated[Path | None, Parameter(alias="--export")] = None,
    deck: Path | None = None,
    say: Say = None,
    language: Annotated[str | None, Parameter(name="--lang")] = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Be coached through a text until you understand it.

    Parameters
    ----------
    sources
        Files, web or Notion addresses, or the text itself.
    goal
        What you want it for. Whatever is not given is asked.
    time
        How long you have.
    familiarity
        How well you know the subject.
    closed_book
        Ask first, and sum each section up afterwards.
    no_save
        Keep nothing of this session.
    resume
        Go on with the latest unfinished session.
    run
        The session meant, if not the latest.
    progress
        Show how a session has gone, by section and type of question.
    notes
        Write a session's notes to this Markdown file.
    deck
        Write cards for the whole source to this Anki deck (.apkg), and ask nothing.
    language
        Your own language, such as pt. The coach speaks it, and quotations stay as they are.
    """
    from ..studying.commands import studying as api

    if deck:
        if not sources or progress or notes or resume:
            raise InputError("takes a source and no session, as in `study paper.pdf --deck paper.apkg`.", about="deck")
        return flags.perform(lambda options: readthrough.deck(sources, deck, language=language, options=options))
    if progress or notes:
        if sources:
            raise InputError("--notes and --progress take no source. They are of the latest session, or of --run ID.")
        _look_at(run, notes, progress=progress, json=flags.json)
        return 0
    if resume and sources and not (len(sources) == 1 and any(r.id == sources[0] for r in api.sessions_of("study"))):
        raise InputError(
            "--resume takes no source. To go on with a source's own session, give the command that began it."
        )

    def work(options: "Options") -> "Result":
        given = () if resume else sources
        if not (given or resume or run or say is not None):
            given = tuple(
                filter(None, [options.front.ask("What do you want to study? Give a file, an address, or the text:")])
            )
            if not given:
                raise InputError("Name something to study: readthrough study SOURCE")
        asked: dict[str, Any] = {"goal": goal, "time": time, "familiarity": familiarity, "closed_book": closed_book}
        session = run or (sources[0] if resume and sources else None)
        return readthrough.study(given, **asked, save=not no_save, session=session, language=language, options=options)

    return flags.perform(work, say=say)


def _look_at(run: str | None, notes: Path | None, *, progress: bool, json: bool) -> None:
    from ..studying.commands import studying as api
    from ..studying.wording import progress_text
    from .output import print_json
    from .terminal import print_prose

    if notes:
        with DEFAULTS.options() as options:
            api.export_notes(notes, run, options.front)
        if json:
            print_json({"file": str(notes)})
        else:
            print(printable(f"The notes are in {notes}."))
    if progress:
        notebook = api.notebook_of(api.session_named(run))
        if json:
            print_json(notebook.as_data())
        else:
            print_prose(f"{notebook.title}\n{progress_text(notebook)}")


def review(
    *,
    everything: Annotated[bool, Parameter(name="--all")] = False,
    export: Path | None = None,
    say: Say = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Be asked again what you are due to forget.

    Parameters
    ----------
    everything
        Ask even what is not yet due.
    export
        Write every question to this Anki deck (.apkg), and ask nothing.
    """
    from ..studying.commands.reviewing import export_deck
    from .output import print_json

    if export is None:
        return flags.perform(lambda options: readthrough.review(everything=everything, options=options), say=say)
    with flags.options() as options:
        count = export_deck(export, options.front)
    if flags.json:
        print_json({"file": str(export), "cards": count})
    else:
        print(printable(f"{export} holds {counted(count, 'question')}."))
    return 0
