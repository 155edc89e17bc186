"""The file into which changes to a draft can be written."""

from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..formats.parts.limits import read_file
from ..formats.revising import Original, revisable
from ..formats.sources import load
from ..text.document import Document


def original_of(document: Document, path: Path | None) -> Original:
    """The draft's own file if it still holds `document`; otherwise a copy of `document`."""
    with suppress(InputError):
        if path and path.is_file() and (now := load(path, document.language)).text == document.text:
            return revisable(now, path.name, read_file(path))
    return revisable(document, None, None)
