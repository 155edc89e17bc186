"""Real people's words, placed in the draft and set beside the simulated readers'. All of it is done by code."""

import re
from collections.abc import Sequence

from ..errors import InputError
from ..findings.gathering import with_real_people
from ..findings.wording import listed
from ..readers.notes import Jotting
from ..text.comment import FoundComment
from ..text.document import Document, Span
from ..text.printable import one_line
from ..text.quotes import locate, quotations
from ..text.words import count_words, word_spans
from .letter import with_peoples_part
from .replies import Reply, digest, passage_like
from .results import Reading, Witness
from .signs import findings_of, real_signs

UNNAMED = "A friend"
_FROM = re.compile(
    r"\s*(?:(?:from|name|reader|de|nome):[ \t]*(?P<a>[^\n<]{1,40})[^\n]*|(?P<b>\w+(?: \w+)?)(?: wrote)?:[ \t]*)\r?\n",
    re.IGNORECASE,
)
_SURE_WORDS = 4


def from_reply(reply: Reply, document: Document) -> Witness:
    notes = []
    reached = 0
    for tap in reply.taps:
        passage, same = passage_like(tap.passage, document, reached)
        reached = passage.number if passage else reached
        said = one_line(tap.note) or None
        span = passage and said and _quoted_place(said, passage)
        notes.append(
            Jotting(
                passage=passage.number if passage else None,
                needle=tap.needle,
                got=said,
                span=span or None,
                older=not same,
            )
        )
    notes[-1].quit = reply.quit
    return Witness(
        id=reply.id,
        name=one_line(reply.name)[:60] or UNNAMED,
        status="quit" if reply.quit else "finished",
        notes=notes,
        why_stopped=one_line(reply.why) or None,
        remembered=one_line(reply.remembered) or None,
        older=reply.draft != digest(document.text),
    )


def from_comments(comments: Sequence[FoundComment], document: Document, *, older: bool) -> list[Witness]:
    people: dict[str, Witness] = {}
    for comment in (comment for comment in comments if comment.text):
        name = one_line(comment.author)[:60] or UNNAMED
        person = people.setdefault(
            name, Witness(id=f"word:{name}", name=name, status="commented", notes=[], older=older)
        )
        span = _commented_place(comment, document)
        person.notes.append(_jotting(comment.text, span, document, older=older and span is None))
    return list(people.values())


def from_remarks(text: str, name: str | None, document: Document) -> Witness:
    """A remark is a paragraph or an item of a list. It goes beside any of the draft's words that it quotes."""
    signed = _FROM.match(text)
    name = one_line((signed["a"] or signed["b"]) if signed else name or UNNAMED) or UNNAMED
    body = text[signed.end() if signed else 0 :].strip()
    parts = re.split(
        r"\n\s*\n|(?:^|\n)\s*(?:[-*•]|\d+[.)]) +" if re.search(r"\n\s*(?:\n|[-*•] )", body) else r"(?<=[.!?”\"])\s*\n",
        body,
    )
    notes = [
        _jotting(part, _quoted_place(part, document.whole), document, older=False) for part in parts if part.strip()
    ]
    return Witness(id=f"remarks:{digest(text)}", name=name, status="commented", notes=notes)


def _jotting(text: str, span: Span | None, document: Document, *, older: bool) -> Jotting:
    return Jotting(
        passage=document.passage_at(span.start).number if span else None, got=one_line(text), span=span, older=older
    )


def _quoted_place(remark: str, within: Span) -> Span | None:
    quoted = [*quotations(remark), *re.findall(r"^> ?(.+)", remark, re.MULTILINE)]
    return next(filter(None, (locate(words, within) for words in quoted)), None)


def _commented_place(comment: FoundComment, document: Document) -> Span | None:
    """A word or two could be anywhere, so they are found by the words before them."""
    starts = [start for start, _ in word_spans(comment.before)][-8:]
    lead = comment.before[starts[0] :] if starts else ""
    if both := locate(lead + comment.on, document.whole):
        tail = both.cut(both.end - len(comment.on) - 1, both.end)
        return locate(comment.on, tail) or both
    return locate(comment.on, document.whole) if count_words(comment.on) >= _SURE_WORDS else None


def with_people(reading: Reading, people: Sequence[Witness]) -> Reading:
    """A reply that is sent again takes the place of the first. Comments under one name in Word are put together."""
    everyone: dict[str, Witness] = {}
    for person in (*reading.people, *people):
        if (known := everyone.get(person.id)) and person.status == "commented":
            added = [note for note in person.notes if note not in known.notes]
            person = person.model_copy(update={"notes": [*known.notes, *added]})
        everyone[person.id] = person
    compared = [one.model_copy(update={"comparison": _comparison(one, reading)}) for one in everyone.values()]
    signs = [sign for person in compared for sign in real_signs(person, reading.document)]
    findings = with_real_people(findings_of(reading), signs, reading.document)
    return with_peoples_part(reading.but(people=compared, findings=findings))


def person_in(reading: Reading, who: str) -> Witness:
    """By a name, or a place in the list of people, from 1."""
    wanted = who.strip().casefold()
    places = [at for at, person in enumerate(reading.people) if wanted in (person.name.casefold(), str(at + 1))]
    if len(places) == 1:
        return reading.people[places[0]]
    if not reading.people:
        raise InputError(f"The reading of {reading.title} has no real person's comments.")
    listed = "; ".join(f"{n}. {person.name} ({person.outcome})" for n, person in enumerate(reading.people, 1))
    trouble = "Several people are" if places else "Nobody is"
    raise InputError(f"{trouble} called {who!r} in this reading. Give a name or a number: {listed}.")


def _comparison(person: Witness, reading: Reading) -> list[str]:
    simulated: dict[int | None, dict[str, int]] = {}
    for reader in reading.readers:
        for note in reader.notes:
            simulated.setdefault(note.passage, {})[reader.name] = note.level
    places: dict[str, list[int]] = {}
    for jotting in person.notes:
        if jotting.passage is None or jotting.older or jotting.passage not in simulated:
            continue
        if beside := _beside(person.name, jotting.needle, simulated[jotting.passage]):
            places.setdefault(beside, []).append(jotting.passage)
    lines = [f"{beside} at {_passages(numbers)}." for beside, numbers in sorted(places.items())]
    left = [reader.name for reader in reading.readers if reader.status == "quit"]
    if reading.timed and person.status != "commented" and (person.status == "quit") != bool(left):
        others = f"{' and '.join(left)} left" if left else "no simulated reader left"
        lines.append(f"Differed: {person.name} {person.outcome}, and {others}.")
    return lines


def _beside(name: str, theirs: int | None, simulated: dict[str, int]) -> str | None:
    """Each simulated reader counts as themselves: an average would be an agreement that nobody made."""
    groups: dict[str, list[str]] = {}
    for reader, level in simulated.items():
        groups.setdefault(_manner(level), []).append(reader)
    ours = listed([_how(listed(names), manner, len(names)) for manner, names in groups.items()])
    if len(groups) == 1 and len(simulated) > 1:
        ours = _how("the simulated readers", next(iter(groups)), len(simulated))
    if theirs is None:
        return f"{name} commented where {ours},"
    felt = _manner(theirs)
    if set(groups) == {felt}:
        return None if felt == "steady" else f"Agreed: {_how(listed([name, *simulated]), felt, 2)}"
    if "drifted" in (felt, *groups) or any(abs(theirs - level) > 1 for level in simulated.values()):
        return f"Differed: {_how(name, felt, 1)} where {ours},"
    return None


def _how(names: str, manner: str, count: int) -> str:
    if manner == "drifted":
        return f"{names} drifted"
    return f"{names} {'were' if count > 1 else 'was'} {manner}"


def _passages(numbers: list[int]) -> str:
    distinct = [str(number) for number in sorted(set(numbers))]
    return f"{'passages' if len(distinct) > 1 else 'passage'} {listed(distinct)}"


def _manner(level: int) -> str:
    if level < 0:
        return "drifted"
    return "drawn in" if level > 0 else "steady"
