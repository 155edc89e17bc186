"""Word's equations, on one line."""

from ..parts.archive import Element, local_name
from ..parts.formulas import fraction, grouped, in_a_row, root, scripted

_MOST_DEPTH = 60


def from_equation(element: Element, depth: int = 0) -> str:
    name = local_name(element)
    if name == "t":
        return element.text or ""
    if name.endswith("Pr") or name in ("del", "moveFrom") or depth > _MOST_DEPTH:
        return ""
    parts = [(local_name(child), from_equation(child, depth + 1)) for child in element]
    named = dict(parts)
    base, below, above = (named.get(part, "") for part in ("e", "sub", "sup"))
    elements = [text for part, text in parts if part == "e"]

    def setting(key: str, otherwise: str) -> str:
        found = element.find(f"{{*}}{name}Pr/{{*}}{key}")
        return otherwise if found is None else str(next(iter(found.values()), ""))

    match name:
        case "f" if setting("type", "bar") == "noBar":
            return f"{named.get('num', '')} over {named.get('den', '')}"
        case "f":
            return fraction(named.get("num", ""), named.get("den", ""))
        case "sSup" | "sSub" | "sSubSup":
            return scripted(base, below, above)
        case "sPre":
            return scripted("", below, above) + base
        case "rad":
            return root(base, named.get("deg", ""))
        case "nary":
            return f"{scripted(setting('chr', '∫'), below, above)} {base}"
        case "d":
            return setting("begChr", "(") + setting("sepChr", "|").join(elements) + setting("endChr", ")")
        case "func":
            return f"{named.get('fName', '')} {grouped(base)}"
        case "limLow":
            return scripted(base, below=named.get("lim", ""))
        case "limUpp":
            return scripted(base, above=named.get("lim", ""))
        case "acc" | "bar":
            return grouped(base) + setting("chr", "\u0302" if name == "acc" else "\u0305")
        case "mr":
            return " ".join(elements)
        case "m" | "eqArr" | "oMathPara":
            return "; ".join(text for _, text in parts if text)
    return in_a_row([text for _, text in parts])
