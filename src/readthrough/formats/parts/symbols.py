"""Characters of fonts that draw one thing under the code of another, as Symbol draws μ for m."""

import re

_SYMBOL = {
    **dict(
        zip(
            range(0x20, 0x7F),
            r""" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼""",
            strict=True,
        )
    ),
    **dict(
        zip(range(0xA0, 0xE6), "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", strict=True)
    ),
    0xF1: "⟩",
    0xF2: "∫",
}
_WINGDINGS = dict(
    zip(b"(*JKLlno\xa7\xa8\xab\xd8\xdf\xe0\xe1\xe2\xe7\xe8\xfb\xfc\xfd\xfe", "☎✉☺😐☹●■☐▪☐★➢←→↑↓←→✗✓☒☑", strict=True)
)
_FONTS = {"symbol": _SYMBOL, "wingdings": _WINGDINGS}
_PICTORIAL = re.compile(r"symbol(?: ?mt)?|(?:wing|web)dings.*|zapf ?dingbats", re.IGNORECASE)
UNKNOWN_SYMBOL = "[symbol]"


def is_symbol_font(font: str | None) -> bool:
    return bool(font and _PICTORIAL.fullmatch(font))


def symbols(text: str, font: str) -> str:
    """Word stores such a character under its plain code, or under that plus 0xF000."""
    table = _FONTS.get(font.lower().removesuffix("mt").strip(), {})
    read = []
    for character in text:
        code = ord(character) - 0xF000 if "\uf000" <= character <= "\uf0ff" else ord(character)
        read.append(chr(code) if code <= 0x20 or code > 0xFF else table.get(code, UNKNOWN_SYMBOL))
    return "".join(read)
