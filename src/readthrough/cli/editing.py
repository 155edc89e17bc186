"""The editor's commands."""

from typing import Annotated, Any

from cyclopts import Parameter

import readthrough

from ..errors import InputError
from ..text.printable import printable
from .flags import DEFAULTS, Draft, Flags, Language
from .wording import FLAGGED

Judges = Annotated[
    tuple[str, ...],
    Parameter(name="--judge", help="A model for the judges of meaning. Give up to three, and the judges take turns."),
]
Screen = Annotated[str | None, Parameter(help="A command that must pass the text before any model sees it.")]


def measure(
    *drafts: Draft, text: str | None = None, raw: bool = False, language: Language = None, json: bool = False
) -> int:
    """Count what makes prose easy or hard. No model is used.

    Parameters
    ----------
    drafts
        Files, or - for standard input.
    text
        The words themselves.
    raw
        Count markup, code and tables as prose.
    json
        Print the counts as JSON: an object, or for several drafts a list.
    """
    import sys

    from ..text.builder import plain_document
    from .output import print_json
    from .results.measuring import show_measurement

    named: list[tuple[str, Any]] = [(draft, draft) for draft in drafts]
    if text is not None:
        parsed = readthrough.parse(text, language)
        named.append(("the text", plain_document(text, parsed.language) if raw else parsed))
    if not named and sys.stdin.isatty():
        raise InputError("Name a file, give --text, or pipe the text in.")
    results = []
    code = 0
    for name, draft in named or [("-", "-")]:
        try:
            results.append((name, readthrough.measure(draft, language=language, raw=raw)))
        except InputError as error:
            print(printable(error.notice.worded(FLAGGED)), file=sys.stderr)
            code = error.exit_code
    if json and results:
        data = [{"source": name} | result.as_data() for name, result in results]
        print_json(data if len(named) > 1 else data[0])
    for name, result in () if json else results:
        show_measurement(name, result)
    return code


def edit(
    draft: Draft | None = None,
    /,
    *,
    audience: Annotated[str | None, Parameter(name="--for")] = None,
    band: str | None = None,
    keep: Annotated[tuple[str, ...], Parameter(consume_multiple=True)] = (),
    save: bool = False,
    fragment: Annotated[bool | None, Parameter(negative="--whole")] = None,
    apply: bool = False,
    review: bool = False,
    undo: bool = False,
    judges: Judges = (),
    screen: Screen = None,
    lint: str | None = None,
    language: Language = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Propose moves that make prose easier without changing what it says.

    Parameters
    ----------
    draft
        A file, a web or Notion address, or - for standard input.
    audience
        Who it is for, which sets the band of grades.
    band
        The floor and ceiling grades outright, such as 8-10.
    keep
        The audience's own terms, which must stay.
    save
        Keep --for, --band and --keep for every draft in this folder.
    fragment
        Whether it is part of something longer, if the guess is wrong.
    apply
        Put the moves through the gate, and write the clean ones.
    review
        Put each doubtful move to you, even without a terminal: answer with resume --say.
    undo
        Restore the file to what it was before the last --apply.
    lint
        A command, such as vale, to run on the result.
    """
    from .output import print_json
    from .terminal import at_a_terminal

    if draft is None:
        raise InputError("Name the draft first, as in `readthrough edit draft.md --keep TERM`.")
    if undo:
        if apply:
            raise InputError("Give --apply or --undo, not both.")
        with flags.options() as options:
            path = readthrough.undo(draft, options=options)
        if flags.json:
            print_json({"restored": str(path)})
        else:
            print(printable(f"{path.name} is as it was before the edit."))
        return 0
    review = review or (at_a_terminal() and not flags.yes and not flags.json)
    asked: dict[str, Any] = {"audience": audience, "band": band, "keep": keep, "save": save, "fragment": fragment}
    asked |= {"apply": apply, "review": review, "screen": screen, "language": language}
    return flags.perform(lambda options: readthrough.edit(draft, **asked, options=options), judges=judges, lint=lint)


def meaning(
    old: Draft,
    new: Draft,
    /,
    *,
    no_model: bool = False,
    judges: Judges = (),
    screen: Screen = None,
    language: Language = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Check that a second version says what the first did. Exits 4 unless it is clean.

    Parameters
    ----------
    old
        The first version.
    new
        The second.
    no_model
        Give only the changes and the alarms.
    """
    asked: dict[str, Any] = {"use_model": not no_model, "screen": screen, "language": language}
    return flags.perform(lambda options: readthrough.meaning(old, new, **asked, options=options), judges=judges)
