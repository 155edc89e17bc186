"""The novelist's commands."""

from pathlib import Path
from typing import Annotated, Any

from cyclopts import App, Parameter

import readthrough

from ..errors import InputError
from .flags import DEFAULTS, Flags, Language, Say

personas = App(name="personas", help="Choose, list and tune the panel of readers for a novel.")
_HERE = Path()


def beta(
    story: Path = _HERE,
    /,
    *readers: str,
    go_on: Annotated[bool, Parameter(name="--continue")] = False,
    new_round: bool = False,
    look_back: bool = False,
    continuity: bool = False,
    secret: tuple[str, ...] = (),
    language: Language = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Have a panel beta-read a novel, chapter by chapter.

    Parameters
    ----------
    story
        Its folder or Scrivener project, or its one .docx, .epub or Markdown file.
    readers
        The slugs of the personas to read it, if not all who have yet to.
    go_on
        Go on with the current round, on its snapshot.
    new_round
        Freeze the text as it now stands, and start the next round.
    look_back
        Compare the last two rounds, to see whether another is worth it, and start none.
    continuity
        Only check for facts that disagree, with no panel and no new round.
    secret
        A turn of the story, to see who guessed it and when. No reader sees it. It can be named after a round too.
    """
    if [go_on, new_round, look_back].count(True) > 1:
        raise InputError("Give only one of --continue, --new-round and --look-back.")
    new = new_round if new_round or go_on else None
    asked: dict[str, Any] = {"look_back": look_back, "continuity": continuity, "secrets": secret, "language": language}
    return flags.perform(lambda options: readthrough.beta(story, readers, new_round=new, **asked, options=options))


@personas.default
def recruit(
    story: Path = _HERE,
    /,
    *,
    genre: str | None = None,
    comparables: Annotated[str | None, Parameter(alias="--comps")] = None,
    target: Annotated[str | None, Parameter(alias="--for")] = None,
    not_for: str | None = None,
    reaction: str | None = None,
    say: Say = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Propose three to five target readers and one hater, each for you to approve. --yes takes them all.

    Parameters
    ----------
    story
        Its folder, or its one file.
    genre
        Its genre. Whatever is not given is asked.
    comparables
        Two or three books that it would sit beside.
    target
        The reader you are writing for.
    not_for
        Who it is not for.
    reaction
        The reaction you hope for.
    """
    asked: dict[str, Any] = {"genre": genre, "comparables": comparables, "target": target, "not_for": not_for}
    return flags.perform(
        lambda options: readthrough.personas(story, **asked, reaction=reaction, options=options), say=say
    )


@personas.command(name="list")
def list_personas(story: Path = _HERE, /, *, json: bool = False) -> None:
    """List the panel."""
    from ..rounds.commands.personas import list_personas as panel_of
    from .output import print_json
    from .terminal import print_prose

    with DEFAULTS.options() as options:
        panel = panel_of(story, options=options)
    if json:
        print_json([persona.model_dump() for persona in panel])
    else:
        print_prose("\n".join(f"{p.slug}: {p.name}, {p.type}" for p in panel) or "There is no panel yet.")


@personas.command
def add(
    story: Path = _HERE,
    /,
    *,
    hater: bool = False,
    target: Annotated[str | None, Parameter(alias="--for")] = None,
    say: Say = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Propose one more reader.

    Parameters
    ----------
    hater
        A hater, and not a target reader.
    target
        The sort of reader wanted, if not the panel's usual one.
    """
    return flags.perform(
        lambda o: readthrough.personas(story, add="hater" if hater else "target", target=target, options=o), say=say
    )


@personas.command
def replace(story: Path, slug: str, /, *, say: Say = None, flags: Flags = DEFAULTS) -> int:
    """Propose a reader in place of another, whose file moves to _personas/_retired/."""
    return flags.perform(lambda options: readthrough.personas(story, replace=slug, options=options), say=say)


@personas.command
def calibrate(story: Path = _HERE, /, *, say: Say = None, flags: Flags = DEFAULTS) -> int:
    """Find where readers reversed themselves, and propose standing positions. --yes approves none of them."""
    return flags.perform(lambda options: readthrough.calibrate(story, options=options), say=say)
