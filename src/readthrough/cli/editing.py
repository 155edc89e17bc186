"""The editor's commands."""

import re
from dataclasses import replace
from typing import Annotated, Any

from cyclopts import Parameter

import readthrough

from ..errors import InputError
from ..text.printable import printable
from .flags import DEFAULTS, ONE, Draft, Flags, Language, Many

Judges = Annotated[
    tuple[str, ...],
    Parameter(name="--judge", help="A model for the judges of meaning. Give up to three, and the judges take turns."),
]
Numbers = Annotated[tuple[str, ...], Parameter(consume_multiple=True)]
Screen = Annotated[str | None, Parameter(help="A command that must pass the text before any model sees it.")]


def measure(
    *drafts: Draft,
    text: str | None = None,
    raw: bool = False,
    audience: Annotated[str | None, Parameter(name="--for")] = None,
    band: str | None = None,
    language: Language = None,
    json: bool = False,
    many: Many = ONE,
) -> int:
    """Count what makes prose easy or hard. No model is used.

    Parameters
    ----------
    drafts
        Files, or - for standard input. Several give a table.
    text
        The words themselves.
    raw
        Count markup, code and tables as prose.
    audience
        Who it is for, which sets what counts as a long sentence.
    band
        The floor and ceiling grades outright, such as 8-10.
    json
        Print the counts as JSON: an object, or for several drafts a list.
    """
    import sys

    from ..text.builder import plain_document
    from .output import print_json
    from .results.measuring import show_measurement

    asked: dict[str, Any] = {"language": language, "raw": raw, "audience": audience, "band": band}
    given: list[Any] = list(drafts)
    if text is not None:
        parsed = readthrough.parse(text, language)
        given.append(plain_document(text, parsed.language) if raw else parsed)
    if not (given or many.each or many.since is not None):
        if sys.stdin.isatty():
            raise InputError("Name a file, give --text, or pipe the text in.")
        given = ["-"]
    if given[1:] or many.is_asked_for:
        from .many import measure_many

        if raw and many.since is not None:
            raise InputError("cannot be given with --since.", about="raw")
        return measure_many(given, many, asked, json=json)
    name = "the text" if text is not None else given[0]
    counts = readthrough.measure(given[0], **asked)
    if many.form(json=json) == "json":
        print_json({"source": name} | counts.as_data())
    else:
        show_measurement(name, counts)
    return 0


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
    accept: Numbers = (),
    reject: Numbers = (),
    style: str | None = None,
    section: str | None = None,
    no_reading: bool = False,
    undo: bool = False,
    judges: Judges = (),
    screen: Screen = None,
    lint: str | None = None,
    language: Language = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Suggest changes that make prose easier without changing what it says.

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
        Check the meaning of each suggestion, and write those that pass.
    review
        Put each doubtful suggestion to you, even without a terminal: answer with resume --say.
    accept
        Write the suggestions of these numbers, such as 2,5,8. No model is asked.
    reject
        Decline the suggestions of these numbers, or take them back out.
    style
        Your own style guide, for the suggestions to obey.
    section
        Edit one part: a heading's words, its number, or a range such as 2-4.
    no_reading
        Do not start from what the draft's latest reading found.
    undo
        Restore the file to what it was before the last --apply.
    lint
        A command, such as vale, to run on the result.
    """
    from ..editing.rulings import NOT_CLEAN
    from .output import print_json
    from .terminal import at_a_terminal

    if draft is None:
        raise InputError("Name the draft first, as in `readthrough edit draft.md --keep TERM`.")
    if undo:
        if apply or accept or reject:
            raise InputError("Give --undo by itself.")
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
    asked |= {"style": style, "section": section, "reading": not no_reading}
    asked |= {"accept": _numbers(accept, "accept"), "reject": _numbers(reject, "reject")}
    code = flags.perform(lambda options: readthrough.edit(draft, **asked, options=options), judges=judges, lint=lint)
    # The moves that were not named are no fault of a choice.
    return 0 if (accept or reject) and code == NOT_CLEAN else code


def _numbers(given: tuple[str, ...], option: str) -> list[int]:
    numbers: list[int] = []
    for word in " ".join(given).replace(",", " ").split():
        found = re.fullmatch(r"(\d{1,4})(?:[-–](\d{1,4}))?", word)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise InputError("takes the numbers of suggestions, such as 2,5,8 or 1-4.", about=option)
        numbers += range(int(found[1]), int(found[2] or found[1]) + 1)
    if given and not numbers:
        raise InputError("names no suggestion.", about=option)
    return numbers


def meaning(
    *versions: Draft,
    no_model: bool = False,
    judges: Judges = (),
    screen: Screen = None,
    language: Language = None,
    many: Many = ONE,
    flags: Flags = DEFAULTS,
) -> int:
    """Check that a second version says what the first did. Exits 4 unless it does.

    Parameters
    ----------
    versions
        The first version and the second. With --since, the files or folders to check, if not all.
    no_model
        Give only the changes, and the words that code flags.
    """
    asked: dict[str, Any] = {"use_model": not no_model, "screen": screen, "language": language}
    flags = replace(flags, json=flags.json or many.format == "json")
    if many.since is not None:
        from .many import meaning_many

        return meaning_many(versions, asked, judges, many, flags)
    if len(versions) != 2 or many.is_asked_for:
        raise InputError("Name the first version and the second. For what has changed in git, give --since REF.")
    old, new = versions
    return flags.perform(lambda options: readthrough.meaning(old, new, **asked, options=options), judges=judges)
