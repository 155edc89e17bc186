"""Who is who. A model says which names are one person, and code finds where each appears."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field

from ...findings.finding import Place
from ...minds.brief import Mind, Said
from ...minds.templates import write_brief
from ...runs.branches import unless_failed
from ...text.document import Document, Span
from ...text.quotes import locate, unquote_invented
from ...text.words import shortened
from ..results import Member

_MOST_NAMES = 220


@dataclass(frozen=True)
class Sighting:
    name: str
    who: str
    span: Span


class Same(BaseModel):
    names: list[int] = Field(description="The numbers of all their names, with the fullest first.")
    who: Said = Field(description="Who they are, in twelve words at most.")
    narrates: bool = Field(description="Whether they tell the whole book, in the first person.")


class People(BaseModel):
    people: list[Same]


async def cast_of(sightings: Sequence[Sighting], document: Document, mind: Mind) -> tuple[list[Member], dict[str, str]]:
    """With each person's fullest name, by any of their names in lower case."""
    by_name: dict[str, list[Sighting]] = {}
    for sighting in sightings:
        # A name that is not in its chapter is the model's own.
        if locate(sighting.name, document.passage_at(sighting.span.start)):
            by_name.setdefault(sighting.name, []).append(sighting)
    names = sorted(by_name, key=lambda name: -len(by_name[name]))
    listed = [(name, shortened(by_name[name][0].who, 14)) for name in names[:_MOST_NAMES]]
    brief = write_brief(__package__, "cast", "cast", People, names=listed, language=document.language)
    answer = await unless_failed(mind.ask(brief)) if listed else None
    free = dict(enumerate(names, 1))
    members = []
    subjects: dict[str, str] = {}
    for same in answer.people if answer else ():
        if own := [free.pop(number) for number in dict.fromkeys(same.names) if number in free]:
            members.append(_member(own, same.who, by_name, document))
            subjects |= {name.casefold(): own[0] for name in (*own, *(["the narrator"] if same.narrates else []))}
    members += [_member([name], by_name[name][0].who, by_name, document) for name in free.values()]
    return sorted(members, key=lambda member: (-len(member.chapters), member.first.start)), subjects


def _member(names: list[str], who: str, by_name: dict[str, list[Sighting]], document: Document) -> Member:
    seen = sorted((one for name in names for one in by_name[name]), key=lambda one: one.span.start)
    chapters = sorted({document.passage_at(one.span.start).number for one in seen})
    named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    later = (unit for unit in reversed(document.units(document.passages[chapters[-1] - 1])) if named.search(unit.text))
    return Member(
        name=names[0],
        also=names[1:],
        who=unquote_invented(shortened(who, 20), []),
        first=Place.of(seen[0].span, document),
        last=Place.of(next(later, seen[-1].span), document),
        chapters=chapters,
    )
