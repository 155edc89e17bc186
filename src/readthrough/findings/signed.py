"""Notes that a real editor sends under their own name. What a simulated reader said stays marked as that."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError
from ..text.comment import Comment
from ..text.document import Document, Span
from ..text.printable import one_line, printable
from ..text.quotes import locate
from .finding import Finding, Voice
from .wording import quoted, sentence

_PLAINLY = {
    "landed": "This works.",
    "lost": "This is hard to follow.",
    "bored": "This drags.",
    "doubted": "This is hard to believe.",
    "let_down": "This is never paid off.",
    "contradiction": "This disagrees with another place.",
    "repetition": "This is said twice.",
}


@dataclass(frozen=True)
class SignedNote:
    words: str
    span: Span | None
    """None for one on the whole piece."""
    voices: Sequence[Voice] = ()

    @property
    def lines(self) -> list[str]:
        return [*filter(None, [printable(self.words)]), *(_marked(voice) for voice in self.voices if voice.words)]


def _marked(voice: Voice) -> str:
    who = f"{voice.name}, a real reader" if voice.real else f"A simulated reader ({voice.name}), and not a person"
    return f"{who}: {sentence(voice.words or '')}"


def first_wording(finding: Finding) -> str:
    """What the editor starts from. It will stand beside the finding's first place, so only the others are quoted."""
    said = sentence(finding.about) if finding.about else _PLAINLY[finding.kind]
    others = finding.places[1:] if finding.check else []
    return " ".join([said, *(f"See {quoted(place.span)}." for place in others)])


def on_finding(finding: Finding, words: str, *, with_voices: bool) -> SignedNote:
    return SignedNote(words, finding.places[0].span, finding.who if with_voices else ())


def own_note(words: str, about: str, document: Document) -> SignedNote:
    span = locate(about, document.whole) if about else None
    if about and span is None:
        raise InputError(
            f"The draft does not have the words “{one_line(about)[:80]}”. Copy them from it, or leave them out."
        )
    return SignedNote(words, span)


def in_order(notes: Sequence[SignedNote]) -> list[SignedNote]:
    return sorted((note for note in notes if note.lines), key=lambda note: note.span.start if note.span else -1)


def as_comments(notes: Sequence[SignedNote], name: str, document: Document) -> list[Comment]:
    initials = "".join(word[0] for word in name.split())[:3]
    opening = document.units(document.whole)[0]
    return [Comment(name, initials, "\n".join(note.lines), note.span or opening) for note in in_order(notes)]


def as_letter(notes: Sequence[SignedNote], name: str, title: str) -> str:
    """Plain text."""
    paragraphs = [f"Notes on {title}"]
    for note in in_order(notes):
        first, *rest = note.lines
        paragraphs += [f"At {quoted(note.span)}: {first}" if note.span else first, *rest]
    return "\n\n".join([*paragraphs, name])
