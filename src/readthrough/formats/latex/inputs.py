"""A LaTeX file with the files that it inputs put in their places."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from ...errors import InputError
from ...text.document import Origin
from ..parts.encoding import decode
from ..parts.limits import check_size, read_file

_UNREAD_OR_INPUT = re.compile(
    r"\\[\\%]|%[^\n]*|\\begin\{(?P<listing>verbatim|lstlisting|minted|comment)\}.*?(?:\\end\{(?P=listing)\}|\Z)"
    r"|\\verb(?P<sign>[^\w*])[^\n]*?(?P=sign)|\\iffalse\b.*?(?:\\(?:fi|else)\b|\Z)|(?P<end>\\endinput\b)"
    r"|\\(?:input|include|subfile)\b\s*(?:\{(?P<file>[^{}#]*)\}|(?P<bare>[\w./-]+))"
    r"|\\(?:sub)?import\*?\{(?P<folder>[^{}]*)\}\{(?P<imported>[^{}]*)\}",
    re.DOTALL,
)
_BODY = re.compile(r"\\begin\{document\}(.*)\\end\{document\}", re.DOTALL)
_MOST_DEPTH = 15


@dataclass
class Source:
    parts: list[str] = field(default_factory=list)
    origins: list[tuple[int, Origin]] = field(default_factory=list)
    """Where each part starts in the whole, and in its own file."""
    size: int = 0
    missing: list[str] = field(default_factory=list)

    def add(self, text: str, origin: Origin) -> None:
        self.parts.append(text)
        self.origins.append((self.size, origin))
        self.size += len(text)
        check_size(self.size, "With its inputs, this")


def with_inputs(text: str, folder: Path | None) -> Source:
    source = Source()
    _add(source, text, None, folder and folder.resolve(), ())
    return source


def _add(source: Source, text: str, name: str | None, folder: Path | None, around: tuple[Path, ...]) -> None:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    body = _BODY.search(text) if name else None
    at, end = body.span(1) if body else (0, len(text))
    line = text.count("\n", 0, at) + 1
    for found in _UNREAD_OR_INPUT.finditer(text, at, end):
        if found["end"]:
            end = found.start()
            break
        if not (
            wanted := found["file"] or found["bare"] or (found["imported"] and f"{found['folder']}/{found['imported']}")
        ):
            continue
        source.add(text[at : found.start()], Origin(line=line, file=name))
        line += text.count("\n", at, found.end())
        at = found.end()
        try:
            path = _found(wanted.strip(), folder, around)
            assert folder is not None
            inner = path.relative_to(folder).as_posix()
            typed = decode(read_file(path), inner)
        except InputError as error:
            source.missing.append(f"{wanted}, which it inputs, is not read. {error}")
        else:
            _add(source, f"{typed}\n", inner, folder, (*around, path))
    source.add(text[at:end], Origin(line=line, file=name))


def _found(wanted: str, folder: Path | None, around: tuple[Path, ...]) -> Path:
    """A file from someone else must not be able to pull in whatever else is on the machine."""
    if folder is None:
        raise InputError("Give the main file by its path.")
    try:
        paths = [(folder / name).resolve() for name in (f"{wanted}.tex", wanted)]
        path = next((path for path in paths if path.is_file()), paths[0])
    except (OSError, ValueError) as error:
        raise InputError("That is not a file's name.") from error
    if not path.is_relative_to(folder) or any(part.startswith(".") for part in path.relative_to(folder).parts):
        raise InputError("Only files in the main file's folder are read.")
    if path in around or len(around) > _MOST_DEPTH:
        raise InputError("It inputs itself.")
    return path
