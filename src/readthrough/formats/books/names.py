"""What a file's name says of its place in a book."""

import re
from dataclasses import dataclass
from pathlib import PurePath

CHAPTER = "chapter"
_SPELT = {
    word: str(number)
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty",
        "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi xxii xxiii xxiv xxv xxvi "
        "xxvii xxviii xxix xxx",
        "um dois três quatro cinco seis sete oito nove dez",
    )
    for number, word in enumerate(words.split(), 1)
}
_COUNTED = re.compile(
    r"((?:chapter|ch|part|book|cap[íi]tulo|parte)[\W_]+|^(?=[^\W\d_]+(?:$|[._-]| -)))"
    r"(?:(twenty|thirty|forty|fifty)[ -](?=(?:one|two|three|four|five|six|seven|eight|nine)\b))?([^\W\d_]+)"
)
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_CHAPTER_WORDS = "chapter chap ch capítulo capitulo cap".split()
_DIVISIONS = [*_CHAPTER_WORDS, *"scene part book act volume episode cena parte livro".split()]
_NUMBERED = re.compile(
    r"(?P<before>\D*)"
    rf"(?P<number>\d+(?:(?:[._-]|[\W_]*(?:{'|'.join(_DIVISIONS)})[\W_]*)\d+)*(?:[a-z](?![^\W\d_]|\d))?)"
)
_DATED = re.compile(r"\d{4}-\d\d-\d\d|(?:19|20)\d\d(?!\d)")
_EXTENSION = re.compile(r"\.[a-zA-Z][a-zA-Z\d]{0,7}~?")
_FIRST = re.compile(r"(?:pr[oó]log|prel[uú]d|preface|pref[aá]cio|foreword|introduction|introdução)[^\W\d_]*")
_LAST = re.compile(r"(?:ep[ií]log|afterword|posf[aá]cio|coda\b)[^\W\d_]*")
_FRAME = re.compile(rf"[\W\d_]*(?:{_FIRST.pattern}|{_LAST.pattern})(?:$|\s*[-–—:._\d].*|(?P<runs_on>.+))")
_BETWEEN = re.compile(r"interl[uú]d|intermezzo|appendi|ap[eê]ndice")
_SURELY_NOTES = frozenset(
    "notes outline outlines synopsis todo worldbuilding plot plotting planning beats summary summaries blurb query "
    "research ideas brainstorm characters character glossary timeline feedback critique outtakes spoilers templates "
    "readme license licence makefile changelog toc metadata "
    "notas anotações sinopse esboço resumo pesquisa ideias personagens enredo roteiro cronologia".split()
)
_NOTES = _SURELY_NOTES | frozenset(
    "note plan plans pitch proposal idea cast bible settings locations places comments edits revisions scratch scraps "
    "cuts cut deleted old copy backup archive trash index contents".split()
)
_BESIDE_NOTES = frozenset(
    [*_DIVISIONS, *"chapters scenes story novel my list sheet sheets letter on for of and v new final de do da".split()]
)
_VERSIONS = frozenset("v ver version draft rev revision versão rascunho".split())
_MANUSCRIPT = frozenset("manuscript chapters draft manuscrito capítulos".split())


@dataclass(frozen=True)
class ChapterName:
    series: str | None
    """The words before its number, in which `ch` and the like are CHAPTER. None if it has no number."""
    number: tuple[str, ...]
    has_title: bool
    is_dated: bool
    frames: bool
    """Whether it is a prologue, an epilogue or the like, which needs no number."""
    unplaced: bool
    """Whether it may be part of a book, as an interlude is, but with nothing to say where."""
    is_manuscript: bool
    is_notes: bool
    """Whether its words are only those that name notes."""
    may_be_notes: bool
    """Whether it has a word that is seldom in a chapter's title, such as `outline`."""
    hints_at_notes: bool
    """Whether it has a word that may be in either, such as `old`."""

    @property
    def is_version(self) -> bool:
        """Whether its number counts drafts of one text, as in `Tides v2`."""
        return (self.series or "").rpartition(" ")[2] in _VERSIONS

    @property
    def is_part(self) -> bool:
        return self.series in _DIVISIONS


def extension_of(name: str) -> str:
    """`Chapter 3. The Fall` and `ch-1.5` have none."""
    suffix = PurePath(name).suffix
    return suffix.lower() if _EXTENSION.fullmatch(suffix) else ""


def _stem(name: str) -> str:
    return name[: len(name) - len(extension_of(name))].casefold()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.replace("to-do", "todo").replace("to do", "todo"))


def read_name(name: str) -> ChapterName:
    stem = _COUNTED.sub(_in_figures, _stem(name))
    numbered = _NUMBERED.match(stem)
    is_dated = bool(numbered and _DATED.match(numbered["number"]))
    words = {word for word in _words(stem) if not (_FIRST.match(word) or _LAST.match(word))}
    frame = _FRAME.match(stem)
    return ChapterName(
        series=_series(numbered["before"]) if numbered and not is_dated else None,
        number=tuple(re.findall(r"(?:0|[1-9]\d*)(?!\d)|(?<=\d)[a-z]$", numbered["number"])) if numbered else (),
        has_title=bool(_words(stem[numbered.end() if numbered else 0 :])),
        is_dated=is_dated,
        frames=bool(frame and not frame["runs_on"]),
        unplaced=bool(_BETWEEN.match(stem) or (frame and frame["runs_on"])),
        is_manuscript=len(words) == 1 and words <= _MANUSCRIPT and not (numbered and numbered["before"]),
        is_notes=bool(words & _NOTES) and words <= _NOTES | _BESIDE_NOTES,
        may_be_notes=bool(words & _SURELY_NOTES),
        hints_at_notes=bool(words & _NOTES),
    )


def _series(before: str) -> str:
    return " ".join(CHAPTER if word in _CHAPTER_WORDS else word for word in _words(before))


def reading_order(path: PurePath) -> tuple[int, list[tuple[int, ...] | str]]:
    name = _stem(path.name)
    place = 0
    if _FIRST.match(name):
        place = -1
    elif _LAST.match(name):
        place = 1
    parts = re.split(r"(\d+(?:\.\d+)?(?:[a-z]\b)?)", _COUNTED.sub(_in_figures, name))
    if len(parts) > 1 and _words(parts[0]) in (["ch"], ["chap"]):
        parts[0] = CHAPTER
    return place, [_figures(part) if at % 2 else re.sub(r"[\W_]+", " ", part).strip() for at, part in enumerate(parts)]


def _figures(number: str) -> tuple[int, ...]:
    """2 comes before 2.5 and 2b, and those before 3."""
    return tuple(int(part) if part.isdecimal() else ord(part) for part in re.findall(r"\d+|[a-z]", number))


def _in_figures(found: re.Match[str]) -> str:
    number = int(_SPELT.get(found[3], 0))
    if found[3] != "twenty":
        number += _TENS.get(found[2] or found[3], 0)
    return f"{found[1]}{number}" if number else found[0]
