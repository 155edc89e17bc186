"""English."""

from ..language import Fog, Formula, Language
from .dictionary import entry_for
from .stock_phrases import STOCK_PHRASES
from .syllables import syllables

ENGLISH = Language(
    code="en",
    name="English",
    count_syllables=syllables,
    grade=Formula(per_word=0.39, per_syllable=11.8, constant=-15.59),
    flesch=Formula(per_word=-1.015, per_syllable=-84.6, constant=206.835),
    fog=Fog(per_word=0.4, per_long_word=40),
    thousands=",",
    stock_phrases=STOCK_PHRASES,
    entry_for=entry_for,
)
