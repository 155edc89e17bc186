"""What LaTeX's common commands and environments take, and what each does to the text."""

import re
from dataclasses import dataclass
from typing import Any

from pylatexenc.latexwalker import get_default_latex_context_db
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from ...text.document import MarkKind

SECTIONS = "part chapter section subsection subsubsection paragraph subparagraph".split()
MARKS: dict[str, MarkKind] = {
    **dict.fromkeys(("emph", "textit", "textsl"), "emphasis"),
    "textbf": "strong",
    **dict.fromkeys(("texttt", "code", "pkg", "proglang", "file", "path"), "code"),
    "sout": "strike",
}
SWITCHES: dict[str, MarkKind] = {
    **dict.fromkeys(("em", "it", "itshape"), "emphasis"),
    **dict.fromkeys(("bf", "bfseries"), "strong"),
    **dict.fromkeys(("tt", "ttfamily"), "code"),
}
CITATIONS = (
    "cite citet citep citealt citealp citeauthor citeyear Citet Citep autocite parencite textcite footcite".split()
)
REFERENCES = "ref autoref cref Cref eqref pageref nameref vref subref".split()
LAST_ARGUMENT = {
    **dict.fromkeys(
        "textrm textsf textsc textup textmd textnormal text mbox hbox fbox underline uline hl".split(), "{"
    ),
    **dict.fromkeys("centerline MakeUppercase MakeLowercase uppercase num si gls Gls glspl ac acs acl".split(), "[{"),
    **dict.fromkeys("textcolor colorbox parbox scalebox rotatebox hyperlink foreignlanguage".split(), "[{{"),
    **dict.fromkeys(("multicolumn", "multirow", "resizebox"), "*{{{"),
    **dict.fromkeys(("hyperref", "added", "makecell", "shortstack", "subfloat", "subfigure"), "[{"),
    "makebox": "[[{",
    "blockquote": "[[{",
}
"""Only the look of their last argument is changed."""
EVERY_ARGUMENT = {"SI": "[{{", "qty": "[{{", "epigraph": "{{", "lettrine": "[{{", "IEEEPARstart": "{{"}
UNSHOWN = {
    **dict.fromkeys(
        "label index glossary bibliographystyle bibliography addbibresource nocite pagestyle thispagestyle "
        "pagenumbering phantom hphantom vphantom cline graphicspath hypersetup usetikzlibrary captionsetup "
        "stepcounter linespread thanks markright".split(),
        "[{",
    ),
    **dict.fromkeys("todo note comment fixme TODO marginpar marginnote deleted pdfcomment".split(), "[{"),
    **dict.fromkeys("author date affiliation affil address email institute keywords".split(), "[{"),
    **dict.fromkeys("setlength addtolength setcounter addtocounter markboth fontsize rule".split(), "[{{"),
    **dict.fromkeys("vspace hspace color rowcolor cellcolor selectlanguage".split(), "*[{"),
    "addcontentsline": "{{{",
    "printbibliography": "[",
    **dict.fromkeys(
        "maketitle tableofcontents listoffigures listoftables newpage clearpage cleardoublepage pagebreak noindent "
        "indent centering raggedright raggedleft tiny scriptsize footnotesize small normalsize large Large LARGE huge "
        "Huge normalfont rmfamily sffamily scshape upshape rm sc sf hline toprule midrule bottomrule smallskip "
        "medskip bigskip hfill vfill appendix frontmatter mainmatter backmatter protect relax xspace selectfont "
        "sloppy makeatletter makeatother fi else iftrue newblock onecolumn twocolumn linenumbers FloatBarrier "
        "doublespacing onehalfspacing singlespacing phantomsection footnotemark qed - / @".split(),
        "",
    ),
}
UNITS = {
    **dict(
        zip(
            "nano micro milli centi kilo mega giga per percent degreeCelsius celsius squared cubed".split(),
            [*"nμmckMG/%", "°C", "°C", *"²³"],
            strict=True,
        )
    ),
    **dict(
        zip(
            "gram metre meter second litre liter hour volt watt joule kelvin mole hertz".split(),
            [*"gmmsLLhVWJK", "mol", "Hz"],
            strict=True,
        )
    ),
}
WORDS = {
    **UNITS,
    "pounds": "£",
    "S": "§",
    "P": "¶",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    "newline": "\n",
    "linebreak": " ",
    ",": " ",
    ";": " ",
    "and": ", ",
    "%": "%",
}
ACCENTS = "' ` \" ^ ~ = . b c d H k r u v".split()
FRONT = ("abstract", "Abstract", "subtitle")
DEFINING = ("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand")
_OTHERS = {
    **dict.fromkeys([*SECTIONS, "caption", "title", "footnote", "footnotetext", "bibitem", "includegraphics"], "*[{"),
    **dict.fromkeys([*MARKS, "enquote", "textquote", "textsuperscript", "textsubscript", *FRONT], "*{"),
    **dict.fromkeys(CITATIONS, "*[[{"),
    **dict.fromkeys(REFERENCES, "*{"),
    **dict.fromkeys(("href", "texorpdfstring", "replaced"), "[{{"),
    **dict.fromkeys(DEFINING, "*{[[{"),
}

FORMULAS = "equation eqnarray align gather flalign multline alignat displaymath".split()
LISTINGS = ("verbatim", "Verbatim", "lstlisting", "minted", "algorithmic")
DRAWINGS = ("tikzpicture", "picture", "pspicture")
TABLES = {"tabular": "[{", "tabular*": "{[{", "tabularx": "{[{", "longtable": "[{", "tabulary": "{{"}
_ENVIRONMENTS = {
    **TABLES,
    "minipage": "[{",
    "subfigure": "[{",
    "wrapfigure": "[{{",
    "multicols": "{",
    "spacing": "{",
    "adjustwidth": "{{",
    **dict.fromkeys(("quote", "quotation", "verse", "center", "flushleft", "flushright"), ""),
    "thebibliography": "{",
}

_DEFINITION = re.compile(
    rf"\\(?:{'|'.join(DEFINING)})\*?\s*\{{?\\(?P<name>[a-zA-Z]+)\}}?\s*(?:\[(?P<count>\d)\]\s*)?"
    r"(?:\[(?P<default>[^\]]*)\]\s*)?(?=\{)|\\[gex]?def\s*\\(?P<plain>[a-zA-Z]+)(?P<places>(?:#\d)*)\s*(?=\{)"
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)


@dataclass(frozen=True)
class Definition:
    """One of the author's own commands."""

    arguments: str
    body: str
    default: str | None


def take_definitions(text: str) -> tuple[str, dict[str, Definition]]:
    """`text` with its definitions blanked out, since half an environment in one would mislead the parser."""
    definitions = {}
    parts = []
    at = 0
    while found := _DEFINITION.search(text, at):
        end = _end_of_group(text, found.end())
        count = int(found["count"] or 0) + len(found["places"] or "") // 2
        arguments = "{" * count if found["default"] is None else "[" + "{" * (count - 1)
        name = found["name"] or found["plain"]
        if name not in definitions or not found[0].startswith("\\providecommand"):
            definitions[name] = Definition(arguments, text[found.end() + 1 : end - 1], found["default"])
        parts += [text[at : found.start()], blank(text[found.start() : end])]
        at = end
    return "".join([*parts, text[at:]]), definitions


def blank(text: str) -> str:
    """An empty group of the same length, so that the text's offsets stay as they were."""
    return f"{{{' ' * (len(text) - 2)}}}"


def _end_of_group(text: str, start: int) -> int:
    depth = 0
    for brace in _BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.end()
    return len(text)


def parsing_context(definitions: dict[str, Definition]) -> Any:
    own = {name: definition.arguments for name, definition in definitions.items()}
    commands = _OTHERS | LAST_ARGUMENT | EVERY_ARGUMENT | UNSHOWN | own
    context = get_default_latex_context_db()
    context.add_context_category(
        "readthrough",
        prepend=True,
        macros=[MacroSpec(name, arguments) for name, arguments in commands.items()],
        environments=[EnvironmentSpec(name, arguments) for name, arguments in _ENVIRONMENTS.items()],
    )
    context.set_unknown_environment_spec(EnvironmentSpec("", "["))
    return context
