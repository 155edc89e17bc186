"""Portuguese stock phrases."""

from ..phrases import PAUSE, Phrase

STOCK_PHRASES = (
    Phrase("a fim de", "para", never_after=r"\b(?:est\w+|t[aáoô]|fic\w+)(?: \w+)? $"),
    Phrase("com o (?:objetivo|intuito) de", "para", only_before=r" (?:\w+ )?\w+(?:ar|er|ir|or)\b"),
    Phrase("(?:devido ao|em virtude do) fato de que", "porque", never_after=r"\b(?:é|foi|era|ser) $"),
    Phrase("no presente momento", "agora", never_before=r" (?:d[aeo]s?|histórico)\b"),
    Phrase("fazer uso de", "usar"),
    Phrase("tomar uma decisão", "decidir", only_before=rf"{PAUSE}| sobre\b"),
    Phrase("levar em consideração", "considerar"),
    Phrase("é importante (?:notar|ressaltar) que ", "", only_after=r"^$", never_before=r".*\b(?:e|mas|ou) que\b"),
)
