"""Take out of a text file what its author does not mean readers to see."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from ...errors import InputError
from ..parts.lines import looks_like_prose
from .front_matter import front_matter
from .typed import CODE


def _between(opener: str, closer: str) -> str:
    """It stops at a second opener, so that a text of unclosed ones is still scanned only once."""
    return rf"{opener}(?:(?!{opener}).)*?{closer}"


_LIQUID = r"\{%-?\s*comment\b[^%]*%\}"
_SHORTCODE = r"\{\{[<%]\s*comment\s*[>%]\}\}"
NOTES = "|".join(
    [
        r"%%.*?%%|<!--.*?-->|\{>>.*?<<\}",
        rf"{_LIQUID}.*?\{{%-?\s*endcomment\s*-?%\}}",
        rf"{_SHORTCODE}.*?\{{\{{[<%]\s*/comment\s*[>%]\}}\}}",
        r"\{::comment\}.*?\{:/(?:comment)?\}",
        _between(r"\{--", r"--\}"),
        _between(r"\{\{(?:- )?/\*", r"\*/(?: -)?\}\}"),
        _between(r"\{\s{0,40}/\*", r"\*/\s*\}"),
        r"\{(?:\s*\n[ \t]*//[^\n]*)++\s*\}",
        _between(r"\{%-?\s*capture\b", r"\{%-?\s*endcapture\s*-?%\}"),
        _between(r"\{%-?\s*#", r"%\}"),
        _between(r"\{#[\s-]", r"#\}"),
        r"\{#[^{}\n]*#\}",
        r"\{%-?\s*if false\s*-?%\}(?:(?!\{%-?\s*(?:if|else|elsif)\b).)*?\{%-?\s*endif\s*-?%\}",
        r"\[[^\[\]]*\]\{[^{}]*\.(?:content-hidden|hidden)\b[^{}]*\}",
        r"\[(?://|comment)\]: (?:#|<>)[ (\"][^\n]*",
    ]
)
_UNCLOSED = rf"(?<!\d)%%|<!--|\{{>>|\{{/\*|\{{::comment\}}|{_LIQUID}|{_SHORTCODE}|\{{%-?\s*if false\b"
_CODE_OR_NOTE = re.compile(
    rf"(?=[`%<{{\[]|^[ \t>]*[`~])(?:{CODE}"
    r"|(?P<apostrophe>(?<=[^\W\d_])`(?=[^\W\d_]{1,2}\b(?!`)))"
    r"|\{\+\+(?P<added>(?:(?!\{\+\+).)*?)\+\+\}|\{~~[^~]*~>(?P<instead>(?:(?!\{~~).)*?)~~\}"
    r"|\{==(?P<lit>(?:(?!\{==).)*?)==\}"
    rf"|(?P<note>{NOTES})|(?P<unclosed>{_UNCLOSED}))",
    re.DOTALL | re.MULTILINE,
)
_OPENER = re.compile(_UNCLOSED)
_UNSHOWN_CHUNK = re.compile(
    r"\A\s*\{(?:=|comment\b|[^\n]*\b(?:include|echo)\s*=\s*F)|\A\s*\{.*^#\| *(?:include|echo): *false",
    re.DOTALL | re.MULTILINE,
)
"""Quarto and R Markdown run such code, or pass it on, and do not show it."""
_QUOTED = re.compile(r"`+[^`]*?[\w.,!?]''?(?!\w)[^`]*\s`+\Z")
"""What only looks like a code span, since it runs from one `quotation' to the start of the next."""
_LANGUAGE = re.compile(r"\s*(?:\{[^~]*|[\w+#.-]+(?: [^~]*[=\"{][^~]*)?)\s*")
_GOOGLE_COMMENT = re.compile(r"^\[([a-z]{1,2})\](?!: *<?(?:https?:|/|#)|\((?:https?:|/|#))", re.MULTILINE)
_GOOGLE_ANCHOR = re.compile(r"(?<![\"“'‘(\n])\[a\](?![^\W\d_]|\()|(?<=\w)\[a\]")
"""Not as in a lawyer's "[a]ll persons"."""


@dataclass(frozen=True)
class Public:
    text: str
    lines: list[int]
    """The line of the file, from 1, on which each line of `text` starts."""
    fields: dict[str, str]


@dataclass(frozen=True)
class _Change:
    start: int
    end: int
    reads: str | None
    """None for a note."""


def public_part(source: str, name: str) -> Public:
    """`source` without its front matter and notes. Where a note cannot be told from prose, it is refused."""
    source = _without_google_comments(source, name)
    fields, at = front_matter(source)
    kept: list[str] = []
    line = source.count("\n", 0, at) + 1
    lines = [line]

    def keep(text: str) -> None:
        nonlocal line
        kept.append(text)
        lines.extend(range(line + 1, line + 1 + text.count("\n")))
        line += text.count("\n")

    for change in _changes(source, at, name):
        if change.reads is not None:
            keep(source[at : change.start] + change.reads)
            line += source.count("\n", change.start, change.end) - change.reads.count("\n")
            at = change.end
            continue
        start, end = _with_its_space(source, at, change.start, change.end)
        keep(source[at:start])
        line += source.count("\n", start, end)
        if start == 0 or source[start - 1] == "\n":
            lines[-1] = line
        at = end
    keep(source[at:])
    return Public("".join(kept), lines, fields)


def _changes(source: str, at: int, name: str) -> Iterator[_Change]:
    """CriticMarkup reads as if accepted."""
    while found := _CODE_OR_NOTE.search(source, at):
        at = found.end()
        if found["fence"] and _is_a_scene_break(found):
            at = found.end("info")
            yield _Change(found.start("fence"), at, _scene_break(found["info"]))
        elif found["fence"] and _UNSHOWN_CHUNK.search(found["info"] + found["listing"][:400]):
            yield _Change(found.start("fence"), at, None)
        elif found["ticks"] and _QUOTED.match(found[0]):
            at = found.end("ticks")
        elif doubt := _doubt(found):
            line = source.count("\n", 0, found.start()) + 1
            raise InputError(f"{name}, line {line}: {doubt}")
        elif found["note"]:
            yield _Change(found.start(), at, None)
        elif found["apostrophe"]:
            yield _Change(found.start(), at, "'")
        elif found.lastgroup in ("added", "instead", "lit"):
            yield _Change(found.start(), at, re.sub(NOTES, "", found[found.lastgroup], flags=re.DOTALL))


def _is_a_scene_break(fence: re.Match[str]) -> bool:
    """Novelists part scenes with a row of tildes, which Markdown takes to open code."""
    if not fence["fence"].startswith("~"):
        return False
    info = fence["info"].strip()
    listing = fence["listing"]
    if fence["closer"] is None or (info and not _LANGUAGE.fullmatch(info)):
        return True
    if info.islower():
        return False
    return listing.startswith("\n\n") or bool(_OPENER.search(listing)) or looks_like_prose(listing.strip())


def _scene_break(rest_of_line: str) -> str:
    return rest_of_line.strip("~ \t") if any(map(str.isalnum, rest_of_line)) else "* * *"


def _doubt(found: re.Match[str]) -> str | None:
    if found["unclosed"]:
        return f"the private note opened with {found['unclosed']} is never closed. Close it, or take the sign out."
    if found["fence"] and found["closer"] is None and _OPENER.search(found["listing"]):
        return f"the code opened with {found['fence']} is never closed, and would show a private note. Close it."
    if found[0].startswith("%%") and _may_be_two_openers(found):
        return (
            "it is not clear whether the next %% closes this one or opens another note, "
            "so prose and note cannot be told apart. Write each note as %%note%%."
        )
    return None


def _may_be_two_openers(note: re.Match[str]) -> bool:
    source = note.string
    inside = note[0][2:-2]
    after = source[note.end() : note.end() + 80].partition("\n")[0]
    if source[max(0, note.start() - 1) : note.start()].isdigit() and inside[-1:].isdigit():
        return True
    if not inside[-1:].isspace():
        return "\n" in inside and not inside[-1].isalnum() and after[:1].isalnum()
    if "\n" in inside:
        return any(map(str.isalnum, after))
    return after[:1].isalnum() and not inside[0].isspace()


def _without_google_comments(source: str, name: str) -> str:
    """Google Docs' text export puts `[a]` after the words that a comment is on, and the comments at the end."""
    openers = list(_GOOGLE_COMMENT.finditer(source))
    first = next((opener for opener in reversed(openers) if opener[1] == "a"), None)
    if first is None or not _GOOGLE_ANCHOR.search(text := source[: first.start()]):
        return source
    labels = [opener[1] for opener in openers if opener.start() >= first.start()]
    is_in_sequence = labels[:26] == list(ascii_lowercase[: len(labels)]) and all(
        f"[{label}]" in text for label in labels
    )
    # The export has no blank line before its comments, and no space after a label. An author's own list may have both.
    if text.endswith("\n\n") and source[first.end() :].startswith(" "):
        return source
    if not is_in_sequence:
        line = text.count("\n") + 1
        raise InputError(f"{name}, line {line}: this may be where Google Docs' comments start. Download it as .docx.")
    return re.sub(rf"\[(?:{'|'.join(labels)})\]", "", text)


def _with_its_space(source: str, floor: int, start: int, end: int) -> tuple[int, int]:
    """A note on lines of its own goes with its line break, so that it doesn't split a paragraph."""
    after = source[end : end + 1]
    if start == 0 or source[start - 1] == "\n":
        return start, end + 1 if after in ("\n", " ") else end
    takes_space_before = start > floor and source[start - 1] == " " and not after.isalnum() and after != "{"
    return start - 1 if takes_space_before else start, end
