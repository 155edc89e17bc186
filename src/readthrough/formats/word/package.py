"""Open a Word file's parts, forgiving what Word forgives."""

import io
import posixpath
import re
import zipfile
import zlib
from typing import Any
from urllib.parse import unquote

from docx.opc.exceptions import OpcError
from docx.package import Package
from lxml import etree

from ...errors import InputError
from ..parts.archive import Archive, Element, parse_xml

_TYPES = "[Content_Types].xml"
_DAMAGE = (KeyError, AttributeError, ValueError, TypeError, OpcError, etree.LxmlError, zipfile.BadZipFile, zlib.error)


def main_part(archive: Archive) -> Any:
    try:
        part: Any = Package.open(io.BytesIO(_mended(archive))).main_document_part
        has_body = part.element.body is not None
    except _DAMAGE as error:
        declared = b"".join(archive.read(name) for name in ("_rels/.rels", _TYPES) if name in archive)
        if re.search(rb"purl\.oclc\.org/ooxml|macroEnabled|template\.main", declared):
            raise InputError(
                f"{archive.name} is a template, or is in Strict or macro format. Save it as .docx."
            ) from error
        raise archive.damaged() from error
    if not has_body:
        raise archive.damaged()
    return part


def related_xml(part: Any, kind: str) -> Element | None:
    """None also for a part that is not XML, since the text can be read without any of them."""
    for relation in part.rels.values():
        if relation.reltype == kind and not relation.is_external:
            try:
                return parse_xml(relation.target_part.blob)
            except etree.XMLSyntaxError:
                return None
    return None


def _mended(archive: Archive) -> bytes:
    """Other programs leave links to parts that are not there, and parts of no declared type."""
    members = {name.replace("\\", "/"): name for name in archive.members if not name.endswith("/")}
    by_lower_case = {name.lower(): name for name in members}
    parts = {name: archive.read(stored) for name, stored in members.items()}
    for name, data in parts.items():
        if name.endswith(".rels"):
            parts[name] = _with_sound_targets(name, parse_xml(data), by_lower_case)
    parts[_TYPES] = _with_every_type(parse_xml(parts[_TYPES]), list(parts))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as mended:
        for name, data in parts.items():
            mended.writestr(name, data)
    return file.getvalue()


def _with_sound_targets(name: str, relations: Element, members: dict[str, str]) -> bytes:
    folder = posixpath.dirname(posixpath.dirname(name))
    for relation in relations:
        if relation.get("TargetMode") != "External":
            target = relation.get("Target", "").replace("\\", "/")
            path = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/").lower()
            if found := members.get(path) or members.get(unquote(path)):
                relation.set("Target", f"/{found}")
            else:
                relation.set("TargetMode", "External")
    return etree.tostring(relations)


def _with_every_type(types: Element, names: list[str]) -> bytes:
    known = {kind.get("Extension", "").lower() for kind in types}
    for extension in sorted({name.rpartition("/")[2].rpartition(".")[2].lower() for name in names} - known):
        default = etree.QName(etree.QName(types).namespace, "Default")
        etree.SubElement(types, default, Extension=extension, ContentType="application/octet-stream")
    return etree.tostring(types)
