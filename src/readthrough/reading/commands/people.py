"""`invite`, and taking in what real people say."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from ...driving.answers import answers_about
from ...driving.drafts import Draft, Place, is_typed, open_draft, place_of
from ...driving.front import Front
from ...driving.settings import Options
from ...driving.writing import write_for_user
from ...errors import Action, InputError, Setting
from ...formats.files import document_in
from ...formats.parts.encoding import decode
from ...formats.parts.limits import read_file
from ...formats.sources import STDIN
from ...runs.remedies import LIST_RUNS
from ...runs.stored import store_result, stored_result
from ...text.alignment import is_version_of
from ...text.document import Document
from ..pages.comments import by_real_people
from ..pages.invitation import invitation_page
from ..people import from_comments, from_remarks, from_reply, person_in, with_people
from ..replies import Reply, digest, replies_in
from ..results import Reading, Witness
from .exporting import with_pages
from .past_readings import reading_run, readings, readings_of

Source = str | os.PathLike[str]
_DRAFT_FIRST = Action("To read it, with the draft first", "read", "DRAFT")
_PLACED = 0.25
"""The share of a reply's passages that must be found in a draft for it to be a reply to that piece."""


def invite(
    draft: Draft, file: Source | None = None, *, language: str | None = None, options: Options | None = None
) -> Path:
    """Write one HTML file in which a friend reads `draft` a passage at a time. Returns its path."""
    front = (options or Options()).front
    opened = open_draft(draft, language, front, whole=True)
    target = Path(file).absolute() if file else opened.place.beside("invitation.html")
    if target.suffix.lower() not in (".html", ".htm") or target.resolve() == opened.place.path:
        raise InputError(f"Cannot write the invitation to {file}. Name a new .html file.")
    write_for_user(target, invitation_page(opened.document), front, opened.place.mode)
    return target


def add_comments(
    comments: Sequence[Source] = (),
    *,
    remove: Sequence[str] = (),
    run: str | None = None,
    options: Options | None = None,
) -> Reading:
    """Set real people's comments beside the latest reading, or `run`. No model is asked anything.

    `remove` takes out what these people said, each by name or by their place in the list.
    """
    front = (options or Options()).front
    if not run:
        _refuse_a_draft([comments] if isinstance(comments, str | os.PathLike) else comments)
    found = reading_run(run, skims=True)
    with found.changing():
        reading = stored_result(Reading, found)
        if reading.section:
            raise InputError(f"Run {found.id} read one section.", Setting("To name a whole reading", "run", "ID"))
        people = read_testimony(comments, reading.document, Place(found.source, found.record.address), front)
        removed = [person_in(reading, who) for who in ([remove] if isinstance(remove, str) else remove)]
        reading = with_people(reading.but(people=[one for one in reading.people if one not in removed]), people)
        store_result(found, reading)
        reading = with_pages(found, reading, answers_about(found))
    for person in removed:
        front.say(f"What {person.name} said has been taken out of this reading.")
    return reading


def _refuse_a_draft(sources: Sequence[Source]) -> None:
    """On a command line, the list of comments takes in a draft that is named after it."""
    if not sources or is_typed(last := sources[-1]) or last == STDIN:
        return
    place = place_of(last)
    is_unlike_remarks = place.path is None or place.path.suffix.lower() not in (".txt", ".docx", "")
    if len(sources) > 1 and (is_unlike_remarks or readings_of(place) or not readings()):
        raise InputError(
            f"{place.name} looks like the draft.", _DRAFT_FIRST, Setting("If it holds someone's remarks", "run", "ID")
        )


def read_testimony(sources: Sequence[Source], document: Document, place: Place, front: Front) -> list[Witness]:
    sources = [sources] if isinstance(sources, str | os.PathLike) else sources
    versions = [stored_result(Reading, run) for run in readings_of(place)] if sources else []
    people = [person for source in sources for person in _people_in(source, document, versions)]
    for person in people:
        if person.older:
            front.say(f"{person.name} read an older draft. Their notes are placed by their words, and marked.")
    return people


def _people_in(source: Source, document: Document, versions: list[Reading]) -> list[Witness]:
    """`versions` are the readings of this piece so far."""
    given = os.fspath(source)
    path = None
    if given == STDIN:
        text = decode(sys.stdin.buffer.read(), "Standard input")
    elif is_typed(source):
        text = given
    else:
        path = Path(given)
        data = read_file(path)
        theirs = document_in(data, path.name, document.language)
        if path.suffix.lower() == ".docx" and (people := _commenters(data, path.name, theirs, document, versions)):
            return people
        if theirs.sentences and theirs.text == document.text:
            raise InputError(f"{path.name} is the draft itself.", _DRAFT_FIRST)
        # Typed text is taken as it is: read as Markdown, a reply's code could lose characters.
        typed = path.suffix.lower() in ("", ".txt", ".md")
        text = decode(data, path.name) if typed else theirs.text
    name = path.name if path else "the pasted text"
    if not text.strip():
        raise InputError(f"There are no remarks in {name}.")
    replies = [_replier(reply, name, document, versions) for reply in replies_in(text, name)]
    return replies or [from_remarks(text, re.sub(r"[_-]+", " ", path.stem).capitalize() if path else None, document)]


def _replier(reply: Reply, name: str, document: Document, versions: list[Reading]) -> Witness:
    person = from_reply(reply, document)
    placed = sum(note.passage is not None for note in person.notes)
    if placed < _PLACED * len(person.notes) and all(reply.draft != digest(one.document.text) for one in versions):
        raise _stray(f"The reply in {name}", document)
    return person


def _commenters(data: bytes, name: str, theirs: Document, document: Document, versions: list[Reading]) -> list[Witness]:
    """Nobody, for a Word file that is itself someone's remarks."""
    from ...formats.parts.archive import Archive
    from ...formats.word.comments import comments_in

    comments = comments_in(Archive(data, name))
    real = by_real_people(comments, versions)
    known = (document, *(one.document for one in versions))
    if comments and not any(is_version_of(theirs, one) or is_version_of(one, theirs) for one in known):
        raise _stray(name, document)
    shared = sum(sentence.text in theirs.text for sentence in document.sentences) / len(document.sentences)
    if not real and (comments or shared > 0.5):
        raise InputError(f"{name} has no comments by a real person. In Word, they are added with Review > New Comment.")
    return from_comments(real, document, older=shared < 1)


def _stray(what: str, document: Document) -> InputError:
    return InputError(
        f"{what} is about another piece, not {document.title or 'this draft'}, so nothing was added.\n",
        Setting("To name its own reading", "run", "ID"),
        LIST_RUNS,
    )
