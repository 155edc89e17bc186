"""Raised and lowered figures, as characters of their own, so that 10⁶ is never read as 106."""

_FLAT = "0123456789+-−"
_RAISED = str.maketrans(_FLAT, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans(_FLAT, "₀₁₂₃₄₅₆₇₈₉₊₋₋")


def raised(text: str) -> str:
    return text.translate(_RAISED) if len(text) < 12 else text


def lowered(text: str) -> str:
    return text.translate(_LOWERED) if len(text) < 12 else text
