"""The sources, and the sections in which they are studied."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from ..text.document import Block, Document, Span, within
from ..text.layout import laid_out
from ..text.printable import one_line
from ..text.words import keywords, shortened

_PLAIN_CHARACTERS = 2000
_LONGEST = 9000
_SHORTEST = 250


@dataclass(frozen=True)
class Source:
    name: str
    document: Document


class Quote(BaseModel):
    """A source's words, cut from it by code."""

    source: int
    span: Span
    where: str

    def __str__(self) -> str:
        return f"“{shortened(one_line(self.span.text), 60)}” ({self.where})"


class Part(BaseModel):
    source: int
    span: Span
    title: str


class Section(BaseModel):
    """One stretch of a source; or several, if the learner merged them or they are being compared."""

    parts: list[Part]
    says: str = ""
    matters: str = ""
    weight: int = 2
    key: Quote | None = None
    across: bool = False

    @property
    def title(self) -> str:
        return "Where the sources agree and conflict" if self.across else " + ".join(part.title for part in self.parts)

    @property
    def text(self) -> str:
        return "\n\n".join(part.span.text for part in self.parts)

    def quotes(self, sources: Sequence[Source]) -> list[Quote]:
        """What can be pointed at, in the order in which `numbered` numbers it."""
        quotes = []
        for part in self.parts:
            source = sources[part.source]
            for unit in source.document.units(part.span):
                places = (
                    source.name if len(sources) > 1 else "",
                    part.title,
                    str(source.document.origin_at(unit.start)),
                )
                quotes.append(Quote(source=part.source, span=unit, where=", ".join(filter(None, places))))
        return quotes

    def numbered(self, sources: Sequence[Source]) -> str:
        texts = []
        first = 1
        for part in self.parts:
            source = sources[part.source]
            name = f"From {source.name}:\n" if len(sources) > 1 else ""
            texts.append(name + laid_out(source.document, part.span, numbered=True, first=first))
            first += len(source.document.units(part.span))
        return "\n\n".join(texts)


def pick(quotes: Sequence[Quote], number: int | None) -> Quote | None:
    return quotes[number - 1] if number and 0 < number <= len(quotes) else None


def sections_of(sources: Sequence[Source]) -> list[Section]:
    """No two have one title."""
    sections = []
    uses: Counter[str] = Counter()
    for at, source in enumerate(sources):
        for span, title in _stretches(source.document):
            uses[title] += 1
            own = f"{title} ({uses[title]})" if uses[title] > 1 else title
            sections.append(Section(parts=[Part(source=at, span=span, title=own)]))
    return sections


def about(asked: str, sources: Sequence[Source], here: Section | None, characters: int) -> Section:
    """The section that is being studied, and as many others as fit, by the rarer words that they share with `asked`."""
    parts = [section.parts[0] for section in sections_of(sources)]
    shared = [keywords(asked) & keywords(part.span.text) for part in parts]
    uses = Counter(word for words in shared for word in words)
    ranked = sorted(zip(parts, shared, strict=True), key=lambda pair: -sum(1 / uses[word] for word in pair[1]))
    chosen = {(part.source, part.span.start): part for part in (here.parts if here else ())}
    for part, _ in ranked:
        if not chosen or len(part.span.text) + sum(len(one.span.text) for one in chosen.values()) <= characters:
            chosen.setdefault((part.source, part.span.start), part)
    return Section(parts=[chosen[place] for place in sorted(chosen)])


def _stretches(document: Document) -> Iterator[tuple[Span, str]]:
    """At second-level headings, or those of the level that the document really uses; else at paragraph ends."""
    levels = Counter(block.level for block in document.blocks if block.kind == "heading")
    level = 2 if levels[2] > 1 else min((level for level, count in levels.items() if count > 1), default=0)
    groups: list[list[Block]] = []
    for block in (block for block in document.blocks if block.kind != "scene_break"):
        enough = groups and groups[-1][-1].end - groups[-1][0].start >= _SHORTEST
        if not groups or (block.kind == "heading" and block.level <= level and enough):
            groups.append([])
        groups[-1].append(block)
    for group in groups:
        headings = [block for block in group if block.kind == "heading" and block.level <= level]
        span = document.span(group[0].start, group[-1].end)
        heading = headings[-1].text if headings else None
        cuts = (
            [span]
            if level and len(span.text) <= _LONGEST
            else list(_cut(document, span, _LONGEST // 2 if level else _PLAIN_CHARACTERS))
        )
        for number, cut in enumerate(cuts, 1):
            named = heading and (heading if len(cuts) == 1 else f"{heading}, part {number}")
            yield cut, " ".join((named or shortened(cut.text.partition("\n")[0], 6)).split())


def _cut(document: Document, span: Span, size: int) -> Iterator[Span]:
    start = span.start
    for passage in within(document.passages, span.start, span.end):
        block = document.block_at(passage.end - 1)
        length = passage.end - start
        if span.end - passage.end > size / 3 and length >= (0.85 if block.end == passage.end else 2) * size:
            yield document.span(start, passage.end)
            start = document.passages[passage.number].start
    yield document.span(start, span.end)
