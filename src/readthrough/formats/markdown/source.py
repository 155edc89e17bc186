"""Where in a Markdown or text file each character of a block comes from, and what lies between them."""

import html
import re
import unicodedata
from dataclasses import dataclass

from ...text.changes import Unwritable
from ...text.document import Block, Span
from ...text.literals import LITERAL
from ..parts.markup import KNOWN_TAGS
from ..parts.scripts import lowered, raised
from .private import NOTES
from .sites import UNSHOWN
from .typed import LINE_END

_TARGET = r"\((?:[^()]|\([^()]*\))*\)"
_UNSEEN = rf"{NOTES}|{UNSHOWN}|\^\[(?:[^\[\]]|\[[^\[\]]*\])*\]|!\[[^\]]*\]{_TARGET}|!\[\[.*?\]\]|\[\^[^\]]+\]"
_CRITIC = r"\{\+\+.*?\+\+\}|\{~~.*?~~\}|\{==.*?==\}"
_IN_MARKDOWN = (
    rf"\[\[[^\[\]]+\]\]|(?<!\\)\[(?:[^\[\]]|\[[^\[\]]*\])*\](?:{_TARGET}|\[(?!\^)[^\]]*\])?"
    r"|(?<![\w\\`])(?P<ticks>`+)[^`].*?(?P=ticks)|<(?P<tag>a|code|kbd|sup|sub|abbr|ruby)\b.*?</(?P=tag)>"
    r"|<[^\s<>]+[:@][^\s<>]+>|\\\(.*?\\\)"
)
_CRITIC_SIGNS = r"\{~~[^~]*~>|\{\+\+|\+\+\}|~~\}|\{==|==\}"
_TAG = rf"</?(?:{'|'.join(KNOWN_TAGS)})\b[^>]*>"
_ORDER_MARK = re.compile("\ufeff?")
_MARKER = re.compile(r"[ \t>]*(?:(?:[-*+•]|\d+[.)]|#+)[ \t\xa0]+(?:\[[ xX]\] )?|\[![\w-]+\][+-]?)?")
_INDENT = re.compile(r"[ \t]*")
_SPACE = re.compile(r"\s(?:(?<=[\r\n])[ \t>]*|\s)*")
_ENTITY = re.compile(r"&#?\w+;")
_ESCAPED = re.compile(r"\\(?:[!-/:-@\[-`{-~]|(?=[\r\n]))")
_NOTE = re.compile(NOTES, re.DOTALL)


@dataclass(frozen=True)
class Syntax:
    unshown: re.Pattern[str]
    """What shows no character."""
    whole: re.Pattern[str]
    """What is not prose, whether or not some of it shows."""
    trailing: re.Pattern[str]
    """What can follow a block's last character, and belongs to it."""


PLAIN_SYNTAX = Syntax(
    re.compile(rf"{NOTES}|{_CRITIC_SIGNS}", re.DOTALL),
    re.compile(rf"{NOTES}|{_CRITIC}|{LITERAL.pattern}", re.DOTALL),
    re.compile(rf"(?: *(?:{NOTES}))*", re.DOTALL),
)
MARKDOWN_SYNTAX = Syntax(
    re.compile(rf"{_UNSEEN}|{_CRITIC_SIGNS}|\]{_TARGET}|\]\[(?!\^)[^\]]*\]|\[\[[^\]|]*\||{_TAG}", re.DOTALL),
    re.compile(rf"{_UNSEEN}|{_CRITIC}|{_IN_MARKDOWN}|{LITERAL.pattern}", re.DOTALL),
    re.compile(rf"(?: *(?:{_UNSEEN}|{_TAG})|[*_~=]| \^[\w-]+)*", re.DOTALL),
)


@dataclass
class TypedBlock:
    """`gaps[0] + typed[0] + gaps[1] + … + gaps[-1]` is the file from `start` to `end`."""

    start: int
    end: int
    typed: list[str]
    """For each character, how it is typed. The first of something fixed has all of it, and the rest nothing."""
    gaps: list[str]
    """The markup and notes before each character, and after the last."""
    fixed: list[Span]


class TypedSource:
    def __init__(self, text: str, *, plain: bool) -> None:
        self.text = text
        self.plain = plain
        self.syntax = PLAIN_SYNTAX if plain else MARKDOWN_SYNTAX
        self.line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
        self._lines = [0, *(end.end() for end in LINE_END.finditer(text))]

    def line_start(self, block: Block) -> int:
        return _end_of(_ORDER_MARK, self.text, self._lines[(block.origin.line or 1) - 1])

    def typed_block(self, block: Block) -> TypedBlock:
        start = _end_of(_INDENT if block.kind == "paragraph" else _MARKER, self.text, self.line_start(block))
        places = self._align(block, start)
        fixed = self._fold(block, places, start)
        end = _end_of(self.syntax.trailing, self.text, places[-1][1])
        gap_starts = [start, *(stop for _, stop in places)]
        gap_ends = [*(begin for begin, _ in places), end]
        gaps = [self.text[a:b] for a, b in zip(gap_starts, gap_ends, strict=True)]
        return TypedBlock(start, end, [self.text[a:b] for a, b in places], gaps, fixed)

    def _fold(self, block: Block, places: list[tuple[int, int]], start: int) -> list[Span]:
        """Give each thing that is not prose to its first character, brackets and all."""
        fixed = []
        for found in self.syntax.whole.finditer(self.text, start, self._paragraph_end(places[-1][1])):
            inside = [at for at, (a, b) in enumerate(places) if found.start() < b and a < found.end()]
            if not inside:
                continue
            first = inside[0]
            last = inside[-1]
            end = max(found.end(), places[last][1])
            places[first] = (min(found.start(), places[first][0]), end)
            places[first + 1 : last + 1] = [(end, end)] * (last - first)
            fixed.append(block.cut(block.start + first, block.start + last + 1))
        return fixed

    def _paragraph_end(self, at: int) -> int:
        blank = re.compile(r"\n[ \t\r]*\n").search(self.text, at)
        return blank.start() if blank else len(self.text)

    def _align(self, block: Block, at: int) -> list[tuple[int, int]]:
        text = self.text
        places: list[tuple[int, int]] = []
        while len(places) < len(block.text):
            wanted = block.text[len(places) : len(places) + 3]
            if at >= len(text):
                raise Unwritable("its place in the file cannot be found")
            end, shown = self._character(at, wanted)
            if (markup := self.syntax.unshown.match(text, at)) and not block.text.startswith(markup[0], len(places)):
                if markup[0].startswith("<br") and wanted[0] == "\n":
                    places.append(markup.span())
                end = markup.end()
            elif shown.isspace():
                if wanted[0].isspace() and not self._only_leads_to_a_note(end):
                    places.append((at, end))
            elif shown and (wanted.startswith(shown) or wanted[0] in (raised(shown), lowered(shown))):
                places += [(at, end), *[(end, end)] * (len(shown) - 1)]
            at = end
        return places

    def _only_leads_to_a_note(self, at: int) -> bool:
        """Of the spaces on both sides of a note one is read, and the first goes with the note."""
        note = _NOTE.match(self.text, at)
        return bool(note and self.text[note.end() : note.end() + 1].isspace())

    def _character(self, at: int, wanted: str) -> tuple[int, str]:
        """Where the character at `at` ends, and how it reads."""
        text = self.text
        if space := _SPACE.match(text, at):
            return space.end(), " "
        if not self.plain:
            if (entity := _ENTITY.match(text, at)) and html.unescape(entity[0]) != entity[0]:
                is_literal = wanted.startswith(entity[0][:3])
                return (at + 1, "&") if is_literal else (entity.end(), html.unescape(entity[0]))
            if (escaped := _ESCAPED.match(text, at)) and not wanted.startswith(text[at : at + 2]):
                return (escaped.end(), escaped[0][1]) if escaped[0][1:] else (_end_of(_SPACE, text, at + 1), " ")
        end = at + 1
        while end < len(text) and unicodedata.combining(text[end]):
            end += 1
        return end, unicodedata.normalize("NFKC" if "\ufb00" <= text[at] <= "\ufb06" else "NFC", text[at:end])


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
