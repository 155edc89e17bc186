"""The commands of the reading. Each imports its work when run, so that `--help` stays quick."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

import readthrough

from ..errors import InputError
from ..text.printable import printable
from .flags import DEFAULTS, ONE, Comments, Draft, Export, Flags, Language, Many, Say

if TYPE_CHECKING:
    from ..driving.settings import Options
    from ..runs.result import Result

Setting = Literal["feed", "link", "inbox", "slush", "investor", "lookup", "subscriber", "review"]


def read(
    *drafts: Draft,
    audience: Annotated[str | None, Parameter(name="--for")] = None,
    gist: str | None = None,
    criteria: str | None = None,
    section: str | None = None,
    context: Setting | None = None,
    kind: Literal["prose", "reference", "short", "fiction", "poetry"] | None = None,
    readers: int | None = None,
    task: str | None = None,
    quick: bool = False,
    repeat: int = 1,
    recast: bool = False,
    language: Language = None,
    export: Export = None,
    comments: Comments = (),
    remove: tuple[str, ...] = (),
    run: str | None = None,
    many: Many = ONE,
    flags: Flags = DEFAULTS,
) -> int:
    """Have simulated readers read a draft, a passage at a time.

    Parameters
    ----------
    drafts
        A file, a folder of chapters, a web or Notion address, or - for standard input. Several give a table.
    criteria
        A file that says what it will be judged by: a call, a brief or a marking scheme.
    section
        Read only this part: a heading's words, its number, or a range such as 2-4.
    audience
        Who it is for. Readers are cast from this audience, saved, and reused until another is named.
    gist
        What you mean a reader to come away with. No reader sees it.
    context
        Where readers meet it, which sets how long the opening has to win them.
    kind
        What it is, if the guess is wrong.
    readers
        How many readers, from 1 to 12: as many as are saved for the folder, or else 2.
    task
        For a reference page, the question that a reader comes with.
    quick
        Only the skimmer: would they open it?
    repeat
        How many times each reader reads it afresh, to show how much of a reading is chance.
    recast
        Cast new people for the saved audience.
    remove
        With no draft: take what this person said out of a finished reading.
    run
        With no draft: the finished reading that the comments are about, if not the latest.
    """
    flags = replace(flags, json=flags.json or many.format == "json")
    asked: dict[str, Any] = {"context": context, "kind": kind, "readers": readers, "repeat": repeat}
    asked |= {"language": language, "criteria": criteria, "section": section}
    if drafts[1:] or many.is_asked_for:
        from .many import read_many

        for_one = {"gist": gist, "task": task, "recast": recast, "export": export, "comments": comments}
        for name, given in (for_one | {"remove": remove, "run": run}).items():
            if given:
                raise InputError("is for the reading of one piece.", about=name)
        return read_many(drafts, asked | {"audience": audience, "quick": quick}, many, flags)
    draft = drafts[0] if drafts else None
    if draft is None or run or remove:
        if draft or not (comments or remove):
            raise InputError("Name a draft to read. For a finished reading, give --comments or --remove, and no draft.")
        return flags.perform(
            lambda options: readthrough.add_comments(comments, remove=remove, run=run, options=options)
        )
    read_for = partial(readthrough.read, draft, gist=gist, task=task, export=export, comments=comments, **asked)
    better = None

    def first(options: "Options") -> "Result":
        nonlocal better
        reading = read_for(audience=audience, quick=quick, recast=recast, options=options)
        better = reading.better_audience
        return reading

    code = flags.perform(first)
    with flags.options() as options:
        offered = better and draft != "-" and not flags.json
        recasts = offered and options.front.confirm(f"Read it again, for {better}?", default=False)
    return flags.perform(lambda options: read_for(audience=better, options=options)) if recasts else code


def again(
    draft: Draft | None = None,
    /,
    *,
    run: str | None = None,
    language: Language = None,
    export: Export = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Have the same readers read the revised draft, from its first change. With --fresh they read it all anew.

    Parameters
    ----------
    draft
        The revised file, if its name has changed.
    run
        The reading to compare with, if not the latest.
    """
    return flags.perform(
        lambda options: readthrough.again(draft, run=run, language=language, export=export, options=options)
    )


def ask(who: str, question: str, /, *, run: str | None = None, flags: Flags = DEFAULTS) -> int:
    """Ask a reader about their reading.

    Parameters
    ----------
    who
        A reader's initial or name, skimmer, or all.
    question
        What you want to know. They answer from their notes alone.
    run
        The reading to ask about, if not the latest.
    """
    return flags.perform(lambda options: readthrough.ask(who, question, run=run, options=options))


def export(file: Path, /, *, run: str | None = None, every_note: bool = False, json: bool = False) -> None:
    """Write a finished reading or round as Word comments, or as a Markdown report or letter.

    Parameters
    ----------
    file
        FILE.docx or FILE.md.
    run
        The reading or round, if not the latest.
    every_note
        Make a comment of every reader's note, and not only of the findings.
    json
        Print its path as JSON.
    """
    from .output import print_json

    with DEFAULTS.options() as options:
        written = readthrough.export(file, run=run, every_note=every_note, options=options)
    if json:
        print_json({"file": str(written)})


def opinions(run: str | None = None, *, json: bool = False) -> None:
    """Show what the readers' model itself thinks of the draft.

    Parameters
    ----------
    run
        The reading, if not the latest.
    json
        Print them as JSON.
    """
    from ..reading.commands.past_readings import past_reading
    from .output import print_json
    from .terminal import print_prose

    reading = past_reading(run)
    if json:
        print_json(reading.unsealed())
        return
    for sealed in reading.opinions:
        print_prose(f"About {sealed.about}: {sealed.opinion}")
        print()
    if reading.opinions and reading.model:
        print_prose(f"These are the opinions of {reading.model.name} on {reading.title}.")
    else:
        print_prose(f"The reading of {reading.title} has no opinions to show.")


def invite(draft: Draft, /, *, output: Path | None = None, language: Language = None, json: bool = False) -> None:
    """Write one HTML file in which a friend reads the draft, and gets a reply to send you.

    Parameters
    ----------
    draft
        What they are to read.
    output
        Where to write it, if not beside the draft.
    json
        Print its path as JSON.
    """
    from .output import print_json

    with DEFAULTS.options() as options:
        file = readthrough.invite(draft, output, language=language, options=options)
    if json:
        print_json({"file": str(file)})
    else:
        print(printable(f"Send this file: {file}\nWhen the reply comes: readthrough read --comments REPLY"))


def interview(
    draft: Draft | None = None, /, *, say: Say = None, language: Language = None, flags: Flags = DEFAULTS
) -> int:
    """Be asked what happened, and see where your own words could go in the draft.

    Parameters
    ----------
    draft
        The draft, if not that of the latest reading.
    """
    return flags.perform(lambda options: readthrough.interview(draft, language=language, options=options), say=say)


def compare(
    *versions: Draft,
    audience: Annotated[str | None, Parameter(name="--for")] = None,
    context: Setting | None = None,
    readers: int | None = None,
    language: Language = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Find which of two to five titles, openings or drafts readers would go on with.

    Parameters
    ----------
    versions
        Each is a file, an address, or the words themselves in quotation marks.
    audience
        Who it is for, if not the saved audience.
    context
        Where readers meet it.
    readers
        How many readers (2).
    """
    asked: dict[str, Any] = {"audience": audience, "context": context, "readers": readers, "language": language}
    return flags.perform(lambda options: readthrough.compare(versions, **asked, options=options))
