"""Whole pieces of 800 to 2,000 words, untouched or with faults of order written into them."""

import tomllib
from dataclasses import dataclass, replace
from typing import Any

from readthrough import Document, load, parse
from readthrough.reading.kind import Kind
from readthrough.text.builder import Builder
from readthrough.text.document import PROSE
from readthrough.text.pieces import Run

from .figures import ROOT, Request, sample

_DRAFTS = ROOT / "bench" / "drafts"


@dataclass(frozen=True)
class Fault:
    kind: str
    what: str


@dataclass(frozen=True)
class Piece:
    name: str
    audience: str
    kind: Kind
    document: Document
    faults: list[Fault]


def pieces(request: Request, *, faulty: bool) -> list[Piece]:
    """Only published pieces are taken as good."""
    entries = tomllib.loads((_DRAFTS / "pieces.toml").read_text("utf-8"))["piece"]
    entries = [entry for entry in entries if ("fault" in entry if faulty else "draft" not in entry)]
    if faulty:
        entries = [entry for entry in entries if entry.get("tuning", False) == request.tuning]
    return [_piece(entry, entry["fault"] if faulty else []) for entry in entries[: request.limit]]


def _piece(entry: dict[str, Any], faults: list[dict[str, Any]]) -> Piece:
    document = _source(entry)
    if edits := [edit for fault in faults for edit in fault.get("edits", [])]:
        document = _edited(document, edits)
    name = entry.get("draft") or entry.get("sample") or entry["talk"]
    planted = [Fault(fault["kind"], fault["what"]) for fault in faults]
    return Piece(name, entry["audience"], entry.get("kind", "prose"), document, planted)


def _source(entry: dict[str, Any]) -> Document:
    if "draft" in entry:
        return load(_DRAFTS / entry["draft"], "en")
    if "sample" in entry:
        return sample(entry["sample"], entry.get("language", "en"))
    (talk,) = (row for row in Request().rows("questions_evoked.jsonl") if entry["talk"] in row["title"])
    return parse(talk["text"].replace("\n", "\n\n"), "en")


def _edited(document: Document, edits: list[dict[str, Any]]) -> Document:
    """An edit puts `text` after the sentence `after`, or in place of the sentences in `instead_of`."""
    cut = {number for edit in edits for number in edit.get("instead_of", [])}
    added = {edit.get("after") or edit["instead_of"][0]: edit.get("text", "") for edit in edits}
    builder = Builder()
    number = 0
    for block in document.blocks:
        parts = []
        for unit in document.units(block):
            number += 1
            parts += ["" if number in cut else unit.text, added.get(number, "")]
        text = " ".join(filter(None, parts)) if block.kind in PROSE else block.text
        if text:
            builder.add(block.kind, [Run(text)], block.origin, level=block.level, marker=block.marker)
    return replace(builder.build(document.language), title=document.title)
