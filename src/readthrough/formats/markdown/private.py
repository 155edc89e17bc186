"""Take out of a text file what its author does not mean readers to see."""

import re
import tomllib
from dataclasses import dataclass

import yaml

from ..parts.encoding import decode_exactly
from ..parts.lines import stopped

MARKDOWN = (".md", ".markdown", ".mdown", ".mdx")
PLAIN = (".txt", ".text")
LINE_END = re.compile(r"\r\n?|[\n\f\u2028\u2029\x85]")
_FRONT_MATTER = re.compile(
    r"(?:\s*<!--(?:(?!-->).)*-->)*\s*?^(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
_FIELD = re.compile(r"""[\w"'][\w "'./()-]*(?::(?:\s|$)|\s*=)|\[[\w.\[\]]+\]$""")
_USUAL_FIELD = re.compile(
    r"\s*(?:title|author|date|tags|status|draft|notes?|summary|synopsis|aliases|pov|todo)\s*[:=]", re.IGNORECASE
)
_TYPED_FIELD = re.compile(r"^(\w+)[ \t]*[:=][ \t]*(.+)$", re.MULTILINE)
NOTES = r"%%.*?%%|<!--.*?-->|\{>>.*?<<\}|\{--.*?--\}|\{/\*.*?\*/\}"
_CODE_OR_NOTE = re.compile(
    r"^(?P<tildes>[ \t]*~{3,}+[ \t]*)(?=\n[ \t]*\n|\n?\Z)"
    r"|^[ \t>]*(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)"
    r"|(?<![`\w])(?P<ticks>`++)(?:[^\n]|\n(?!\n)){1,400}?(?<!`)(?P=ticks)(?!`)"
    r"|(?P<apostrophe>(?<=[^\W\d_])`(?=[^\W\d_]{1,2}\b(?!`)))"
    r"|\{\+\+(?P<added>.*?)\+\+\}|\{~~[^~]*~>(?P<instead>.*?)~~\}|\{==(?P<lit>.*?)==\}"
    rf"|(?P<note>{NOTES})"
    r"|(?P<unclosed>(?<!\d)%%|<!--|\{>>).*",
    re.DOTALL | re.MULTILINE,
)


@dataclass(frozen=True)
class Public:
    text: str
    lines: list[int]
    """The line of the file, from 1, on which each line of `text` starts."""
    fields: dict[str, str]
    warnings: list[str]


def public_part(source: str) -> Public:
    """`source` without front matter, HTML comments, and Obsidian's and CriticMarkup's notes."""
    fields, body_start = front_matter(source)
    kept: list[str] = []
    line = source.count("\n", 0, body_start) + 1
    lines, warnings, at = [line], [], body_start

    def keep(text: str) -> None:
        nonlocal line
        kept.append(text)
        lines.extend(range(line + 1, line + 1 + text.count("\n")))
        line += text.count("\n")

    for found in _CODE_OR_NOTE.finditer(source, body_start):
        if (reads := _reads_as(found)) is not None:
            keep(source[at : found.start()] + reads)
            line += found[0].count("\n") - reads.count("\n")
            at = found.end()
        if not (found["note"] or found["unclosed"]):
            continue
        start, end = _with_its_space(source, at, *found.span())
        keep(source[at:start])
        if found["unclosed"]:
            warnings.append(
                f"The private note opened with {found['unclosed']} on line {line} is never closed, "
                "so everything after it is left out."
            )
        line += source.count("\n", start, end)
        if start == 0 or source[start - 1] == "\n":
            lines[-1] = line
        at = end
    keep(source[at:])
    return Public("".join(kept), lines, fields, warnings)


def _reads_as(found: re.Match[str]) -> str | None:
    """A row of tildes before a blank line is a scene break. CriticMarkup reads as if accepted."""
    if found["tildes"]:
        return "* * *"
    if found["apostrophe"]:
        return "'"
    return next((found[name] for name in ("added", "instead", "lit") if found[name] is not None), None)


def _with_its_space(source: str, floor: int, start: int, end: int) -> tuple[int, int]:
    """A note on lines of its own goes with its line break, so that it doesn't split a paragraph."""
    after = source[end : end + 1]
    if start == 0 or source[start - 1] == "\n":
        return start, end + (after in ("\n", " "))
    return start - (start > floor and source[start - 1] == " " and not after.isalnum() and after != "{"), end


def _is_front_matter(inside: str) -> bool:
    """Fields, as against prose between two scene breaks. It need not parse: a typo must not publish it."""
    lines = [line for line in inside.split("\n") if line.strip() and not line.startswith("#")]
    if not lines:
        return not inside.startswith("\n")
    fields = [line for line in lines if _FIELD.match(line.lstrip())]
    if any(_USUAL_FIELD.match(line) for line in fields):
        return True
    # "She had one rule: never look back." is prose. A field's name is short, and prose ends in a stop.
    named = [
        line
        for line in fields
        if line[0].islower() or (len(re.split("[:=]", line)[0].split()) < 3 and not stopped(line))
    ]
    return len(named) * 2 > sum(line[0] not in " \t-" for line in lines)


def front_matter(source: str) -> tuple[dict[str, str], int]:
    """Its plain fields, with their names in lower case, and where it ends."""
    front = _FRONT_MATTER.match(source)
    if not (front and _is_front_matter(front[2])):
        return {}, 0
    try:
        fields = dict(tomllib.loads(front[2]) if front[1] == "+++" else yaml.load(front[2], yaml.BaseLoader))
    except (tomllib.TOMLDecodeError, yaml.YAMLError, TypeError, ValueError, RecursionError):
        # Writers type `title: Rain: a memoir`, which is not YAML.
        fields = {name: given.strip(" \"'") for name, given in _TYPED_FIELD.findall(front[2])}
    return {str(name).lower(): given for name, given in fields.items() if isinstance(given, str)}, front.end()


def without_front_matter(data: bytes, suffix: str) -> bytes:
    """A typed file's body, byte for byte. A file of any other format is all body."""
    if suffix.lower() not in MARKDOWN + PLAIN:
        return data
    text, encoding = decode_exactly(data)
    typed = LINE_END.sub("\n", text.removeprefix("\ufeff"))
    if not (end := front_matter(typed)[1]):
        return data
    body = "".join(LINE_END.split(text, maxsplit=typed.count("\n", 0, end) + 1)[typed.count("\n", 0, end) + 1 :])
    # UTF-16 is not known for what it is without its mark.
    return (("\ufeff" if encoding.startswith(("utf-16", "utf-32")) else "") + body).encode(encoding)
