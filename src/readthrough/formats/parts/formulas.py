"""A formula on one line, with brackets wherever the page showed grouping by position."""

import re

from .archive import Element, local_name
from .scripts import lowered, raised

_ONE_TERM = re.compile(r"[\d.]+|[^\W\d]|\([^()]*\)|\S")
_UNSHOWN = ("annotation", "annotation-xml", "mphantom")
_SPACED = frozenset("=<>≤≥≈≠→")
_MOST_DEPTH = 60


def grouped(term: str) -> str:
    term = term.strip()
    return term if not term or _ONE_TERM.fullmatch(term) else f"({term})"


def fraction(above: str, below: str) -> str:
    return f"{grouped(above)}/{grouped(below)}"


def scripted(base: str, below: str = "", above: str = "") -> str:
    for script, moved, sign in ((below.strip(), lowered, "_"), (above.strip(), raised, "^")):
        if re.fullmatch(r"[\d+−-]{1,11}", script):
            base += moved(script)
        elif script:
            base += sign + grouped(script)
    return base


def root(radicand: str, degree: str = "") -> str:
    return f"{raised(degree.strip())}√{grouped(radicand)}"


def in_a_row(terms: list[str]) -> str:
    """A space keeps 1 and 1/2 from reading as 11/2."""
    row = ""
    for term in filter(None, terms):
        touches = (row[-1:].isalnum() and "/" in term) or ("/" in row[-12:] and term[0].isalnum())
        row += f" {term}" if touches or (row[-1:].isdigit() and term[0].isdigit()) else term
    return row


def from_mathml(element: Element, depth: int = 0) -> str:
    name = local_name(element).rpartition(":")[2]
    if name in _UNSHOWN:
        return ""
    if not len(element) or depth > _MOST_DEPTH:
        text = re.sub("[\u2061-\u2064]", "", "".join(element.itertext())).strip()
        return f" {text} " if text in _SPACED or name in ("mtext", "mspace") else text
    parts = [from_mathml(child, depth + 1) for child in element]
    first, second, third = [*parts, "", ""][:3]
    match name:
        case "mfrac":
            return fraction(first, second)
        case "msqrt":
            return root(in_a_row(parts))
        case "mroot":
            return root(first, second)
        case "msup" | "mover":
            return scripted(first, above=second)
        case "msub" | "munder" | "msubsup" | "munderover":
            return scripted(first, second, third)
        case "mfenced":
            return element.get("open", "(") + ", ".join(parts) + element.get("close", ")")
        case "mtable" | "mtr":
            return ("; " if name == "mtable" else " ").join(parts)
    return in_a_row(parts)
