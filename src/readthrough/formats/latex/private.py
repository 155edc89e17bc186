"""Blank out what a LaTeX file's PDF would not show: comments, and what its switches turn off. No offset changes."""

import re

from .commands import LISTINGS, blank

_SET = re.compile(r"\\newif\s*\\if(?P<made>[a-zA-Z]+)|\\(?P<name>[a-zA-Z]+?)(?P<state>true|false)\b")
_EXCLUDED = re.compile(
    r"\\(?:excludecomment|excludeversion)\{(\w+)\}|\\(?:New|Renew)Environ\{(\w+)\}(?:\[\d\])?\s*\{\s*\}"
)
_COMMENT = r"\\[\\%]|%[^\n]*"
_CONDITION = re.compile(rf"{_COMMENT}|\\newif\s*\\\w+|\\(if(?!f\b|thenelse)[a-zA-Z]*|else|fi)(?![a-zA-Z])")


def public_source(text: str) -> tuple[str, dict[int, str]]:
    """Also gives the code of each listing apart, by where that starts, since the parser would look into it."""
    uncommented = re.sub(_COMMENT, "", text)
    switches = _switches(uncommented)
    unparsed = _unparsed(["comment", *(one or other for one, other in _EXCLUDED.findall(uncommented))])
    listings = {}
    kept = list(text)
    at = 0
    while found := unparsed.search(text, at):
        start, at = found.span()
        if kept[start] != text[start]:
            continue  # in a branch that is not taken
        if found["listing"]:
            listings[start] = re.sub(r"\A(?:\[[^\]\n]*\])?(?:\{\w+\})?", "", found["code"])
            kept[found.start("code") : found.end("code")] = " " * len(found["code"])
        elif found["inline"]:
            kept[start:at] = f"\\verb{found['sign']}{found['shown']}{found['sign']}".rjust(at - start)
        elif found["remark"]:
            kept[start:at] = "%".ljust(at - start)
        elif found["hidden"] or found["made"]:
            kept[start:at] = blank(found[0])
        elif found["address"]:
            kept[start:at] = found[0].replace("%", "\x01")
        elif found["switch"] in switches:
            at = _settle(text, kept, found, is_on=switches[found["switch"]])
    return "".join(kept), listings


def _unparsed(hidden: list[str]) -> re.Pattern[str]:
    return re.compile(
        rf"\\begin\{{(?P<listing>{'|'.join(LISTINGS)})\}}(?P<code>.*?)\\end\{{(?P=listing)\}}"
        r"|(?P<inline>\\(?:verb|lstinline)(?P<sign>[^\w*\[{])(?P<shown>[^\n]*?)(?P=sign))"
        r"|(?P<address>\\(?:url|href)\{[^{}\n]*\})|\\[\\%]|(?P<remark>%[^\n]*)|(?P<made>\\newif\s*\\\w+)"
        rf"|\\begin\{{(?P<hidden>{'|'.join(hidden)})\}}.*?(?:\\end\{{(?P=hidden)\}}|\Z)"
        r"|\\if(?P<switch>[a-zA-Z]+|0)",
        re.DOTALL,
    )


def _switches(text: str) -> dict[str, bool]:
    """Each as it was last set. One that is made and never set is off."""
    switches = {"false": False, "0": False, "true": True}
    for found in _SET.finditer(text):
        if found["made"]:
            switches[found["made"]] = False
        elif found["name"] in switches:
            switches[found["name"]] = found["state"] == "true"
    return switches


def _settle(text: str, kept: list[str], opener: re.Match[str], *, is_on: bool) -> int:
    """Blank the branch that is not taken. Gives where the one that is taken starts."""
    otherwise, end = _branches(text, opener.end())
    if is_on:
        kept[opener.start() : opener.end()] = blank(opener[0])
        if otherwise:
            kept[otherwise.start() : end] = blank(text[otherwise.start() : end])
        return opener.end()
    stop = otherwise.end() if otherwise else end
    kept[opener.start() : stop] = blank(text[opener.start() : stop])
    return stop


def _branches(text: str, start: int) -> tuple[re.Match[str] | None, int]:
    """A condition's `else`, if it has one, and its end."""
    depth = 1
    otherwise = None
    for found in _CONDITION.finditer(text, start):
        word = found[1] or ""
        if word.startswith("if"):
            depth += 1
        elif word == "else" and depth == 1:
            otherwise = found
        elif word == "fi":
            depth -= 1
        if not depth:
            return otherwise, found.end()
    return otherwise, len(text)
