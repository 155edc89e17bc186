"""`measure`."""

import os

from ...driving.drafts import Draft, place_of
from ...driving.front import Front
from ...formats.sources import load, load_raw
from ...text.builder import in_language
from ...text.document import Document
from .. import measuring
from ..audiences import usual_grades
from ..band import Band, band_of
from ..measuring import Measurement
from .settings import named_settings, settings_for


def measure(
    draft: str | os.PathLike[str] | Document,
    *,
    language: str | None = None,
    raw: bool = False,
    audience: str | None = None,
    band: str | None = None,
) -> Measurement:
    """Count what makes `draft` easy or hard. With `raw`, markup, code and tables count as prose."""
    document = document_to_measure(draft, language=language, raw=raw)
    return measuring.measure(document, band_for(draft, document, audience, band))


def band_for(draft: Draft, document: Document, audience: str | None, band: str | None) -> Band:
    """As for an edit, but that no model places an audience which the table does not know."""
    settings = settings_for(place_of(draft).path, named_settings(audience, band), Front())
    grades = usual_grades(settings.audience) if settings.audience else None
    return settings.band or band_of(grades, settings.audience, document.language)


def document_to_measure(draft: str | os.PathLike[str] | Document, *, language: str | None, raw: bool) -> Document:
    if isinstance(draft, Document):
        return in_language(draft, language) if language else draft
    return (load_raw if raw else load)(draft, language)
