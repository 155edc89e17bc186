"""Walk parsed LaTeX into paragraphs."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from pylatexenc import latex2text
from pylatexenc import latexwalker as nodes

from ...errors import InputError
from ...text.builder import Builder
from ...text.document import MarkKind, Origin
from ...text.pieces import Run
from ..parts.formulas import fraction
from ..parts.numbering import BULLET
from ..parts.paragraphs import Paragraph, Role, footnote_mark, plain, standing_for, styled
from ..parts.scripts import lowered, raised
from . import commands
from .commands import Definition

Node = Any

_SPECIALS = {"~": " ", "``": "“", "''": "”", "--": "–", "---": "—", "!`": "¡", "?`": "¿"}
_QUOTES = str.maketrans("`'\n", "‘’ ")
_BLANK_LINE = re.compile(r"(\n[ \t]*\n\s*)")
_PLAIN_MATH = re.compile(r"(?:[\w\s.,+=<>()/%-]|\\(?:[a-zA-Z]+\b(?!\s*[{\[])|[,;% ]))*")
_MOST_EXPANSIONS = 100_000
_AS_TEXT = latex2text.LatexNodes2Text()


@dataclass(frozen=True)
class _Setting:
    """What a group or an environment gives to all that is in it."""

    marks: tuple[MarkKind, ...] = ()
    link: str | None = None
    role: Role = "paragraph"
    level: int = 0


class Walker:
    def __init__(
        self,
        builder: Builder,
        definitions: dict[str, Definition],
        listings: dict[int, str],
        origin_of: Callable[[int], Origin],
    ) -> None:
        self.unknown: dict[str, None] = {}
        self._builder = builder
        self._definitions = definitions
        self._listings = listings
        self._origin_of = origin_of
        self._context = commands.parsing_context(definitions)
        self._paragraphs: list[Paragraph] = []
        self._open: Paragraph | None = None
        self._setting = _Setting()
        self._marker = ""
        self._items: list[int | None] = []
        """For each open list, how many items it has had, or None if they are not counted."""
        self._offset = 0
        self._expanding = 0
        self._expansions = 0

    def read(self, text: str) -> list[Paragraph]:
        start = text.find("\\begin{document}")
        for title in re.finditer(r"\\(?:title|subtitle|[aA]bstract)\b|\\begin\{abstract\}", text[: max(0, start)]):
            self._walk(self._parse(text, title.start(), most=1))
        end = text.find("\\end{document}")
        self._walk(self._parse(text if end < 0 else text[:end], start + len("\\begin{document}") if start >= 0 else 0))
        ranks = sorted({paragraph.level for paragraph in self._paragraphs if paragraph.role == "heading"})
        for paragraph in self._paragraphs:
            if paragraph.role == "heading":
                paragraph.level = ranks.index(paragraph.level) + (2 if self._builder.title else 1)
        return self._paragraphs

    def _parse(self, text: str, start: int = 0, most: int | None = None) -> list[Node]:
        parser = nodes.LatexWalker(text, self._context, tolerant_parsing=True)
        found: list[Node] = []
        # The parser stops at a stray closing brace, which TeX only complains of.
        while start < len(text) and not (most and found):
            parsed, at, length = parser.get_latex_nodes(start, read_max_nodes=most)
            found += parsed
            start = max(start + 1, at + length)
        return found

    def _write(self, text: str, *marks: MarkKind) -> None:
        if self._open is None and text.strip():
            setting = self._setting
            self._open = Paragraph([], self._origin_of(self._offset), setting.role, setting.level, self._marker or " ")
            self._paragraphs.append(self._open)
            self._marker = ""
        if self._open:
            self._open.runs.append(Run(text, styled((*self._setting.marks, *marks), self._setting.link)))

    @contextmanager
    def _with(self, **changes: Any) -> Iterator[None]:
        around = self._setting
        self._setting = replace(around, **changes)
        yield
        self._setting = around

    def _block(self, inside: Sequence[Node], role: Role, level: int = 0) -> None:
        self._open = None
        with self._with(role=role, level=level):
            self._walk(inside)
        self._open = None

    def _whole(self, role: Role, text: str) -> None:
        self._open = None
        self._paragraphs.append(Paragraph([Run(text)], self._origin_of(self._offset), role))

    def _words(self, inside: Sequence[Node]) -> str:
        """What they would read as, apart from the running text."""
        around = self._paragraphs, self._open, self._marker
        self._paragraphs = []
        self._open = None
        self._walk(inside)
        words = plain(self._paragraphs)
        self._paragraphs, self._open, self._marker = around
        return words

    def _walk(self, siblings: Sequence[Node]) -> None:
        is_an_argument = False
        for node in filter(None, siblings):
            if not self._expanding:
                self._offset = node.pos
            if is_an_argument and _is_an_argument(node):
                continue
            is_an_argument = False
            if isinstance(node, nodes.LatexCharsNode):
                self._characters(node.chars)
            elif isinstance(node, nodes.LatexGroupNode):
                with self._with():
                    self._walk(node.nodelist)
            elif isinstance(node, nodes.LatexSpecialsNode):
                self._write(_SPECIALS.get(node.specials_chars, " "))
            elif isinstance(node, nodes.LatexMathNode):
                self._math(node)
            elif isinstance(node, nodes.LatexEnvironmentNode):
                self._environment(node.environmentname, node)
            elif isinstance(node, nodes.LatexCommentNode):
                self._open = None if node.comment_post_space.count("\n") > 1 else self._open
            else:
                is_an_argument = not self._command(node.macroname, node)

    def _characters(self, typed: str) -> None:
        start = self._offset
        for part in _BLANK_LINE.split(typed):
            if not self._expanding:
                self._offset = start + len(part) - len(part.lstrip())
            if _BLANK_LINE.fullmatch(part):
                self._open = None
            else:
                self._write(part.translate(_QUOTES))
            start += len(part)

    def _math(self, node: Node) -> None:
        """A formula that is more than a row of symbols is shown as its source, and marked as that."""
        source = "".join(part.latex_verbatim() for part in node.nodelist if part).strip()
        if node.displaytype == "display":
            self._whole("formula", source)
        elif _PLAIN_MATH.fullmatch(source) and "_" not in source and all(map(_is_a_symbol, node.nodelist)):
            self._write(_AS_TEXT.nodelist_to_text(node.nodelist).strip())
        else:
            self._write(f"${' '.join(source.split())}$", "code")

    def _environment(self, name: str, node: Node) -> None:
        inside = node.nodelist or []
        if name.rstrip("*") in commands.FORMULAS:
            source = "".join(part.latex_verbatim() for part in inside if part)
            self._whole("formula", re.sub(r"\\label\{[^{}]*\}|%\s*\n", "", source).strip())
        elif name in commands.LISTINGS:
            self._whole("code", self._listings.get(node.pos, ""))
        elif name in commands.DRAWINGS:
            self._picture()
        elif name in commands.TABLES:
            self._table(inside)
        elif name == "thebibliography":
            entries = _parted(inside, lambda part: getattr(part, "macroname", "") == "bibitem")
            self._builder.references += ["References", *filter(None, map(self._words, entries))]
        elif name in ("itemize", "enumerate", "description"):
            self._items.append(0 if name == "enumerate" else None)
            self._block(inside, "list_item", len(self._items))
            self._items.pop()
        else:
            self._block(inside, "quote" if name in ("quote", "quotation") else self._setting.role, self._setting.level)

    def _picture(self) -> None:
        self._open = None
        self._paragraphs.append(standing_for(None, self._origin_of(self._offset)))

    def _table(self, inside: Sequence[Node]) -> None:
        start = self._offset
        lines = []
        for row in _parted(inside, lambda part: getattr(part, "macroname", "") in ("\\", "tabularnewline")):
            cells = _parted(row, lambda part: getattr(part, "specials_chars", "") == "&")
            lines.append("\t".join(map(self._words, cells)))
        self._offset = start
        self._whole("table", "\n".join(line for line in lines if line.strip()))

    def _command(self, name: str, node: Node) -> bool:
        """Whether it is known."""
        given = [argument for argument in getattr(node.nodeargd, "argnlist", None) or () if argument]
        required = [argument for argument in given if not _is_optional(argument)]
        last = required[-1:]
        if name in self._definitions and name not in commands.UNSHOWN and name not in commands.SECTIONS:
            self._expand(self._definitions[name], node)
        elif name in commands.SECTIONS:
            self._block(last, "heading", commands.SECTIONS.index(name) + 1)
        elif name in ("title", "caption"):
            self._block(last, "title" if name == "title" else "caption", int(name == "title"))
            self._builder.title = plain(self._paragraphs[-1:]) if name == "title" else self._builder.title
        elif name in ("par", "item"):
            self._open = None
            if name == "item":
                self._item(given)
        elif name in ("footnote", "footnotetext"):
            label = str(len(self._builder.footnotes) + 1)
            self._builder.add_footnote(label, self._words(last))
            if self._open:
                self._open.runs.append(footnote_mark(label))
        elif name == "includegraphics":
            self._builder.set_beside("picture", _source(last))
            self._picture()
        elif name not in commands.UNSHOWN and not name.endswith(("true", "false")):
            return self._inline(name, node, given, required)
        return True

    def _inline(self, name: str, node: Node, given: list[Node], required: list[Node]) -> bool:
        last = required[-1:]
        if name in commands.MARKS:
            with self._with(marks=(*self._setting.marks, commands.MARKS[name])):
                self._walk(last)
        elif name in commands.SWITCHES:
            self._setting = replace(self._setting, marks=(*self._setting.marks, commands.SWITCHES[name]))
        elif name in commands.FRONT:
            self._block(last, "paragraph")
        elif name in commands.LAST_ARGUMENT:
            self._walk(last)
        elif name in commands.EVERY_ARGUMENT:
            self._write(
                ("" if name in ("lettrine", "IEEEPARstart") else " ").join(self._words([part]) for part in required)
            )
        elif name in ("texorpdfstring", "replaced"):
            self._walk(required[:1])
        elif name in ("href", "url"):
            address = _source(required[:1]).replace("\x01", "%")
            with self._with(link=address):
                if name == "href":
                    self._walk(last)
                else:
                    self._write(address)
        elif name in commands.CITATIONS or name in commands.REFERENCES:
            notes = [
                self._words([part]) for part in given if isinstance(part, nodes.LatexGroupNode) and _is_optional(part)
            ]
            self._write(f"[{', '.join(filter(None, [*map(str.strip, _source(last).split(',')), *notes]))}]")
        elif (words := self._spelt(name, node, last)) is not None:
            self._write(words)
        else:
            self.unknown[name] = None
            self._write(f"\\{name}", "code")
            self._write(node.macro_post_space)
            return False
        return True

    def _spelt(self, name: str, node: Node, last: list[Node]) -> str | None:
        if name in commands.WORDS or name.isspace() or name == "\\":
            return str(commands.WORDS.get(name, "\n" if name == "\\" else " "))
        if name == "verb":
            return str(getattr(node.nodeargd, "verbatim_text", ""))
        if name in ("enquote", "textquote"):
            return f"“{self._words(last)}”"
        if name in ("textsuperscript", "textsubscript"):
            return (raised if name == "textsuperscript" else lowered)(self._words(last))
        if name == "nicefrac" and node.nodeargd:
            return fraction(*(self._words([part]) for part in node.nodeargd.argnlist))
        if name == "ensuremath":
            return str(_AS_TEXT.nodelist_to_text(last))
        if (name in commands.ACCENTS and last) or (not last and _is_a_symbol(node)):
            return str(_AS_TEXT.node_to_text(node))
        return None

    def _item(self, label: list[Node]) -> None:
        self._marker = BULLET
        if self._items and self._items[-1] is not None:
            self._items[-1] += 1
            self._marker = f"{self._items[-1]}."
        if label:
            self._write(self._words(label), "strong")
            self._write(" ")

    def _expand(self, definition: Definition, node: Node) -> None:
        self._expansions += 1
        if self._expansions > _MOST_EXPANSIONS:
            raise InputError("Its own commands expand without end. Give its PDF.")
        arguments = getattr(node.nodeargd, "argnlist", None) or []
        values = {str(at): _source([given]) if given else definition.default for at, given in enumerate(arguments, 1)}
        body = re.sub(r"#(\d)", lambda place: values.get(place[1]) or "", definition.body)
        self._builder.limit.check(len(body))
        self._expanding += 1
        with self._with():
            self._walk(self._parse(body))
        self._expanding -= 1
        if "\\xspace" in body:
            self._write(node.macro_post_space)


def _is_optional(argument: Node) -> bool:
    return bool(getattr(argument, "delimiters", "{")[0] == "[" or getattr(argument, "chars", "") == "*")


def _is_an_argument(node: Node) -> bool:
    """Of a command that is not known. It may be an author's aside, so it is not read."""
    return isinstance(node, nodes.LatexGroupNode) or bool(re.fullmatch(r"\*?(?:\[.*\])?", getattr(node, "chars", " ")))


def _is_a_symbol(node: Node) -> bool:
    if not isinstance(node, nodes.LatexMacroNode):
        return True
    spec = _AS_TEXT.latex_context.get_macro_spec(node.macroname)
    return bool(
        spec
        and isinstance(spec.simplify_repl, str)
        and spec.simplify_repl
        and "%(" not in spec.simplify_repl
        and "%s" not in spec.simplify_repl
    )


def _source(arguments: Sequence[Node]) -> str:
    typed = (str(one.latex_verbatim()) for one in arguments)
    return "".join(text[1:-1] if text[:1] in "{[" else text for text in typed)


def _parted(siblings: Sequence[Node], parts_them: Callable[[Node], bool]) -> list[list[Node]]:
    groups: list[list[Node]] = [[]]
    for node in siblings:
        if parts_them(node):
            groups.append([])
        else:
            groups[-1].append(node)
    return groups
