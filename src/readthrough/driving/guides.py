"""A file that says what a draft is held to: its criteria, or a house style."""

import os

from ..errors import InputError
from ..formats.sources import load
from ..text.document import Document
from ..text.limit import Limit
from .drafts import Draft
from .front import Front

_LIMIT = Limit(10_000, "Give only the part that says how a piece is judged or written.")


def open_guide(guide: Draft, front: Front) -> Document:
    document = guide if isinstance(guide, Document) else load(guide, limit=_LIMIT)
    name = "That text" if isinstance(guide, Document) else os.fspath(guide)
    if not document.units(document.whole):
        raise InputError(f"{name} has no text in it.")
    for warning in document.warnings:
        front.say(f"{name}: {warning}")
    return document
