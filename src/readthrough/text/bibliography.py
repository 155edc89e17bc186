"""Find a text's list of references, which people look things up in and do not read."""

import re
from collections.abc import Sequence

from .pieces import Piece

_HEADING = re.compile(
    r"(?:[\dIVX]+\.?\s+)?(?:(?:select(?:ed)? |notes and )?(?:references|bibliography)(?: cited| and notes)?"
    r"|reference list|(?:works|literature) (?:cited|consulted)|sources|refer[eê]ncias(?: bibliográficas)?"
    r"|bibliograf[ií]a|bibliographie|références|literatur(?:verzeichnis)?|参考文献|список литературы):?",
    re.IGNORECASE,
)
_DATED = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?(?:[).,;:]|$)|https?://|\bdoi\b|\bn\.d\.")
_NAME = r"(?:(?:van|von|de|der|da|la) )*[^\W\da-z][\w'’-]*"
_INITIALS = r"(?:[^\W\da-z]\.[ -]?){1,3}"
_OPENS_AS_AN_ENTRY = re.compile(
    rf"\[\w+\] |https?://|—|{_INITIALS} ?{_NAME}[,.]?|{_NAME}(?: {_NAME}){{0,3}}"
    rf"(?:, (?:{_INITIALS}|{_NAME}(?: {_NAME})?[.,(]|{_NAME} \()| [A-Z]{{1,3}}[.,( ]| et al"
    rf"|,? (?:and|&) {_NAME} {_NAME}\.|\.? \(?\d{{4}}\)|\. )"
    r"|[\u4e00-\u9fff]{2,4}[.,，(（]"
)
_LINK_WORDS = 30


def bibliography_in(pieces: Sequence[Piece]) -> set[int]:
    """The places of its heading and entries. A section of prose that is only called References is none."""
    found: set[int] = set()
    for at, piece in enumerate(pieces):
        may_be_its_heading = piece.words <= 4 and piece.kind in ("heading", "paragraph") and at not in found
        if may_be_its_heading and _HEADING.fullmatch(piece.text):
            found.update(_section_at(pieces, at))
    has_more = any(piece.words and piece.kind != "heading" for at, piece in enumerate(pieces) if at not in found)
    return found if found and has_more else set()


def _section_at(pieces: Sequence[Piece], start: int) -> range:
    end = start
    words = cited = others = 0
    share = 0.0
    for at in range(start + 1, len(pieces)):
        piece = pieces[at]
        is_beneath = piece.kind == pieces[start].kind and piece.level > pieces[start].level and end == start
        if (piece.kind == "heading" and not is_beneath) or piece.kind == "caption" or others > 5:
            break
        words += piece.words
        others += 1
        if _is_entry(piece):
            cited += piece.words
            end = at + 1
            share = cited / max(1, words)
            others = 0
    return range(start, end if share >= 0.6 else start)


def _is_entry(piece: Piece) -> bool:
    if piece.kind == "list_item":
        is_a_link = piece.words < _LINK_WORDS and any(mark.kind == "link" for mark in piece.marks)
        if is_a_link or (piece.marker[:1].isdigit() and _DATED.search(piece.text)):
            return True
    return bool(_DATED.search(piece.text) and _OPENS_AS_AN_ENTRY.match(piece.text))
