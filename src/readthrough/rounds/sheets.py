"""The Markdown files of a story folder, which authors also write by hand: front matter, then sections."""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml

from ..formats.markdown.front_matter import front_matter
from ..formats.markdown.private import public_part
from ..formats.markdown.typed import LINE_END
from ..formats.parts.encoding import decode
from ..formats.parts.limits import read_file

_HEADING = re.compile(
    r"^(?:(?P<level>#{1,6})[ \t]+(?P<title>.+?)[ \t#]*|\*\*(?P<bold>[^*\n]+?):?\*\*:?[ \t]*)$"
    r"|^(?:\*\*)?(?P<label>Locked [Dd]ecisions)(?: \([^)]*\))?(?:\*\*)?:(?:\*\*)?",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Sheet:
    fields: dict[str, str]
    body: str
    """Without private notes."""

    def section(self, title: str) -> str:
        found = section_at(self.body, title)
        return self.body[found[0] : found[1]].strip() if found else ""


def read_sheet(path: Path) -> Sheet:
    text = LINE_END.sub("\n", decode(read_file(path), path.name).removeprefix("\ufeff"))
    return Sheet(front_matter(text)[0], public_part(text, path.name).text.strip())


def section_at(text: str, title: str) -> tuple[int, int] | None:
    """From the end of the heading to the next that is not beneath it."""
    headings = [(found, len(found["level"] or "#######")) for found in _HEADING.finditer(text.replace("\r", " "))]
    for at, (found, level) in enumerate(headings):
        if re.match(rf"[\W\d_]*{re.escape(title)}", found["title"] or found["bold"] or found["label"], re.IGNORECASE):
            return found.end(), next(
                (later.start() for later, depth in headings[at + 1 :] if depth <= level), len(text)
            )
    return None


def as_sheet(fields: dict[str, object], body: str) -> str:
    return f"---\n{yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=10_000)}---\n\n{body.strip()}\n"
