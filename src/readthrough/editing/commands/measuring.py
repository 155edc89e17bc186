"""`measure`."""

import os

from ...formats.sources import load, load_raw
from ...text.builder import in_language
from ...text.document import Document
from .. import measuring
from ..measuring import Measurement


def measure(draft: str | os.PathLike[str] | Document, *, language: str | None = None, raw: bool = False) -> Measurement:
    """Count what makes `draft` easy or hard. With `raw`, markup, code and tables count as prose."""
    return measuring.measure(document_to_measure(draft, language=language, raw=raw))


def document_to_measure(draft: str | os.PathLike[str] | Document, *, language: str | None, raw: bool) -> Document:
    if isinstance(draft, Document):
        return in_language(draft, language) if language else draft
    return (load_raw if raw else load)(draft, language)
