"""The fields above a typed text, which readers do not see."""

import re
import tomllib
from typing import Any

import yaml

from ..parts.encoding import decode_exactly
from ..parts.lines import stopped
from .typed import LINE_END, MARKDOWN, PLAIN

_FRONT_MATTER = re.compile(
    r"(?:\s*<!--(?:(?!-->).)*-->)*\s*?^(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
_FIELD = re.compile(r"""[\w"'][\w "'./()-]*(?::(?:\s|$)|\s*=)|\[[\w.\[\]]+\]$""")
_USUAL_FIELD = re.compile(
    r"\s*(?:title|author|date|tags|status|draft|notes?|summary|synopsis|aliases|pov|todo)\s*[:=]", re.IGNORECASE
)
_TYPED_FIELD = re.compile(r"^(\w+)[ \t]*[:=][ \t]*(.+)$", re.MULTILINE)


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
    fields, end = all_fields(source)
    return {str(name).lower(): given for name, given in fields.items() if isinstance(given, str)}, end


def all_fields(source: str) -> tuple[dict[Any, Any], int]:
    front = _FRONT_MATTER.match(source)
    if not (front and _is_front_matter(front[2])):
        return {}, 0
    try:
        fields = dict(tomllib.loads(front[2]) if front[1] == "+++" else yaml.load(front[2], yaml.BaseLoader))
    except (tomllib.TOMLDecodeError, yaml.YAMLError, TypeError, ValueError, RecursionError):
        # Writers type `title: Rain: a memoir`, which is not YAML.
        fields = {name: given.strip(" \"'") for name, given in _TYPED_FIELD.findall(front[2])}
    return fields, front.end()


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
