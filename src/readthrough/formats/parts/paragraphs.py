"""A word processor's paragraph, as Word, OpenDocument, RTF and PDF all give it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ...text.builder import PICTURE, placeholder
from ...text.document import BlockKind, MarkKind, Origin
from ...text.picture import Drawing
from ...text.pieces import Run, Style

Role = BlockKind | Literal["title", "contents"]


@dataclass(eq=False)
class Paragraph:
    runs: list[Run]
    origin: Origin
    role: Role = "paragraph"
    level: int = 0
    marker: str = ""
    size: float = 0
    """That of its type, in any unit that is the same for the whole file."""
    centred: bool = False
    starts_page: bool = False

    @cached_property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def standing_for(
    description: str | None, origin: Origin, what: str = PICTURE, drawing: Drawing | None = None
) -> Paragraph:
    return Paragraph([placeholder(description, what, drawing)], origin, "placeholder")


def styled(on: Iterable[MarkKind], link: str | None = None) -> tuple[Style, ...]:
    return (*((kind, "") for kind in on), *((("link", link),) if link else ()))


def footnote_mark(label: str) -> Run:
    return Run("", (("footnote", label),))


def plain(paragraphs: Iterable[Paragraph]) -> str:
    return " ".join(" ".join("".join(run.text for run in p.runs) for p in paragraphs).split())


def table_of(rows: Sequence[Sequence[Sequence[Paragraph]]], origin: Origin) -> list[Paragraph]:
    """A table of one column is a box around ordinary paragraphs."""
    if all(len(row) <= 1 for row in rows):
        return [paragraph for row in rows for cell in row for paragraph in cell]
    lines = ("\t".join(map(plain, row)) for row in rows)
    return [Paragraph([Run("\n".join(line for line in lines if line.strip()))], origin, "table")]
