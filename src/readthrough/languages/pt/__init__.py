"""Portuguese. Its formulas are as refitted by Moreno, de Souza, Hein and Hein (2022)."""

from ..language import Fog, Formula, Language, by_hyphenation
from .stock_phrases import STOCK_PHRASES

PORTUGUESE = Language(
    code="pt",
    name="Portuguese",
    count_syllables=by_hyphenation("pt_BR"),
    grade=Formula(per_word=0.36, per_syllable=10.4, constant=-18),
    flesch=Formula(per_word=-1.04, per_syllable=-72, constant=226),
    fog=Fog(per_word=0.49, per_unfamiliar_word=19),
    thousands=".",
    stock_phrases=STOCK_PHRASES,
    grades_above_english=1,
    shortest_after_hyphen=1,
)
