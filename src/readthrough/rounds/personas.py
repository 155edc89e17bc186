"""The people on the panel, as `_personas/<slug>.md` holds them."""

import re
import unicodedata
from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from ..errors import InputError
from ..formats.markdown.copy import escaped
from ..formats.markdown.private import NOTES
from ..formats.parts.encoding import decode_exactly
from ..storage import mode_of, write_keeping_old
from .sheets import as_sheet, read_sheet, section_at

FOLDER = "_personas"
STANDING = "Standing positions"
_NOT_PEOPLE = ("readme", "claude", "claude.local", "agents", "notes", "quicknotes", "template")
SECTIONS = {
    "sketch": "Demographic sketch",
    "background": "Reading background",
    "wants": "What they want from a story",
    "will_not_tolerate": "What they will not tolerate",
    "voice": "Voice and register",
}


class Persona(BaseModel):
    slug: str
    name: str
    type: Literal["target", "hater"]
    date: str = ""
    portrait: str
    standing: str = ""


def slug_of(name: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(c))
    return re.sub(r"[\W_]+", "-", plain).strip("-")[:60] or "reader"


def sheets_in(folder: Path) -> list[Path]:
    """Not the product's own files, and not the earlier versions that it keeps."""
    named = (p for p in folder.glob("*.md") if not p.name.startswith(("_", ".")) and ".earlier-" not in p.name)
    return sorted(path for path in named if path.stem.lower() not in _NOT_PEOPLE)


def read_personas(story: Path) -> list[Persona]:
    personas = []
    for path in sheets_in(story / FOLDER):
        sheet = read_sheet(path)
        kind = sheet.fields.get("type", "").strip().lower()
        if kind not in ("target", "hater") or not sheet.body:
            raise InputError(f"{path} needs `type: target` or `type: hater` in its front matter, and a description.")
        described = {
            "slug": path.stem,
            "name": sheet.fields.get("name") or path.stem,
            "date": sheet.fields.get("date", ""),
        }
        personas.append(
            Persona.model_validate(
                described | {"type": kind, "portrait": sheet.body, "standing": sheet.section(STANDING)}
            )
        )
    return sorted(personas, key=lambda persona: persona.type == "hater")


def retire(sheet: Path) -> None:
    write_keeping_old(sheet.parent / "_retired" / sheet.name, sheet.read_bytes(), mode_of(sheet))
    sheet.unlink()


def persona_sheet(persona: Persona, today: date) -> str:
    return as_sheet({"name": persona.name, "type": persona.type, "date": today}, persona.portrait)


def with_stance(data: bytes, stance: str) -> bytes:
    """A persona's file with one more standing position, and every other byte as it was."""
    text, encoding = decode_exactly(data)
    end_of_line = "\r\n" if "\r\n" in text else "\n"
    item = f"- {escaped(stance)}"
    if item in text:
        return data
    public = re.sub(NOTES, lambda note: re.sub(r"\S", "x", note[0]), text, flags=re.DOTALL)
    found = section_at(public, STANDING)
    at = len(text[: found[1] if found else len(text)].rstrip())
    if not found:
        added = f"\n\n## {STANDING}\n\n{item}"
    elif text[found[0] : found[1]].strip():
        added = f"\n{item}"
    else:
        added = f"\n\n{item}"
    return (text[:at] + added.replace("\n", end_of_line) + (text[at:] or end_of_line)).encode(
        encoding, "xmlcharrefreplace"
    )
